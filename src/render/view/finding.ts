// What every format says of one finding.
import { unique } from '../../common/collections.js';
import { plural } from '../../common/strings.js';
import { formatDuration } from '../../common/time.js';
import type { Evidence, Finding, Report, Status } from '../../model/report.js';
import { podLabel, shortUid } from '../../report/names.js';
import { between, period } from '../../report/times.js';
import { spanOf } from './groups.js';
import { joinSome } from './phrases.js';
import { citeLine } from './places.js';

const STATUS_WORDS: Record<Status, string> = {
  ongoing: 'still failing',
  recovered: 'recovered',
  ended: '',
};

/** The status that some findings share. That they are simply over goes without saying. */
export function statusOf(findings: readonly Finding[]): string {
  const [words = '', ...others] = unique(
    // The verdict does not count a minor finding as still failing.
    findings.map(({ status, severity }) =>
      status === 'ongoing' && severity === 'info' ? 'not seen to end' : STATUS_WORDS[status],
    ),
  );
  return others.length === 0 ? words : '';
}

export function whereOf({ pod, node }: Finding, report: Report): string[] {
  const showNode = node !== null && (pod === null || report.nodes.length > 1);
  const uid = pod?.uid && pod.name && `uid ${shortUid(pod.uid)}`;
  return [pod && `pod ${podLabel(pod)}`, uid, showNode && `node ${node}`].filter(
    (part) => typeof part === 'string',
  );
}

/** Marks a failure that is given only in the log's own words. */
export function noveltyOf({ rule }: Finding): string {
  return rule === 'unknown-pod-error' || rule === 'unknown-node-error' ? 'no rule knows this error' : '';
}

/** `alike` are all the findings that it speaks for. */
export function whenOf(finding: Finding, report: Report, alike = [finding]): string {
  const { first, last } = spanOf(alike);
  const { count, confidence } = finding;
  const often =
    alike.length > 1 ? `${plural(alike.length, 'finding')} alike` : count > 1 && plural(count, 'time');
  return joinSome([period(first, last, report), often, statusOf(alike), confidence, noveltyOf(finding)]);
}

/** The changes before a finding about a node, as a sentence that claims no cause. Empty if there were none. */
export function whatCameBefore({ precededBy, first }: Finding, report: Report): string {
  if (first === null || precededBy.length === 0) return '';
  const changes = precededBy.map(
    (change) =>
      `${change.text} (${formatDuration(between(change.time, first))} before, ${citeLine(change, report)})`,
  );
  return `Just before, though not known to be the cause: ${changes.join('; ')}.`;
}

/** The one line to show of a finding: the one that names its cause, or else the one that it leads up to. */
export function bestEvidence({ evidence, cause, status }: Finding): Evidence | undefined {
  if (cause !== null) return evidence.find(({ role }) => role === 'reason') ?? evidence[0];
  return evidence.at(status === 'recovered' ? 0 : -1);
}
