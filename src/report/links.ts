// The ids by which a report's parts name its findings.
import { groupBy, unique } from '../common/collections.js';
import { UserError } from '../common/errors.js';
import type { Finding, Pod, Report, StoryStep } from '../model/report.js';
import { UniqueNames } from './unique-names.js';

/** Renderers recurse along a chain of causes. Real ones are a few findings long. */
const LONGEST_CHAIN = 100;

/**
 * Links to a finding that is not there are dropped, be it by a filter or by jq. An id is a short hash, so even a
 * report that nobody edited may have one twice. Reports that are to be merged share their `names`.
 */
export function withSoundLinks(report: Report, names = new UniqueNames()): Report {
  const findings = report.findings.map((finding) => ({ ...finding, id: names.take(finding.id) }));
  const byOldId = groupBy(findings.entries(), ([index]) => report.findings[index]?.id);
  const known = (ids: string[]) =>
    unique(ids).flatMap((old) => byOldId.get(old)?.map(([, { id }]) => id) ?? []);
  for (const finding of findings) finding.causedBy = known([finding.causedBy ?? ''])[0] ?? null;
  const byId = new Map<string | null, Finding>(findings.map((finding) => [finding.id, finding]));
  for (const { id, causedBy } of findings) {
    let length = 0;
    for (let cause = byId.get(causedBy); cause; cause = byId.get(cause.causedBy)) {
      if (++length > LONGEST_CHAIN)
        throw new UserError(`causedBy goes in a circle, or over ${LONGEST_CHAIN} deep, from finding ${id}.`);
    }
  }
  const linked = <Part extends Pod | StoryStep>(part: Part) => ({ ...part, findings: known(part.findings) });
  const nodes = report.nodes.map((node) => ({ ...node, timeline: node.timeline.map(linked) }));
  const pods = report.pods.map((pod) => linked({ ...pod, timeline: pod.timeline.map(linked) }));
  return { ...report, nodes, pods, findings };
}
