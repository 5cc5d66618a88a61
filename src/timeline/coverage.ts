// Over which stretches of time a node's log would have shown a line, had there been one.
import { countWhile, type Span } from '../common/spans.js';
import { type Micros, MILLISECOND, MINUTE, SECOND } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import type { NodeTimeline } from './node-timeline.js';

/** A longer silence that ends in another file, boot or kubelet may hide lines that were lost. */
const LONGEST_SILENCE = 2 * MINUTE;
/** journald tells of dropped lines when its interval is over. */
const RATE_LIMIT_INTERVAL = 30 * SECOND;
/** A line takes a moment to get from its program to us. */
const DELIVERY = 500 * MILLISECOND;

/** How far the lines of one program, or of all, have got, and where they were interrupted. */
class Coverage {
  private latest = -Infinity;
  /** By the wall clock: since when, and for how long, a followed log has been watched with no new line. */
  private quietSince: Micros | undefined;
  private waited = 0;
  /** The earliest time that `reaches` has had to deny. */
  private due = Infinity;
  /** In the order of their ends. */
  private readonly gaps: Span[] = [];
  private readonly sources = new Set<number>();
  private silence: Span | undefined;

  note({ fact, time, timed, source }: LogEvent): void {
    if (fact.kind === 'tick') this.tick(time, source);
    // `-- Reboot --` has no time of its own, and comes after the line above it.
    else if (fact.kind === 'boot') this.resumeAt(timed ? time : this.latest + 1);
    else if (fact.kind === 'lines-dropped') this.add({ from: time - RATE_LIMIT_INTERVAL, to: time });
    // Only klf's own excerpts count many routine lines at once: those that were cut, from anywhere.
    else if (fact.kind === 'routine' && fact.lines > 1) this.add({ from: -Infinity, to: Infinity });
  }

  interruptAt(time: Micros): void {
    this.add({ from: time, to: time });
  }

  /** The machine is back, and may have been down for all of the silence before. */
  private resumeAt(time: Micros): void {
    this.add({ from: time - this.end > LONGEST_SILENCE ? this.end : time, to: time });
    this.doubtSilenceBefore(time);
  }

  doubtSilenceBefore(time: Micros): void {
    if (this.silence && time - this.silence.to < LONGEST_SILENCE) this.add(this.silence);
  }

  /** Lets the wall clock stand in for lines that do not come. True if a time that was asked about is now up. */
  passTime(now: Micros): boolean {
    this.quietSince ??= now;
    this.waited = Math.max(now - this.quietSince - DELIVERY, 0);
    if (this.end < this.due) return false;
    this.due = Infinity;
    return true;
  }

  reaches(time: Micros): boolean {
    if (this.end < time) this.due = Math.min(this.due, time);
    return this.end >= time;
  }

  hasGap(from: Micros, to: Micros): boolean {
    return this.gaps.slice(countWhile(this.gaps, (gap) => gap.to <= from)).some((gap) => gap.from < to);
  }

  private get end(): Micros {
    return this.latest + this.waited;
  }

  private tick(time: Micros, source: number): void {
    const opensFile = !this.sources.has(source);
    this.sources.add(source);
    if (time <= this.latest) return;
    if (this.latest > -Infinity && time - this.end > LONGEST_SILENCE)
      this.silence = { from: this.end, to: time };
    if (opensFile) this.doubtSilenceBefore(time);
    [this.latest, this.waited, this.quietSince] = [time, 0, undefined];
  }

  private add(gap: Span): void {
    this.gaps.splice(
      countWhile(this.gaps, ({ to }) => to <= gap.to),
      0,
      gap,
    );
  }
}

/** An `event` needs one kubelet to be logging throughout. A `match` may be any program's line. */
export class NodeCoverage {
  private readonly ofKubelet = new Coverage();
  private readonly ofAll = new Coverage();
  private kubeletPid = 0;

  constructor(private readonly runs: NodeTimeline['runs']) {}

  note(event: LogEvent): void {
    const { kind } = event.fact;
    this.ofAll.note(event);
    if (kind === 'kubelet-stopping') this.ofKubelet.interruptAt(event.time);
    else if (kind !== 'tick' || event.speaker === 'kubelet') this.ofKubelet.note(event);
    if (kind !== 'tick' || event.speaker !== 'kubelet' || event.pid === this.kubeletPid) return;
    this.kubeletPid = event.pid;
    this.ofKubelet.doubtSilenceBefore(event.time);
  }

  passTime(now: Micros): boolean {
    return [this.ofKubelet.passTime(now), this.ofAll.passTime(now)].includes(true);
  }

  /** `verbosity` is the `--v` that shows the line in question. Only the kubelet's lines have one. */
  reaches(verbosity: number, time: Micros): boolean {
    return (verbosity > 0 ? this.ofKubelet : this.ofAll).reaches(time);
  }

  wouldShow(verbosity: number, from: Micros, to: Micros): boolean {
    if (verbosity === 0) return !this.ofAll.hasGap(from, to);
    const run = this.runs.at(from);
    return !this.ofKubelet.hasGap(from, to) && run === this.runs.at(to) && (run?.verbosity ?? 0) >= verbosity;
  }
}
