// How far a pod got, and where its time went.
import { groupsOf, maxBy } from '../common/collections.js';
import type { Span } from '../common/spans.js';
import { type Micros, MILLISECOND, SECOND } from '../common/time.js';
import type { Kind } from '../model/event.js';
import type { Durations, Phase, PodOutcome } from '../model/report.js';
import { ONE_LISTING, type PodTimeline } from './pod-timeline.js';

export interface Life {
  /** As its own steps show it. A finding can know better. */
  outcome: PodOutcome;
  durations: Durations;
  /** A pull can outlast a deletion, so they may overlap. One that lasts as long as the log ends at Infinity. */
  phases: (Span & { name: Phase['name'] })[];
}

type Moment = Micros | undefined;

type Milestones = ReturnType<typeof milestonesOf>;

export function lifeOf(pod: PodTimeline): Life {
  const at = milestonesOf(pod);
  return { outcome: outcomeOf(pod, at), durations: durationsOf(pod, at), phases: phasesOf(pod, at) };
}

function milestonesOf(pod: PodTimeline) {
  const timeOf = (...kinds: Kind[]) =>
    earliest(kinds.map((kind) => pod.all(kind).find(({ first }) => first.timed)?.time));
  const seenRunning = (sandbox: boolean) =>
    pod.all('seen-running').find(({ fact }) => pod.isSandbox(fact.containerId) === sandbox)?.time;
  const sandboxReady = timeOf('sandbox-created') ?? seenRunning(true);
  const noticed = earliest([seenRunning(false), timeOf('startup-measured')]);
  // A short-lived container is over before PLEG first sees it. Only a later run shows that it could start.
  const over = pod.after(
    sandboxReady ?? Infinity,
    ['seen-dead'],
    ({ fact }) => !pod.isSandbox(fact.containerId),
  );
  const running =
    timeOf('container-started') ?? (noticed === undefined ? undefined : earliest([noticed, over?.time]));
  const pull = pod.first('pull-finished')?.first;
  const pulled = pull?.timed ? (pull.happenedAt ?? pull.time) : undefined;
  // A restarted kubelet adds old pods too. Only a new one goes on to need a sandbox.
  const isNew =
    timeOf('sandbox-needed', 'sandbox-creating', 'startup-measured') !== undefined || running === undefined;
  const mounted = timeOf('volumes-ready') ?? lastMount(pod, sandboxReady ?? running);
  return {
    arrived: isNew ? timeOf('added', 'admitting', 'volume-requested') : undefined,
    networkReady: endOfNetworkWait(pod, earliest([timeOf('sandbox-creating'), sandboxReady, running])),
    mounted,
    sandboxBegun: timeOf('sandbox-creating'),
    sandboxReady,
    pullBegun:
      timeOf('pull-started') ??
      (pulled !== undefined && pull?.fact.took ? pulled - pull.fact.took : undefined),
    pulled,
    running,
    allRunning: running === undefined ? undefined : lastFirstStart(pod, running),
    stopping: pod.deletion?.first.timed ? pod.deletion.time : timeOf('volume-unmounting'),
    ended: endOf(pod),
  };
}

/** The pod's last retry before its sandbox. A wait that nothing follows has not ended. */
function endOfNetworkWait(pod: PodTimeline, sandbox: Moment): Moment {
  const waits = pod
    .signals('network-not-ready')
    .filter(({ last }) => last.timed && last.time <= (sandbox ?? Infinity));
  const end = maxBy(waits, ({ last }) => last.time)?.last.time;
  if (end === undefined || sandbox !== undefined) return end;
  return pod.after(end, ['volume-mounted', 'volumes-ready']) ? end : undefined;
}

/** No line lists a pod's containers, so only the kubelet's word shows that none is still to come. That word is late. */
function lastFirstStart(pod: PodTimeline, running: Micros): Moment {
  const reports = [
    pod.first('startup-measured'),
    pod.all('phase').find(({ fact }) => fact.phase === 'Running'),
  ];
  const reported = earliest(reports.map((step) => (step?.first.timed ? step.time : undefined)));
  if (reported === undefined) return undefined;
  const exact = pod.all('container-started');
  const starts = (exact.length > 0 ? exact : pod.all('seen-running')).filter(
    ({ time, fact }) => time <= reported && !pod.isSandbox(fact.containerId),
  );
  const byContainer = groupsOf(starts, (step) => pod.containerName(step) ?? step.fact.containerId);
  const last = maxBy(byContainer, ([first]) => first.time)?.[0];
  // PLEG may have yet to report the container that followed an init container.
  const isOver =
    last &&
    exact.length === 0 &&
    pod.ofContainer(last.fact.containerId, 'container-exited').some(({ time }) => time <= reported);
  return Math.max(running, last && !isOver ? last.time : reported);
}

