import type { Platform } from '../model/platform.js';
import { Recent } from '../common/recent.js';
import { copy } from '../common/strings.js';
import { DAY, type Micros, MINUTE } from '../common/time.js';
import type { Kind, LogEvent, PodKind } from '../model/event.js';
import { containerIdOf, ROUTINE_LINES } from '../model/facts.js';
import type { Shelf } from '../storage/shelf.js';
import { CLUES } from '../vocabulary/platforms.js';
import { PodRegistry } from './pod-registry.js';
import type { PodTimeline } from './pod-timeline.js';
import { KubeletRuns } from './runs.js';
import { beginningBetween, Signal, type Step } from './step.js';
import { shelveLinesOf } from './stored-steps.js';
import { Successes } from './successes.js';
import { Timeline } from './timeline.js';
import type { TrackedPod } from './tracked-pod.js';

const WAITS_FOR_ITS_POD = DAY;
const MAX_WAITING_EVENTS = 8;
export const MOST_KINDS_OF_ERROR = 5000;
/** A kubelet has about 150. */
const MOST_FLAGS = 500;
/** Their lines stay in memory. */
const RECENT_STEPS = 200;
const STEPS_PER_BLOCK = 16;
const STARTING_UP = 3 * MINUTE;
/** These say who a pod is, and are no step of its story. */
const MENTIONS = new Set<Kind>(['mentioned', 'mirror-mentioned', 'container-mentioned', 'sandbox-mentioned']);

/** Lines of one kind that belong on no timeline. A harmless kind's name is its template. */
export interface Lines {
  template: string;
  count: number;
  first: LogEvent;
  last: LogEvent;
}

/** One machine: its own story, and its pods'. */
export class NodeTimeline extends Timeline {
  /** Given by whoever decided that its lines are one machine's. */
  name: string | null = null;
  aliases: readonly string[] = [];
  /** Whether its steps, and its pods', keep their `occurrences`. */
  listsRepeats = false;
  runtime: { runtime: string; version: string } | null = null;
  readonly runs = new KubeletRuns();
  readonly registry = new PodRegistry(this.signatures);
  /** The pods that have had a line lately. */
  readonly activePods = new Set<TrackedPod>();
  /** How far back a repeated Event reaches. The log shows nothing else of that time. */
  firstReported: Micros | null = null;
  /** How many finished pods were let go, to keep memory flat while following. */
  retiredPods = 0;
  readonly harmless = new Map<string, Lines>();
  /** The harmless lines that came when no kubelet was starting. */
  readonly harmlessButLate = new Map<string, Lines>();
  /** The errors of programs that no rule listens to. */
  readonly unexplained = new Map<string, Lines>();
  /** Error lines of the rarest kinds, which were let go to make room for others. */
  uncountedErrors = 0;
  /** How many lines each kind of unknown error has had, in the order in which they came. */
  private readonly unknownKinds = new Map<string, number>();
  private readonly platformClues = new Set<string>();
  private flagList = { pid: 0, values: new Map<string, string>() };
  /** For each rule, how long its longest signal has lasted. */
  private readonly longest = new Map<string, Micros>();
  private routineLines = 0;
  /** The latest Event row that has only an age. */
  private latestRow = -Infinity;
  private uptime = 0;
  private stepsShelved = 0;
  private readonly successes = new Successes();
  /** Lines about a container that no line has tied to a pod yet. */
  private readonly waiting = new Recent<LogEvent<PodKind>[]>(WAITS_FOR_ITS_POD);

  /** How long the kubelet is known to have gone on. Its silence proves nothing after this. */
  get kubeletLastSeen(): Micros {
    return this.runs.current?.to ?? this.lastSeen ?? 0;
  }

  /** Where clues disagree the earlier in their table wins: Docker runs a containerd, and RKE2 holds k3s. */
  get platform(): Platform {
    const platform: Platform = { distribution: null, runtime: null, os: null };
    for (const { part, is } of CLUES.toReversed())
      if (this.platformClues.has(is)) Object.assign(platform, { [part]: is });
    return platform;
  }

