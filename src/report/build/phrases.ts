// Each step of a timeline in plain words. A null phrase is a step that adds nothing to the story.
import { unique } from '../../common/collections.js';
import type { Span } from '../../common/spans.js';
import { formatDuration, type Micros } from '../../common/time.js';
import { fill, placeholdersIn } from '../../detectors/texts.js';
import type { Fact, Kind, PodSource } from '../../model/event.js';
import { containerIdOf } from '../../model/facts.js';
import { NodeTimeline } from '../../timeline/node-timeline.js';
import type { PodTimeline } from '../../timeline/pod-timeline.js';
import { Signal, type Step } from '../../timeline/step.js';
import type { LogText } from '../log-text.js';
import { signalOf } from './container-runs.js';

type Phrase<Of extends Kind, Whose> = string | ((step: Step<Of>, whose: Whose) => string | null);
type Phrases<Whose> = { [Of in Kind]?: Phrase<Of, Whose> };

const OF_POD: Phrases<PodTimeline> = {
  added: ({ fact, run }, pod) => {
    if (isOfMirror(fact, pod)) return 'its mirror pod appears in the API';
    if (pod.steps[0] && pod.steps[0].run < run) return 'added again after the kubelet restarted';
    return pod.isStatic ? 'static pod read from its manifest' : 'pod arrives on the node';
  },
  'delete-requested': ({ fact }, pod) =>
    isOfMirror(fact, pod) ? 'its mirror pod is deleted' : 'deletion requested',
  removed: ({ fact }, pod) => {
    if (isOfMirror(fact, pod)) return 'its mirror pod leaves the API';
    return pod.isStatic ? 'manifest removed or changed' : 'gone from the API';
  },
  admitting: (_step, pod) => (pod.first('added') ? null : 'pod arrives on the node'),
  'volume-requested': ({ fact }, pod) =>
    pod.first('volume-mounted') ? null : `volume ${fact.volume} requested`,
  'volume-mounted': ({ fact }) => `volume ${fact.volume} mounted`,
  'volume-unmounting': ({ fact: { volume } }, pod) =>
    pod.all('volume-unmounted').some(({ fact }) => fact.volume === volume)
      ? null
      : `unmounting volume ${volume}`,
  'volume-unmounted': ({ fact }) => `volume ${fact.volume} unmounted`,
  'sandbox-creating': 'creating the sandbox',
  'sandbox-created': 'sandbox created',
  'pull-started': ({ fact }) => `pulling image ${fact.image}`,
  'pull-finished': ({ fact }, pod) =>
    fact.image === '' && pod.all('pull-finished').length > 1
      ? null
      : `image pulled${around(' in ', fact.took)}`,
  'container-created': (step, pod) => `${containerOf(step, pod)} created`,
  'container-started': (step, pod) => `${containerOf(step, pod)} started`,
  // PLEG's word counts only where nothing more exact was logged.
  'seen-running': (step, pod) => {
    if (pod.isSandbox(step.fact.containerId)) return pod.first('sandbox-created') ? null : 'sandbox running';
    return pod.first('container-started') ? null : `${containerOf(step, pod)} running`;
  },
  // The runtime logs the same stop again.
  'container-killing': (step, pod) =>
    step.first.speaker === 'runtime' &&
    pod.all('container-killing').some(({ first }) => first.speaker === 'kubelet')
      ? null
      : `stopping ${containerOf(step, pod)}${around(', with ', step.fact.grace, ' of grace')}`,
  'container-exited': (step, pod) =>
    pod.isSandbox(step.fact.containerId)
      ? null
      : `${containerOf(step, pod)} exited with code ${describeExit(step.fact)}`,
  // The kubelet says nothing of the exits of a pod that it has already let go.
  'container-stopped': (step, pod) => exitUnlessTold(step, pod, ['container-exited', 'seen-dead']),
  'seen-dead': (step, pod) => {
    const id = step.fact.containerId;
    if (pod.ofContainer(id, 'seen-running').some(({ time }) => time > step.time)) return null;
    return pod.isSandbox(id) ? 'sandbox stopped' : exitUnlessTold(step, pod, ['container-exited']);
  },
  'probe-passed': ({ fact }) => (fact.probe === 'startup' ? 'startup probe passes' : 'ready'),
  phase: ({ fact }) => `phase ${fact.phase}`,
  'startup-measured': ({ fact }) =>
    `all containers running${around(', ', fact.took, ' after the pod was created')}${around(' (', fact.pulling, ' pulling images)')}`,
  'containers-stopped': 'all containers stopped',
  'cgroup-removed': 'cgroup removed',
  'deleted-from-api': 'the kubelet completes the deletion',
  'directory-removed': 'pod directory cleaned up',
};