/** Until a sandbox shows that the wait is over, the last mount ends it only if none is outstanding. */
function lastMount(pod: PodTimeline, waitOver: Moment): Moment {
  const mounts = pod.all('volume-mounted').filter(({ time }) => time <= (waitOver ?? Infinity));
  const mounted = new Set(mounts.map(({ fact }) => fact.volume));
  const complete =
    waitOver !== undefined || pod.all('volume-requested').every(({ fact }) => mounted.has(fact.volume));
  return complete ? mounts.at(-1)?.time : undefined;
}

function endOf(pod: PodTimeline): Moment {
  const { end } = pod;
  if (!end?.first.timed) return undefined;
  // A static pod only begins to stop when its manifest goes. The next removal is its mirror's.
  if (pod.isStatic)
    return pod.after(end.time, ['removed', 'cgroup-removed', 'directory-removed'])?.time ?? end.time;
  // A busy kubelet hears of its own deletion seconds after making it.
  return earliest([end.time, pod.after(pod.deletion?.time ?? Infinity, ['deleted-from-api'])?.time]);
}

function durationsOf(pod: PodTimeline, at: Milestones): Durations {
  const done = [at.sandboxReady, at.pulled].filter((time) => time !== undefined && time <= (at.running ?? 0));
  const prepared = maxBy(done, (time) => time ?? 0);
  const start = at.arrived === undefined ? null : seconds(prepared, at.running);
  // PLEG can report a sandbox and its container in one listing, which times neither's start.
  const oneListing = !pod.first('container-started') && (start ?? 0) < ONE_LISTING / SECOND;
  const stopUnseen = pod.isStatic && at.ended === at.stopping;
  // Secrets and ConfigMaps cannot be mounted until the network is ready, though other volumes can.
  const heldUp = at.arrived !== undefined && (at.networkReady ?? Infinity) <= (at.mounted ?? 0);
  const unblocked =
    at.arrived === undefined ? undefined : Math.max(at.mounted ?? at.arrived, at.networkReady ?? -Infinity);
  return {
    network: seconds(at.arrived, at.networkReady),
    volumes: seconds(heldUp ? at.networkReady : at.arrived, at.mounted),
    sandbox: seconds(at.sandboxBegun ?? unblocked, at.sandboxReady),
    pull: seconds(at.pullBegun, at.pulled),
    start: oneListing ? null : start,
    startup: seconds(at.arrived, at.running),
    running: seconds(at.arrived, at.allRunning),
    termination: pod.deletion && !stopUnseen ? seconds(at.stopping, at.ended) : null,
  };
}

function phasesOf(pod: PodTimeline, at: Milestones): Life['phases'] {
  const end = at.ended ?? (at.stopping === undefined || pod.deletion ? Infinity : (pod.lastSeen ?? Infinity));
  const failed = pod.signals('admission-rejected').find(({ role }) => role === 'failure')?.time;
  const finished = pod.all('phase').find(({ fact }) => isFinalPhase(fact))?.time;
  const stop = earliest([at.stopping, finished, failed]) ?? end;
  const ranAlready = at.arrived === undefined && at.running === undefined && pod.first('seen-dead');
  const stretches: [Phase['name'], Moment, Moment][] = [
    ['pending', at.arrived, Math.min(at.running ?? stop, stop)],
    ['running', at.running ?? (ranAlready ? (pod.firstSeen ?? undefined) : undefined), stop],
    ['terminating', at.stopping, end],
    ['pulling', at.pullBegun, at.pulled ?? pod.first('pull-started')?.last.time],
  ];
  return stretches.flatMap(([name, from, to]) =>
    from !== undefined && to !== undefined ? [{ name, from, to }] : [],
  );
}

function outcomeOf(pod: PodTimeline, at: Milestones): PodOutcome {
  // From 1.27 a deleted pod is given a final phase too, which says nothing about its work.
  const phase = pod.all('phase').findLast(({ time }) => time < (pod.deletion?.time ?? Infinity))?.fact.phase;
  if (phase === 'Succeeded') return 'succeeded';
  if (phase === 'Failed') return 'failed';
  if (pod.end) return 'deleted';
  if (pod.deletion) return 'terminating';
  if (pod.first('volume-unmounted')) return 'stopped';
  if (at.running !== undefined || phase === 'Running') return lastSeenCrashing(pod) ? 'unknown' : 'running';
  return pod.first('added') || phase === 'Pending' ? 'pending' : 'unknown';
}

/** No start follows its last back-off, though the log may have gone on for too long to call it failing. */
function lastSeenCrashing(pod: PodTimeline): boolean {
  const backOff = maxBy(pod.signals('crash-loop'), ({ last }) => last.time);
  return (
    backOff !== undefined &&
    !pod.after(backOff.last.time, ['container-started', 'seen-running', 'probe-passed'])
  );
}

export function isFinalPhase({ phase }: { phase: string }): boolean {
  return phase === 'Succeeded' || phase === 'Failed';
}

function earliest(times: Moment[]): Moment {
  const known = times.filter((time) => time !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
}

function seconds(from: Moment, to: Moment): number | null {
  return from === undefined || to === undefined || to < from
    ? null
    : Math.round((to - from) / MILLISECOND) / 1000;
}
