// Joins several sources into one stream of events, in time order.
import type { LogEvent } from '../model/event.js';
import { countWhile } from '../common/spans.js';
import { copyDetector } from '../model/copies.js';

interface Cursor {
  event: LogEvent;
  rest: Iterator<LogEvent>;
}

/** A line that two sources both hold is passed on once. */
export class Interleaver {
  /** Latest first, so that the next event is always at the end. */
  private readonly cursors: Cursor[] = [];
  private readonly isCopy = copyDetector();

  constructor(
    sources: readonly Iterable<LogEvent>[],
    private readonly pass: (event: LogEvent) => void,
  ) {
    for (const source of sources) this.advance(source[Symbol.iterator]());
  }

  /** Takes the next event of one more source, which is still being read. */
  readonly push = (event: LogEvent): void => {
    this.passWhile((waiting) => comesBefore(waiting, event));
    this.offer(event, this);
  };

  finish(): void {
    this.passWhile(() => true);
  }

  private passWhile(isDue: (event: LogEvent) => boolean): void {
    for (let next; (next = this.cursors.at(-1)) && isDue(next.event);) {
      this.cursors.pop();
      this.offer(next.event, next.rest);
      this.advance(next.rest);
    }
  }

  private offer(event: LogEvent, source: object): void {
    const { kind } = event.fact;
    if (kind === 'tick' || !event.timed || !this.isCopy(event, source, kind)) this.pass(event);
  }

  private advance(rest: Iterator<LogEvent>): void {
    const next = rest.next();
    if (next.done) return;
    const index = countWhile(this.cursors, ({ event }) => !comesBefore(event, next.value));
    this.cursors.splice(index, 0, { event: next.value, rest });
  }
}

function comesBefore(a: LogEvent, b: LogEvent): boolean {
  return a.time < b.time || (a.time === b.time && (a.source - b.source || a.line - b.line) < 0);
}
