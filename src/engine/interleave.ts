// Joins several sources into one stream of events, in time order.
import { countWhile } from '../common/spans.js';
import { copyDetector } from '../model/copies.js';
import type { LogEvent } from '../model/event.js';

/** A line that two sources both hold is passed on once. Sources of one machine may call it by different names. */
export function* interleave(
  sources: readonly Iterable<LogEvent>[],
  areOfOneMachine = false,
): Generator<LogEvent> {
  const isCopy = copyDetector(areOfOneMachine);
  /** Latest first, so that the next event is always at the end. */
  const cursors: { event: LogEvent; rest: Iterator<LogEvent> }[] = [];
  const advance = (rest: Iterator<LogEvent>) => {
    const next = rest.next();
    if (next.done) return;
    const index = countWhile(cursors, ({ event }) => !comesBefore(event, next.value));
    cursors.splice(index, 0, { event: next.value, rest });
  };
  for (const source of sources) advance(source[Symbol.iterator]());
  for (let next; (next = cursors.pop()); advance(next.rest)) {
    const { event, rest } = next;
    const mayBeCopy = sources.length > 1 && event.timed && event.fact.kind !== 'tick';
    if (!mayBeCopy || !isCopy(event, rest, event.fact.kind)) yield event;
  }
}

function comesBefore(a: LogEvent, b: LogEvent): boolean {
  return a.time < b.time || (a.time === b.time && (a.source - b.source || a.line - b.line) < 0);
}
