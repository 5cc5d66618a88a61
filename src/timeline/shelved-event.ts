import type { Micros } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import type { Shelf, Shelved } from '../storage/shelf.js';
import { type PackedEvents, packEvents, unpackEvents } from './packed-events.js';

const ON_SHELF = [
  'fact',
  'text',
  'body',
  'site',
  'program',
  'level',
  'host',
  'pid',
  'origin',
  'repeats',
] as const;

/** It keeps in memory only when and where it was, which is what judging asks again and again. */
class ShelvedEvent implements Omit<LogEvent, (typeof ON_SHELF)[number]> {
  readonly time: Micros;
  readonly timed: boolean;
  readonly happenedAt: Micros | null;
  readonly source: number;
  readonly line: number;
  readonly speaker: LogEvent['speaker'];

  constructor(
    event: LogEvent,
    readonly stored: Shelved<PackedEvents>,
    readonly index: number,
  ) {
    this.time = event.time;
    this.timed = event.timed;
    this.happenedAt = event.happenedAt;
    this.source = event.source;
    this.line = event.line;
    this.speaker = event.speaker;
  }
}

/** One pod's lines are read together. */
let lastRead: { stored: Shelved<PackedEvents>; events: LogEvent[] } | undefined;

for (const field of ON_SHELF) {
  Object.defineProperty(ShelvedEvent.prototype, field, {
    get(this: ShelvedEvent) {
      const { stored } = this;
      if (lastRead?.stored !== stored) lastRead = { stored, events: unpackEvents(stored.get()) };
      return lastRead.events[this.index]?.[field];
    },
  });
}

/** Gives a stand-in for each. Most of its fields are read from the shelf each time, and a spread would lose them. */
export function shelveEvents(events: readonly LogEvent[], shelf: Shelf): Map<LogEvent, LogEvent> {
  if (events.length === 0) return new Map();
  const stored = shelf.put(packEvents(events));
  return new Map(
    events.map((event, at) => [event, new ShelvedEvent(event, stored, at) as ShelvedEvent & LogEvent]),
  );
}
