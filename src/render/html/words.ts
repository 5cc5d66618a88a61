// Names for pods and nodes, and the words that the filter finds them by.
import { unique } from '../../common/collections.js';
import type { Finding } from '../../model/report.js';
import { isStillFailing } from '../../report/alarms.js';
import { podLabel } from '../../report/names.js';
import type { Attributes } from '../markup.js';
import { statusOf } from '../view/finding.js';
import { isPod, type Owner, type Owners } from '../view/owners.js';

/** What `kubectl` shows for a rule's fault, whether or not the log has the word. */
const KUBECTL_WORDS = new Map([
  ['crash-loop', 'CrashLoopBackOff'],
  ['oom-killed', 'OOMKilled'],
  ['system-oom', 'SystemOOM'],
  ['image-pull-failed', 'ErrImagePull ImagePullBackOff'],
  ['container-config-error', 'CreateContainerConfigError'],
  ['mount-failed', 'FailedMount'],
  ['sandbox-create-failed', 'FailedCreatePodSandBox'],
  ['pod-unschedulable', 'FailedScheduling'],
  ['probe-failed', 'Unhealthy'],
]);
/** Such as `RunContainerError` or `DiskPressure`. */
const REASON_WORD = /\b[A-Z][a-z]+(?:[A-Z][a-z]+)+\b/g;

export function ownerLabel(owner: Owner): string {
  return isPod(owner) ? podLabel(owner) : (owner.name ?? 'unnamed node');
}

export function findingFilter(finding: Finding): Attributes {
  const { pod, node } = finding;
  return attributesOf([finding], [pod && podLabel(pod), pod?.uid, node], true);
}

export function ownerFilter(owner: Owner, owners: Owners): Attributes {
  const names = isPod(owner) ? [owner.uid, owner.node, owner.outcome] : owner.aliases;
  return attributesOf(owners.findingsOf(owner), [ownerLabel(owner), ...names], isPod(owner));
}

function attributesOf(findings: Finding[], names: unknown[], canBeCalm: boolean): Attributes {
  return {
    'data-words': unique([...names, ...findings.flatMap(claimWords)]).join(' '),
    'data-calm': canBeCalm && findings.every(({ severity }) => severity === 'info'),
    'data-failing': findings.some(isStillFailing),
  };
}

function claimWords(finding: Finding): string[] {
  const { id, fingerprint, rule, severity, summary, reason, evidence, accepted } = finding;
  return [
    ...[id, fingerprint, rule, severity, summary, reason ?? '', statusOf(finding)],
    accepted ? 'accepted' : '',
    KUBECTL_WORDS.get(rule) ?? '',
    ...unique(evidence.flatMap(({ message }) => message.match(REASON_WORD) ?? [])),
  ];
}
