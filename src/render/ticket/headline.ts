// What a ticket is about: the outcome that would surprise a maintainer, its cause, and what was expected.
import { unique } from '../../common/collections.js';
import { reasonOf } from '../../events/reason.js';
import type { Finding, ImpactKind, Report } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { gist } from '../view/gist.js';
import type { IncidentView } from '../view/incidents.js';
import { kubeletVersions } from '../view/scope.js';
import { verdictTitle } from '../view/verdict.js';
import { oneLine } from './words.js';

/** Whatever set these off, the kubelet should have coped, and this is how. */
const KUBELET_BUGS = new Map<string, string>([
  ['succeeded-after-runtime-error', 'A pod is marked Succeeded only when its work is done.'],
  ['started-after-delete', 'No container starts once its pod is deleted.'],
  ['cgroup-cleanup-stuck', "A deleted pod's cgroup is removed, and the pod goes."],
]);
const EXPECTED: Record<ImpactKind, string> = {
  'not-ready': 'The node stays Ready and looks after its pods.',
  'work-lost': 'Pods run until they finish or are deleted.',
  'not-started': 'Pods start.',
  'not-up': 'Containers stay up and ready.',
  'not-stopped': 'Deleted pods stop and leave the node.',
  'at-risk': 'The kubelet does its work without this error.',
};
const LONGEST_TITLE = 200;
const SUBJECTS = new Set(['container', 'volume', 'driver', 'plugin', 'device']);
const WORD_AFTER_WORD = /(?<=\b(\w{1,20}) )[a-z](?:[\w./:@-]*\w)?(?=[,:;.)]?(?: |$))/gi;

/** The kubelet's bug or the lost work that an incident led to, if any. An outage is seldom the news. */
export function outcomeOf({ findings }: IncidentView): Finding | undefined {
  const effects = findings.filter((each) => each.causedBy !== null && isErrorOrWarning(each));
  return (
    effects.find(({ rule }) => KUBELET_BUGS.has(rule)) ??
    effects.find(({ pod, harm }) => pod !== null && harm === 'work')
  );
}

export function expectedOf({ findings, impacts }: IncidentView): string {
  const ofBugs = findings.flatMap(({ rule }) => KUBELET_BUGS.get(rule) ?? []);
  const ofHarms = impacts.flatMap(({ kind }) => (kind === 'at-risk' ? [] : EXPECTED[kind]));
  return unique(ofBugs.length > 0 ? ofBugs : ofHarms).join(' ') || EXPECTED['at-risk'];
}

export function titleOf(incident: IncidentView | undefined, report: Report): string {
  const versions = kubeletVersions(report);
  const kubelet = ['kubelet', ...(versions.length === 1 ? versions : [])].join(' ');
  const title = (claim: string, reason?: string | null) =>
    oneLine(`${kubelet}: ${claim}`, LONGEST_TITLE, reason);
  if (!incident || !isErrorOrWarning(incident)) return title(verdictTitle(report));
  const { root } = incident;
  const summary = gist(oneLine(incident.summary));
  const outcome = outcomeOf(incident);
  if (outcome) {
    // Two claims leave no room for the detail after a colon.
    const effect = gist(outcome.summary).replace(/(?:[:;] | \().*/, '');
    const cause = summary.replace(/: [^;]*| \([^()]*\)$/g, '');
    return title(`${markNames(effect, outcome, '"')}; cause: ${markNames(cause, root, '"')}`);
  }
  // A title does without whole UIDs, and without closing brackets that are no part of the reason.
  const reason = gist(root.reason ?? '');
  const claim = summary.replace(/ \([^()]*\)$/, (aside) => (reason.includes(aside) ? aside : ''));
  // A summary may give its reason in plainer or fewer words.
  return title(markNames(claim, root, '"'), reason && claim.includes(reason) ? reason : reasonOf(claim));
}

/** Puts a mark on both sides of each name in a finding's words, so that `volume metadata` is not read as prose. */
export function markNames(words: string, { subject, details }: Finding, mark = '`'): string {
  // A name is known by the noun before it, since it may be an ordinary word too.
  return words.replace(WORD_AFTER_WORD, (word, noun: string) => {
    const isName = details[noun.toLowerCase()] === word || (word === subject && SUBJECTS.has(noun));
    return isName ? mark + word + mark : word;
  });
}