  /** Those of the last kubelet. An earlier one's say nothing of it. */
  get flags(): ReadonlyMap<string, string> {
    const { pid, values } = this.flagList;
    const last = this.runs.current?.pid ?? 0;
    return pid === last || pid === 0 || last === 0 ? values : new Map();
  }

  get hasRoutine(): boolean {
    return this.routineLines >= ROUTINE_LINES;
  }

  /** How long the log goes on after a line. Nothing is known to follow a message that was quoted without its time. */
  timeSince({ time, timed, speaker }: LogEvent): Micros {
    if (!timed && speaker === 'kernel' && time > 0) return Math.max(this.uptime - time, 0);
    if (!timed) return speaker === 'event' ? this.latestRow - time : 0;
    return (
      (speaker === 'kubelet' || speaker === 'event' ? this.kubeletLastSeen : (this.lastSeen ?? 0)) - time
    );
  }

  /** A rule's signals that overlap a stretch of time, or have no time. Pods ask, so it must not read them all. */
  signalsDuring(rule: string, from: Micros, to: Micros): Signal[] {
    const longest = this.longest.get(rule) ?? 0;
    return beginningBetween(this.signals(rule), from - longest, to + longest).filter(
      ({ first, last }) => !first.timed || (last.time >= from && first.time <= to),
    );
  }

  /** A long log's node has many steps. */
  shelveOldLines(shelf: Shelf): void {
    for (; this.stepsShelved + RECENT_STEPS < this.steps.length; this.stepsShelved += STEPS_PER_BLOCK)
      shelveLinesOf(this.steps.slice(this.stepsShelved, this.stepsShelved + STEPS_PER_BLOCK), shelf);
  }

  /** Gives the pod that the event was about, if any. */
  push(event: LogEvent): TrackedPod | null {
    if (event.timed) this.see(event.time);
    else if (event.speaker === 'event') this.latestRow = Math.max(this.latestRow, event.time);
    if (event.timed && event.repeats > 1 && event.happenedAt !== null)
      this.firstReported = Math.min(this.firstReported ?? Infinity, event.happenedAt);
    this.successes.note(event);
    const { fact } = event;
    if (fact.kind === 'watched') return null;
    const ofPod =
      'pod' in fact && (fact.kind !== 'signal' || this.signatures[fact.signature]?.scope === 'pod');
    if (ofPod) return this.pushPodEvent(event as LogEvent<PodKind>);
    this.pushNodeEvent(event);
    return null;
  }

  private pushNodeEvent(event: LogEvent): void {
    const { fact } = event;
    switch (fact.kind) {
      case 'tick':
        if (event.speaker === 'kubelet') this.runs.note(event);
        return;
      case 'uptime':
        this.uptime = event.time;
        return;
      case 'kubelet-process':
      case 'kubelet-version':
      case 'kubelet-starting':
      case 'verbosity':
        return this.runs.note(event);
      case 'kubelet-flag':
        return this.noteFlag(fact.name, fact.value, event.pid);
      case 'runtime-version':
        this.runtime = fact;
        return;
      case 'harmless':
        return countLine(this.isStartingUp(event) ? this.harmless : this.harmlessButLate, fact.name, event);
      case 'unexplained':
        this.countKind(`${event.program} ${fact.template}`, event);
        return countLine(this.unexplained, fact.template, event, `${event.program} ${fact.template}`);
      case 'routine':
        this.routineLines += fact.lines;
        return;
      case 'platform':
        this.platformClues.add(fact.is);
        return;
      case 'node-named':
      case 'lines-dropped':
      case 'node-event':
      case 'driver-registered':
      case 'relisted':
        return;
      case 'signal': {
        if (this.signatures[fact.signature]?.isFallback) this.countKind(fact.subject, event);
        const step = this.addToNode(event);
        if (step instanceof Signal) this.successes.awaitFor(step);
        return;
      }
      default:
        if (fact.kind === 'kubelet-started') this.runs.note(event);
        this.addToNode(event);
    }
  }

