// Each run of each container of a pod, and who ended it. Worked out from the steps when asked, so nothing is kept.
import { type Micros, MINUTE, SECOND } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import type { Ender } from '../model/report.js';
import type { NodeTimeline } from './node-timeline.js';
import { lostSandboxes } from './pod-summary.js';
import { ONE_LISTING, type PodTimeline } from './pod-timeline.js';
import type { Signal, Step } from './step.js';

/** The kernel, the runtime and the kubelet report one kill within this. */
const SAME_KILL = 10 * SECOND;
/** A starting kubelet reports all that it finds of one pod within this. */
const FIRST_LISTING = SECOND;
/** An eviction is logged when the pod has stopped, which can take its whole grace period. */
const EVICTION_TAKES = 5 * MINUTE;
/** Docker stops its containers when it is stopped, and the kubelet hears of it once Docker is back. */
const NEWS_AFTER_OUTAGE = MINUTE;
const SIGKILL = 137;
/** SIGHUP, SIGINT, SIGKILL and SIGTERM come from outside, and 255 is the runtime's word for a lost container. */
const NOT_ITS_OWN = [129, 130, SIGKILL, 143, 255];

/** What the log holds about one run. */
interface Traces {
  id: string;
  name: string | null;
  start?: Micros;
  end?: Micros;
  exitCode: number | null;
  /** The line that shows its end, or else its start. */
  shownBy: LogEvent;
  hasEnded: boolean;
  /** Whether the log covers its end, and so would hold a request to stop it. */
  endWitnessed: boolean;
  reason: string;
  stop?: Step;
}

export type RunOfContainer = Traces & { endedBy: Ender | null };

export function runsOf(pod: PodTimeline, node: NodeTimeline): RunOfContainer[] {
  const isReplay = replaysOf(pod, node);
  const traced = containerIds(pod, isReplay).flatMap((id) => trace(pod, id, isReplay) ?? []);
  const runs = traced.length > 0 ? traced : describedExits(pod);
  const lastStart = runs.reduce((last, { start }) => Math.max(last, start ?? last), -Infinity);
  const timeOf = ({ start, end, shownBy }: Traces) => start ?? end ?? shownBy.time;
  const firstSeen = (run: Traces) => Math.min(timeOf(run), pod.containers.get(run.id)?.firstSeen ?? Infinity);
  runs.sort((a, b) => firstSeen(a) - firstSeen(b));
  const latest = new Map(runs.map((run) => [run.name, run]));
  const isOver = (run: Traces) => run.hasEnded || (run.name !== null && latest.get(run.name) !== run);
  return runs.map((run) => ({ ...run, endedBy: isOver(run) ? enderOf(run, pod, node, lastStart) : null }));
}

/** A starting kubelet reports old containers as if they had just started or died. */
function replaysOf(pod: PodTimeline, node: NodeTimeline): (step: Step) => boolean {
  const until = new Map<number, Micros>();
  for (const { run, time } of [...pod.all('seen-running'), ...pod.all('seen-dead')])
    until.set(run, Math.min(time + FIRST_LISTING, until.get(run) ?? Infinity));
  const made = [...pod.all('sandbox-needed'), ...pod.all('sandbox-creating')];
  return ({ run, time, first }) =>
    first.speaker === 'kubelet' &&
    node.runs.all[run]?.startSeen === true &&
    time <= (until.get(run) ?? -Infinity) &&
    !made.some((step) => step.run === run && step.time <= time);
}

/** PLEG reports sandboxes and containers alike, so an id that may be a sandbox's is left out. */
function containerIds(pod: PodTimeline, isReplay: (step: Step) => boolean): string[] {
  const { exitsLogged, containers } = pod;
  const sandboxes = sandboxesOf(pod);
  const sandboxKnown = sandboxes.size > 0;
  const cannotTell = !sandboxKnown && lostSandboxes(pod).length > 0;
  const isContainer = (id: string) => {
    if (sandboxes.has(id) || cannotTell) return false;
    if (exitsLogged && pod.ofContainer(id, 'seen-dead').length > 0) return false;
    const [seen] = pod.ofContainer(id, 'seen-running');
    return sandboxKnown || (seen !== undefined && !isReplay(seen));
  };
  const hasExitCode = (id: string) =>
    pod
      .ofContainer(id, 'container-exited')
      .some(({ first, last }) => [first, last].some(({ fact }) => fact.toldBy !== 'runtime'));
  return [...containers.values()]
    .filter(({ id, sandbox }) => (sandbox === null ? hasExitCode(id) || isContainer(id) : !sandbox))
    .map(({ id }) => id);
}

