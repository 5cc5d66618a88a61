import type { LogEvent } from '../model/event.js';
import { type Micros, MINUTE, SECOND } from '../common/time.js';
import type { Spool } from '../storage/spool.js';
import { interleave } from './interleave.js';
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

  /** Each has its beginning on the spool, once the log has proved long. */
  private readonly stretches: { older: SpooledEvents; recent: LogEvent[] }[] = [];
  private readonly reached = new Map<string | null, Micros>();
  private latest = -Infinity;
  private inOverlap = false;

  /** Unless it `holdsAll`, a long log that is in order so far is trusted to stay so. */
  constructor(
    private readonly pass: (event: LogEvent) => void,
    private readonly spool: Spool,
    private readonly holdsAll = false,
  ) {
    this.stretches.push({ older: new SpooledEvents(spool), recent: [] });
  }

  readonly push = (event: LogEvent): void => {
    if (event.fact.kind === 'tick' && event.speaker !== 'event') this.watchClock(event);
    const stretch = this.stretches.at(-1);
    if (!stretch) return this.pass(event);
    const { older, recent } = stretch;
    if (!this.repeatsOverlap(event, recent)) recent.push(event);
    if (event.line <= HELD_LINES) return;
    if (!this.holdsAll && this.stretches.length === 1) this.release();
    else if (recent.length >= 2 * LONGEST_OVERLAP)
      recent.splice(0, recent.length - LONGEST_OVERLAP).forEach(older.push);
  };

  /** Passes on all that waits, and holds no more. */
  release(): void {
    const stretches = this.stretches.splice(0).map(function* ({ older, recent }) {
      yield* older;
      yield* recent;
    });
    for (const event of interleave(stretches)) {
      // Once a later stretch has been passed on, the rest of the last one comes too late.
      if (event.fact.kind === 'tick' && event.time > (this.reached.get(event.host) ?? Infinity))
        this.reached.set(event.host, event.time);
      this.pass(event);
    }
  }

  /** Captures that overlap by less than `STEP_BACK` stay one stretch. */
  private repeatsOverlap({ fact, timed, time, line, body, host }: LogEvent, stretch: LogEvent[]): boolean {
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
    const { older, recent } = this.stretches.at(-1) ?? {};
    if (!older || !recent) return void (this.unsortedFrom ??= line);
    // The line may have said something before its tick.
    const next = recent.splice(recent.findLastIndex((event) => event.time !== time) + 1);
    if (line > HELD_LINES) recent.splice(0).forEach(older.push);
    this.stretches.push({ older: new SpooledEvents(this.spool), recent: next });
  }
}
