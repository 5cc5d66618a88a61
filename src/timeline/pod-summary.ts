// All that is asked of a pod once its own rules have read it: by the node's rules, its successor and the report.
import { compact } from '../common/collections.js';
import type { Span } from '../common/spans.js';
import type { Micros } from '../common/time.js';
import type { LogEvent, PodRef } from '../model/event.js';
import type { Shelved } from '../storage/shelf.js';
import { type Life, lifeOf } from './life.js';
import type { PodTimeline } from './pod-timeline.js';
import type { Step } from './step.js';

/** What a timeline and a summary both tell. */
export type PodOutline = Pick<
  PodTimeline,
  'isStatic' | 'firstSeen' | 'lastSeen' | 'lastAddedAt' | 'removedAt'
>;

export interface PodSummary extends Readonly<PodOutline> {
  readonly identity: Readonly<PodRef>;
  /** When it was told to go, or else was seen to be gone. */
  readonly deletedAt: Micros | null;
  readonly endedAt: Micros | null;
  readonly lostSandboxes: readonly LogEvent[];
  /** When a fault of the node held it up. */
  readonly waits: readonly (Span & { rule: string })[];
  readonly details: Shelved<PodDetails>;
}

/** What is not asked of every pod whenever the node is judged. A finished pod's is on the shelf. */
export interface PodDetails {
  readonly mirrorUids: readonly string[];
  readonly containers: readonly { id: string; name: string | null; sandbox: boolean }[];
  readonly life: Life;
  /** When it stopped, having been told to. */
  readonly stop: Pick<Step, 'first' | 'run'> | undefined;
}

export function summarise(pod: PodTimeline, mirrorUids: readonly string[]): PodSummary {
  const { isStatic, firstSeen, lastSeen, lastAddedAt, removedAt } = pod;
  const waits = pod.allSignals
    .filter(({ signature }) => signature.holdsUpPod)
    .map(({ signature, time, last }) => ({ rule: signature.rule, from: time, to: last.time }));
  return {
    isStatic,
    firstSeen,
    lastSeen,
    lastAddedAt,
    removedAt,
    identity: { ...pod.identity },
    deletedAt: (pod.deletion ?? pod.end)?.time ?? null,
    endedAt: pod.end?.time ?? null,
    lostSandboxes: compact(lostSandboxes(pod)),
    waits: compact(waits),
    details: giving({
      mirrorUids,
      containers: Array.from(pod.containers, ([id, { name }]) => ({ id, name, sandbox: pod.isSandbox(id) })),
      life: lifeOf(pod),
      stop: stopOf(pod),
    }),
  };
}

/** A closure that was made in `summarise` would keep the whole timeline alive. */
function giving(details: PodDetails): Shelved<PodDetails> {
  return { get: () => details };
}

/** Garbage collection stops a sandbox again much later, so only the first stop counts. */
function stopOf(pod: PodTimeline): PodDetails['stop'] {
  const stop =
    pod.first('sandbox-stopping') ?? pod.first('containers-stopped') ?? pod.all('container-exited').at(-1);
  const told = stop && (pod.first('container-killing')?.time ?? Infinity) <= stop.time;
  return told ? { first: stop.first, run: stop.run } : undefined;
}

/** The deaths of sandboxes that the same kubelet had seen running, before any deletion. */
export function lostSandboxes(pod: PodTimeline): LogEvent[] {
  if (pod.all('removed').length > 1) return [];
  const { exitsLogged } = pod;
  const deleted = pod.deletion?.time ?? Infinity;
  return pod
    .all('seen-dead')
    .filter(
      ({ fact: { containerId }, last, run }) =>
        last.time < deleted &&
        (pod.containers.get(containerId)?.sandbox ?? exitsLogged) &&
        // Docker reports a sandbox that is created, and not yet started, as dead.
        pod
          .ofContainer(containerId, 'seen-running')
          .some((start) => start.run === run && start.time <= last.time),
    )
    .map(({ last }) => last);
}