/** Nothing can start without a sandbox, so the first listing after one has died ends with the next. */
function sandboxesOf(pod: PodTimeline): Set<string> {
  const all = [...pod.containers.values()].sort((a, b) => a.firstSeen - b.firstSeen);
  const sandboxes = new Set<string>();
  let lostAt = Infinity;
  for (const [at, { id, sandbox, firstSeen }] of all.entries()) {
    const next = all[at + 1];
    const endsListing = next?.sandbox !== null || next.firstSeen - firstSeen > ONE_LISTING;
    const replaces = sandbox === null && endsListing && firstSeen >= lostAt - ONE_LISTING;
    if (!pod.isSandbox(id) && !replaces) continue;
    sandboxes.add(id);
    lostAt = deathsOf(pod, id)[0]?.time ?? Infinity;
  }
  return sandboxes;
}

/** Docker can report a sandbox or a container dead just before it reports it running. */
function deathsOf(pod: PodTimeline, id: string): Step[] {
  const seen = pod.ofContainer(id, 'seen-running').at(-1)?.time ?? -Infinity;
  return pod.ofContainer(id, 'seen-dead').filter(({ time }) => time >= seen);
}

function trace(pod: PodTimeline, id: string, isReplay: (step: Step) => boolean): Traces | undefined {
  const [started] = pod.ofContainer(id, 'container-started');
  const seen = pod.ofContainer(id, 'seen-running');
  const exits = pod.ofContainer(id, 'container-exited');
  const deaths = deathsOf(pod, id);
  const isNews = (step: Step) => step.first.timed && !isReplay(step);
  const noticed = [...exits.filter(({ fact }) => fact.toldBy !== 'status'), ...deaths].find(isNews);
  const status = exits.find(({ fact }) => fact.toldBy === 'status');
  const [stopped] = pod.ofContainer(id, 'container-stopped');
  const endedBefore = noticed?.time ?? status?.first.happenedAt ?? deaths[0]?.time ?? Infinity;
  const death = stopped?.first.timed && stopped.time < endedBefore ? stopped : noticed;
  const stops = pod.ofContainer(id, 'container-killing');
  const shownBy = (death ?? exits[0] ?? deaths[0] ?? started ?? seen[0] ?? stops[0])?.first;
  if (!shownBy) return undefined;

  const end = death?.time ?? status?.first.happenedAt ?? undefined;
  const began = [started, seen[0]].find(
    (step) => step && (step === started ? step.first.timed : isNews(step)),
  );
  // A container that has exited is stopped again when its pod is cleared away.
  const inTime = stops.filter(({ time }) => time <= (death?.time ?? (end ?? Infinity) + SECOND));
  return {
    id,
    name: pod.containers.get(id)?.name ?? null,
    // A short run can be over before its start is logged.
    start: began && Math.min(began.time, end ?? Infinity),
    end,
    exitCode: exits.find(({ fact }) => fact.exitCode !== null)?.fact.exitCode ?? null,
    shownBy,
    hasEnded: death !== undefined || exits.length + deaths.length > 0,
    endWitnessed: death !== undefined || (began !== undefined && began.run === status?.run),
    reason: status?.fact.reason ?? '',
    stop: inTime.find(({ first }) => first.speaker === 'kubelet') ?? inTime[0],
  };
}

/** `kubectl describe` gives a container's last exit with no id. */
function describedExits(pod: PodTimeline): Traces[] {
  return pod
    .ofContainer('', 'container-exited')
    .filter(({ fact }) => fact.reason !== 'ContainerStatusUnknown')
    .map(({ fact, first }) => ({
      id: '',
      name: fact.container || null,
      end: first.happenedAt ?? undefined,
      exitCode: fact.exitCode,
      shownBy: first,
      hasEnded: true,
      endWitnessed: false,
      reason: fact.reason,
    }));
}