  private noteFlag(name: string, value: string, pid: number): void {
    // A kubelet in a container has the same pid every time, but lists each flag once.
    if (pid !== this.flagList.pid || this.flagList.values.has(name))
      this.flagList = { pid, values: new Map() };
    if (this.flagList.values.size < MOST_FLAGS) this.flagList.values.set(copy(name), copy(value));
  }

  private countKind(kind: string, { repeats }: LogEvent): void {
    const count = this.unknownKinds.get(kind);
    if (count === undefined && this.unknownKinds.size >= MOST_KINDS_OF_ERROR) this.dropRareKinds();
    this.unknownKinds.set(kind, (count ?? 0) + repeats);
  }

  /** The rarer half goes, so that an error which recurs is never crowded out by those that came once. */
  private dropRareKinds(): void {
    const rare = [...this.unknownKinds].sort(([, a], [, b]) => a - b).slice(0, MOST_KINDS_OF_ERROR / 2);
    for (const [kind, count] of rare) {
      this.uncountedErrors += count;
      this.unknownKinds.delete(kind);
      this.unexplained.delete(kind);
    }
    this.take(
      (step) =>
        step instanceof Signal && step.signature.isFallback === true && !this.unknownKinds.has(step.subject),
    );
    this.stepsShelved = 0;
  }

  private isStartingUp({ time, timed }: LogEvent): boolean {
    const run = this.runs.current;
    return run?.startSeen === true && (!timed || time - run.from < STARTING_UP);
  }

  private pushPodEvent(event: LogEvent<PodKind>): TrackedPod | null {
    const pod = this.registry.resolve(event, this.runs.index);
    this.registry.pulls.note(event, pod, this.addToPod);
    const containerId = containerIdOf(event.fact);
    const earlier = containerId === '' ? undefined : this.waiting.get(containerId, event.time);
    if (pod) {
      this.addToPod(pod, event);
      if (earlier) this.waiting.delete(containerId);
      for (const late of earlier ?? []) this.addToPod(pod, late);
      return pod;
    }
    // A failure that names no pod stays with the node, so that it is seen even if no line ever does.
    if (event.fact.kind === 'signal') this.addToNode(event);
    if (containerId !== '' && (earlier?.length ?? 0) < MAX_WAITING_EVENTS)
      this.waiting.set(containerId, [...(earlier ?? []), event], event.time);
    return null;
  }

  private addToNode(event: LogEvent): Step {
    const step = this.record(event, this.runs.index, this.listsRepeats);
    if (step instanceof Signal) {
      const { rule } = step.signature;
      const length = step.first.timed ? step.last.time - step.time : Infinity;
      if (length > (this.longest.get(rule) ?? 0)) this.longest.set(rule, length);
    }
    return step;
  }

  private readonly addToPod = (pod: TrackedPod, event: LogEvent<PodKind>): void => {
    const timeline = pod.open();
    if (event.timed) timeline.see(event.time);
    timeline.noteContainer(event);
    this.activePods.add(pod);
    if (MENTIONS.has(event.fact.kind)) return;
    if (event.fact.pod.uid !== null) pod.uidLastSeen = event.time;
    timeline.record(withFirstVolumeName(event, timeline), this.runs.index, this.listsRepeats);
  };
}

function countLine(tally: Map<string, Lines>, template: string, event: LogEvent, key = template): void {
  const lines = tally.get(key);
  if (!lines) return void tally.set(key, { template, count: event.repeats, first: event, last: event });
  lines.count += event.repeats;
  if (event.time >= lines.last.time) lines.last = event;
}

function withFirstVolumeName(event: LogEvent<PodKind>, pod: PodTimeline): LogEvent {
  const { fact } = event;
  if (!('volumeId' in fact) || fact.volumeId === '') return event;
  const given = fact.kind === 'signal' ? fact.subject : fact.volume;
  const name = pod.volumeName(fact.volumeId, given);
  if (name === given) return event;
  return { ...event, fact: fact.kind === 'signal' ? { ...fact, subject: name } : { ...fact, volume: name } };
}
