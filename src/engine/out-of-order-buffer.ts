import type { LogEvent } from '../model/event.js';
import { type Micros, MINUTE, SECOND } from '../common/time.js';
import type { Spool } from '../storage/spool.js';
import { Interleaver } from './interleave.js';
import { SpooledEvents } from './spooled-events.js';

/** klog and the journal step back by seconds at most. */
const STEP_BACK = MINUTE;
/** Held events take memory, so only the start of a long log is held. */
const HELD_LINES = 100_000;
/** In events. */
const LONGEST_OVERLAP = 5000;

/**
 * `cat` of rotated files, or of two programs' logs, is several stretches that are each in order. This holds
 * one source's events back so that they can be merged.
 */
export class OutOfOrderBuffer {
  /** The first line at which time went back, if that came too late to be put right. */
  unsortedFrom: number | null = null;

  private held: LogEvent[][] | null = [[]];
  /** With a spool, the beginning of each stretch. */
  private readonly spooled: SpooledEvents[] = [];
  /** Once no more is held: merges what was with the last stretch, which may go on. */
  private merging: Interleaver | null = null;
  private readonly reached = new Map<string | null, Micros>();
  private latest = -Infinity;
  private inOverlap = false;

  /** With a `spool`, all is held until it is released, however long the log. */
  constructor(
    private readonly pass: (event: LogEvent) => void,
    private readonly spool?: Spool,
  ) {}

  readonly push = (event: LogEvent): void => {
    if (event.fact.kind === 'tick' && event.speaker !== 'event') this.watchClock(event);
    if (!this.held) return (this.merging?.push ?? this.pass)(event);
    if (!this.repeatsOverlap(event)) this.held.at(-1)?.push(event);
    if (!this.spool && event.line > HELD_LINES) this.stopHolding();
    else if ((this.held.at(-1)?.length ?? 0) >= 2 * LONGEST_OVERLAP) this.spoolOldest(LONGEST_OVERLAP);
  };

  /** Passes on all that waits. */
  release(): void {
    this.stopHolding();
    this.merging?.finish();
  }

  private stopHolding(): void {
    if (!this.held) return;
    this.spoolOldest();
    const earlier: Iterable<LogEvent>[] = this.spool ? this.spooled : this.held;
    const last = earlier.pop() ?? [];
    this.held = null;
    if (earlier.length > 0) this.merging = new Interleaver(earlier, this.passMerged);
    for (const event of last) (this.merging?.push ?? this.pass)(event);
  }

  /** Of the latest stretch. */
  private spoolOldest(count = Infinity): void {
    const { held, spool } = this;
    if (!held || !spool) return;
    const list = (this.spooled[held.length - 1] ??= new SpooledEvents(spool));
    held.at(-1)?.splice(0, count).forEach(list.push);
  }

  /** After a pause has released a later stretch, the rest of the last one comes too late. */
  private readonly passMerged = (event: LogEvent): void => {
    if (event.fact.kind === 'tick' && event.time > (this.reached.get(event.host) ?? Infinity))
      this.reached.set(event.host, event.time);
    this.pass(event);
  };

  /** Captures that overlap by less than `STEP_BACK` stay one stretch. */
  private repeatsOverlap({ fact, timed, time, line, body, host }: LogEvent): boolean {
    const stretch = this.held?.at(-1) ?? [];
    if (fact.kind === 'tick' || !timed) return false;
    const isBehind = time < this.latest || (this.inOverlap && time === this.latest);
    this.latest = time > this.latest || this.latest - time > STEP_BACK ? time : this.latest;
    this.inOverlap = false;
    if (!isBehind) return false;
    for (let at = stretch.length - 1; at >= stretch.length - LONGEST_OVERLAP && !this.inOverlap; at--) {
      const other = stretch[at];
      if (!other || (other.fact.kind !== 'tick' && other.timed && other.time < time - SECOND)) break;
      const isSame = other.time === time && other.fact.kind === fact.kind && other.body === body;
      this.inOverlap = isSame && other.host === host && other.line !== line;
    }
    return this.inOverlap;
  }

  private watchClock({ host, time, line }: LogEvent): void {
    const wentBack = time < (this.reached.get(host) ?? time) - STEP_BACK;
    if (wentBack) this.reached.clear();
    this.reached.set(host, time);
    if (!wentBack) return;
    if (!this.held) this.unsortedFrom ??= line;
    else {
      // The line may have said something before its tick.
      const current = this.held.at(-1) ?? [];
      const next = current.splice(current.findLastIndex((event) => event.time !== time) + 1);
      this.spoolOldest();
      this.held.push(next);
    }
  }
}
