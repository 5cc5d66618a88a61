// A node's rules read all its steps whenever it is judged, but the lines themselves are needed only to be quoted.
import { shared, sharedCopy } from '../common/remember.js';
import type { LogEvent } from '../model/event.js';
import type { Shelf, Shelved } from '../storage/shelf.js';
import { Signal, type Step } from './step.js';
import { convertLines } from './stored-steps.js';

interface Place {
  /** The text and the body of each of a few events. It is put on the shelf once it is full. */
  block: { lines?: Shelved<string[]> };
  at: number;
}

/** They are the event's own, so that a spread keeps them. */
const FROM_SHELF = { text: lineAt(0), body: lineAt(1) };

function lineAt(offset: number): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: Place) {
      return this.block.lines?.get()[this.at + offset];
    },
  };
}

/** Replaces the steps' events by equal ones that have their lines on the shelf. */
export function shelveLinesOf(steps: readonly Step[], shelf: Shelf): void {
  const lines: string[] = [];
  const block: Place['block'] = {};
  const made = new Map<LogEvent, LogEvent>();
  const shelve = <Event extends LogEvent>(event: Event): Event => {
    if ('block' in event) return event;
    if (!made.has(event)) made.set(event, withoutLine(event, block, lines.push(event.text, event.body) - 2));
    return made.get(event) as Event;
  };
  for (const step of steps) {
    [step.first, step.last] = [shelve(step.first), shelve(step.last)];
    for (const counted of step.counts ?? []) counted.site = shared(counted.site);
    if (!(step instanceof Signal)) continue;
    Object.assign(step, convertLines(step, shelve));
    if (step.success) step.success.event = shelve(step.success.event);
  }
  block.lines = shelf.put(lines);
}

function withoutLine(event: LogEvent, block: Place['block'], at: number): LogEvent {
  const { fact, time, timed, happenedAt, repeats, source, origin, line, speaker, level, pid } = event;
  const kept = {
    fact: sharedCopy(fact),
    time,
    timed,
    happenedAt,
    repeats,
    source,
    origin,
    line,
    speaker,
    level,
    pid,
    site: shared(event.site),
    program: shared(event.program),
    host: null,
    block,
    at,
  };
  return Object.defineProperties(kept, FROM_SHELF) as typeof kept & LogEvent;
}