const OF_NODE: Phrases<NodeTimeline> = {
  boot: 'the machine boots',
  'kubelet-started': ({ run }, { runs }) =>
    fill('kubelet {version} started', { version: runs.all[run]?.version ?? '' }),
  'kubelet-stopping': 'the kubelet is told to stop',
  'runtime-stopping': ({ fact }) => `${fact.runtime} is told to stop`,
  'runtime-started': ({ fact }) => `${fact.runtime} started`,
  'node-registered': 'node registered',
  'node-ready': 'node is Ready',
  'node-not-ready': 'node is NotReady',
};

/** `told` is when the repeats that it speaks for happened. */
export function phraseOf(step: Step, whose: PodTimeline | NodeTimeline, text: LogText, told: Span) {
  const isNode = whose instanceof NodeTimeline;
  if (step instanceof Signal)
    return isNode && step.signature.scope !== 'node' ? null : signalPhrase(step, text, told);
  const phrase = (isNode ? OF_NODE : OF_POD)[step.fact.kind] as Phrase<Kind, typeof whose> | undefined;
  return typeof phrase === 'function' ? phrase(step, whose) : (phrase ?? null);
}

function isOfMirror({ from }: { from: PodSource }, pod: PodTimeline): boolean {
  return from === 'api' && pod.isStatic;
}

function containerOf({ first }: Pick<Step, 'first'>, pod: PodTimeline): string {
  return `container ${pod.containerName(first) ?? containerIdOf(first.fact).slice(0, 12)}`.trim();
}

function exitUnlessTold(step: Pick<Step, 'first'>, pod: PodTimeline, by: Kind[]): string | null {
  const id = containerIdOf(step.first.fact);
  const isTold = by.some((kind) => pod.ofContainer(id, kind).length > 0);
  return isTold || pod.isSandbox(id) ? null : `${containerOf(step, pod)} exited`;
}

function describeExit({ exitCode, reason }: Fact<'container-exited'>): string {
  const meaning = ['', 'Error', 'Completed'].includes(reason) ? signalOf(exitCode) : reason;
  return `${exitCode ?? '?'}${meaning ? ` (${meaning})` : ''}`;
}

function around(before: string, duration: Micros | null, after = ''): string {
  return duration === null ? '' : before + formatDuration(duration) + after;
}

function signalPhrase(signal: Signal, text: LogText, { from, to }: Span): string | null {
  const { signature, cause, fact, first, last, reasons } = signal;
  const { says, isFallback } = signature;
  if (says === undefined) return null;
  const subject = isFallback ? text.quoteCutFrom([first.text], fact.subject) : fact.subject;
  const filled = (template: string, { captures, error }: Fact<'signal'>) =>
    fill(template, { ...text.quoteParts(captures, error), subject, cannot: 'cannot' }).replace(/:$/, '');
  // Repeats share a cause, but not always what it names, such as an HTTP status.
  const given = reasons.filter(({ example, latest }) => example.time <= to && latest >= from);
  const opening = from > first.time ? (given[0]?.example ?? first) : first;
  const closing = to < last.time ? (given.at(-1)?.example ?? first) : last;
  const names = placeholdersIn(cause?.says ?? '');
  const naming = unique([opening, closing]).filter((line) => names.some((name) => line.fact.captures[name]));
  const why = (naming.length > 0 ? naming : [opening]).map((line) => filled(cause?.says ?? '', line.fact));
  return [says && filled(says, fact), unique(why).join(', and later ')].filter(Boolean).join(': ') || null;
}