function enderOf(run: Traces, pod: PodTimeline, node: NodeTimeline, lastStart: Micros): Ender {
  const { stop, end, exitCode, reason } = run;
  if (reason === 'OOMKilled' && (!stop || exitCode === SIGKILL)) return 'oom-killer';
  const ooms = pod
    .signals('oom-killed')
    .filter((kill) => kill.role !== 'context' && end !== undefined && covers(kill, run, end));
  // A stop can end in SIGKILL too, so then the kernel must name this very run.
  const isOom = stop
    ? exitCode === SIGKILL && ooms.some((kill) => names(kill, run))
    : (exitCode ?? SIGKILL) === SIGKILL && ooms.length > 0;
  if (isOom) return 'oom-killer';
  if (stop) return stopperOf(run, stop, pod, lastStart);
  if (['StartError', 'ContainerCannotRun'].includes(reason)) return 'failed-start';
  if (exitCode === 128 && pod.signals('container-start-failed').length > 0) return 'failed-start';
  if (end === undefined) return 'unknown';
  if (pod.signals('probe-failed').some((kill) => kill.role === 'kill' && names(kill, run))) return 'probe';
  const mayBeStopped = !run.endWitnessed || isBeingDeleted(pod, end) || followsDockerStop(node, end);
  return exitCode === null || NOT_ITS_OWN.includes(exitCode) || mayBeStopped ? 'unknown' : 'itself';
}

function stopperOf(run: Traces, { time, first }: Step, pod: PodTimeline, lastStart: Micros): Ender {
  const verdicts = pod.signals('probe-failed');
  const kills = verdicts.filter(({ role }) => role === 'kill');
  if (kills.some((kill) => names(kill, run))) return 'probe';
  if (isBeingDeleted(pod, time)) return 'deletion';
  // Nothing starts after an eviction, so a stop that a start follows had another reason.
  const isEviction = (step: Signal) => step.role !== 'context' && time >= step.time - EVICTION_TAKES;
  if (time >= lastStart && pod.signals('evicted').some(isEviction)) return 'eviction';
  const ofProbes = kills.length > 0 ? kills : verdicts.filter(({ role }) => role === 'verdict');
  if (ofProbes.some((kill) => time >= kill.time && covers(kill, run, time))) return 'probe';
  // The runtime does not say who asked.
  return first.speaker === 'kubelet' ? 'kubelet' : 'unknown';
}

function followsDockerStop(node: NodeTimeline, time: Micros): boolean {
  const stop = node
    .all('runtime-stopping')
    .findLast((step) => step.fact.runtime === 'docker' && step.time <= time);
  return (
    stop !== undefined &&
    time <= (node.after(stop.time, ['runtime-started']) ?? stop).time + NEWS_AFTER_OUTAGE
  );
}

function names({ first, last }: Signal, { id }: Traces): boolean {
  return id !== '' && [first, last].some(({ fact }) => fact.containerId === id);
}

/** A signal keeps only its first and last line, so the runs between them are matched by time. */
function covers(kill: Signal, run: Traces, time: Micros): boolean {
  if (kill.subject !== '' && run.name !== null && kill.subject !== run.name) return false;
  const slack = kill.fact.containerId === '' || names(kill, run) ? SAME_KILL : 0;
  return kill.time - slack <= time && time <= kill.last.time + slack;
}

/** A static pod goes with its manifest, and can come back. Its mirror's deletion stops nothing. */
function isBeingDeleted(pod: PodTimeline, time: Micros): boolean {
  if (!pod.isStatic) return [pod.deletion, pod.removal].some((step) => step && step.time <= time);
  const latest = (kind: 'added' | 'removed') =>
    pod.all(kind).findLast((step) => step.fact.from !== 'api' && step.time <= time)?.time ?? -Infinity;
  return latest('removed') > latest('added');
}
