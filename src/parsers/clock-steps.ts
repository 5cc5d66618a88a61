// Notices that a node's clock was set back, and tells that from lines that were only put together out of order.
import { countWhile } from '../common/spans.js';
import { copy } from '../common/strings.js';
import { type Micros, MINUTE, SECOND, SMALLEST_STEP } from '../common/time.js';
import type { ClockStep } from '../model/losses.js';
import type { LogRecord } from '../model/record.js';
import { CONTAINER_STARTED, KUBELET_STARTS, POD_ADDED } from '../vocabulary/programs.js';

/** One late line is no step: this many in a row must be behind. */
const LINES_BEHIND = 3;
/** A silence this long may be a clock that was set ahead, or the place of a file that comes later. */
const LONG_SILENCE = 10 * MINUTE;
const MOST_HELD = 500;
const REMEMBERED_TIMES = 20_000;
const REMEMBERED_PODS = 500;
const MAX_STEPS = 1000;
const MAX_NODES = 100;
const UID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

/** Lines of one kubelet process with nothing but log lines between them. */
class Stretch {
  readonly times: Micros[] = [];
  /** The latest time that is no longer in `times`. */
  private forgotten = -Infinity;
  private holdsStart = false;
  /** The pods that arrived in it: by name, and once a container has started, by UID. */
  private readonly arrivals = new Set<string>();

  constructor(
    readonly pid: number,
    private readonly first: Micros,
  ) {}

  get last(): Micros {
    return this.times[this.times.length - 1] ?? this.first;
  }

  add(record: LogRecord): void {
    if (this.times.push(record.time) > 2 * REMEMBERED_TIMES)
      this.forgotten = this.times.splice(0, REMEMBERED_TIMES).at(-1) ?? this.forgotten;
    if (this.times.length === 1) this.holdsStart = this.pid > 0 && KUBELET_STARTS.test(record.message);
    if (this.arrivals.size >= REMEMBERED_PODS || !record.site.includes('kubelet.go')) return;
    const added = POD_ADDED.exec(record.body)?.[1];
    if (added) this.arrivals.add(copy(added));
    const [, pod = '', uid = ''] = (this.arrivals.size > 0 && CONTAINER_STARTED.exec(record.body)) || [];
    if (this.arrivals.delete(pod)) this.arrivals.add(copy(uid));
  }

  /** The step that these lines of the same process follow, unless they may be from another file. */
  stepBefore(lines: readonly LogRecord[], to: Micros): Omit<ClockStep, 'line'> | null {
    const { times, last: from } = this;
    const behind = lines.slice(0, LINES_BEHIND).filter(({ time }) => time < from);
    const [next] = behind;
    if (!next || behind.length < LINES_BEHIND) return null;
    const known = new Set(times);
    // An overlapping file repeats a line, and a kubelet in a container starts again with the same pid.
    if (lines.some(({ time, message }) => known.has(time) || KUBELET_STARTS.test(message))) return null;
    const step = { from, to, by: from - to, lastBefore: from };
    if (next.time < this.first) return this.holdsStart || lines.some(this.namesArrival) ? step : null;
    if (next.time <= this.forgotten) return null;
    const index = countWhile(times, (time) => time < next.time);
    const [before = this.first, after = from] = [times[index - 1], times[index]];
    if (after - before < LONG_SILENCE) return step;
    // A clock that was ahead comes back later by the time that it spent there. A missing file fills the silence.
    return next.time - before >= from - after - SECOND ? { ...step, lastBefore: before } : null;
  }

  /** An older file cannot know a pod that arrived in this one. */
  private readonly namesArrival = ({ body }: LogRecord): boolean =>
    body.match(UID)?.some((uid) => this.arrivals.has(uid)) ?? false;
}

/** Passes records on in their order, each only once any step before it is in `steps`. */
export class ClockSteps {
  private readonly stretches = new Map<string | null, Stretch>();
  /** From a line that is behind its node's kubelet, until enough have come to judge by. */
  private held: LogRecord[] = [];

  constructor(
    private readonly steps: ClockStep[],
    private readonly pass: (record: LogRecord) => void,
  ) {}

  /** What follows need not have been written after what came before. */
  interrupt(): void {
    this.flush();
    if (this.stretches.size > 0) this.stretches.clear();
  }

  push(record: LogRecord): void {
    if (this.held.length === 0 && !this.isBehind(record)) {
      this.note(record);
      this.pass(record);
    } else if (this.held.push(record) >= MOST_HELD) this.flush();
  }

  flush(): void {
    if (this.held.length === 0) return;
    const { held } = this;
    this.held = [];
    held.forEach((record, index) => {
      if (isKubelets(record) && this.isBehind(record)) this.judge(record, held, index);
      this.note(record);
    });
    held.forEach(this.pass);
  }

  private isBehind({ timed, host, time }: LogRecord): boolean {
    return timed && (this.stretches.get(host)?.last ?? time) - time >= SMALLEST_STEP;
  }

  private judge(record: LogRecord, held: readonly LogRecord[], index: number): void {
    const { host, pid, time } = record;
    const stretch = this.stretches.get(host);
    if (stretch?.pid !== pid) return;
    const ofHost = (each: LogRecord) => each.host === host && each.timed;
    const own = held.slice(index).filter((each) => ofHost(each) && isKubelets(each) && each.pid === pid);
    // One late line leaves what is known of the process as it is.
    if ((own[1]?.time ?? Infinity) >= stretch.last) return;
    const nextStep = own.findIndex((each, at) => (own[at - 1]?.time ?? time) - each.time >= SMALLEST_STEP);
    // Another program may have been the first to log by the new time.
    const since = held.slice(0, index).findLastIndex((each) => ofHost(each) && each.time >= stretch.last);
    const first = held.slice(since + 1, index).find((each) => ofHost(each) && each.speaker !== 'event');
    const opening = first && first.time < time && time - first.time < LONG_SILENCE ? first : record;
    const step = stretch.stepBefore(nextStep < 0 ? own : own.slice(0, nextStep), opening.time);
    if (step && this.steps.length < MAX_STEPS) this.steps.push({ ...step, line: opening.line });
    this.stretches.delete(host);
  }

  private note(record: LogRecord): void {
    if (!isKubelets(record)) return;
    const { host, pid, time } = record;
    let stretch = this.stretches.get(host);
    if (stretch?.pid !== pid) {
      if (this.stretches.size >= MAX_NODES) this.stretches.clear();
      this.stretches.set(host, (stretch = new Stretch(pid, time)));
    }
    stretch.add(record);
  }
}

function isKubelets({ speaker, level, timed }: LogRecord): boolean {
  return speaker === 'kubelet' && level !== '' && timed;
}
