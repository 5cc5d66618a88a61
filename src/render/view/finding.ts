// What every format says of one finding.
import { plural } from '../../common/strings.js';
import { formatDuration } from '../../common/time.js';
import type { Evidence, Finding, Report } from '../../model/report.js';
import { podLabel, shortUid } from '../../report/names.js';
import { between, period } from '../../report/times.js';
import { spanOf } from './groups.js';
import { joinSome } from './phrases.js';
import { citeLine } from './places.js';

/** That it is simply over goes without saying. The verdict does not count a minor finding as still failing. */
export function statusOf({ status, severity }: Pick<Finding, 'status' | 'severity'>): string {
  if (status === 'ongoing') return severity === 'info' ? 'not seen to end' : 'still failing';
  return status === 'recovered' ? status : '';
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
  const { first, last } = alike.length > 1 ? spanOf(alike) : finding;
  const { count, confidence } = finding;
  const often =
    alike.length > 1 ? `${plural(alike.length, 'finding')} alike` : count > 1 && plural(count, 'time');
  const status = alike.every((each) => each.status === finding.status) && statusOf(finding);
  return joinSome([period(first, last, report), often, status, confidence, noveltyOf(finding)]);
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
