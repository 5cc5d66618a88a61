// Stand-ins for events that must be kept, but whose lines only a report will read, and then often not.
import { shared, sharedCopy } from '../common/remember.js';
import type { LogEvent } from '../model/event.js';
import type { Shelf, Shelved } from '../storage/shelf.js';
import { type PackedEvents, packEvents, unpackEvents } from './packed-events.js';

interface Place {
  /** It is put on the shelf once it is full. */
  block: { events?: Shelved<PackedEvents> };
  at: number;
}

/** The events of a block are mostly read together. */
let lastRead: { block: Place['block']; events: LogEvent[] } | undefined;

/** They are the stand-in's own, so that a spread keeps them. */
function fromShelf(...fields: (keyof LogEvent)[]): PropertyDescriptorMap {
  const getterOf = (field: keyof LogEvent) =>
    function (this: Place) {
      const { block, at } = this;
      if (lastRead?.block !== block) lastRead = { block, events: unpackEvents(block.events?.get() ?? []) };
      return lastRead.events[at]?.[field];
    };
  return Object.fromEntries(fields.map((field) => [field, { enumerable: true, get: getterOf(field) }]));
}

const LINE = fromShelf('text', 'body', 'program', 'level', 'host', 'pid', 'origin');
const MEANING = fromShelf('fact', 'site', 'repeats');

/**
 * Lets `replace` swap events for equal ones that keep in memory only when and where they were, which judging
 * asks again and again, and perhaps what they mean.
 */
export function shelveEvents(
  shelf: Shelf,
  keeps: 'place' | 'meaning',
  replace: (shelve: <Event extends LogEvent>(event: Event) => Event) => void,
): void {
  const block: Place['block'] = {};
  const made = new Map<LogEvent, Place>();
  replace((event) => {
    if ('block' in event) return event;
    if (!made.has(event)) made.set(event, standIn(event, keeps, block, made.size));
    return made.get(event) as Place & typeof event;
  });
  if (made.size > 0) block.events = shelf.put(packEvents([...made.keys()]));
}

function standIn(event: LogEvent, keeps: 'place' | 'meaning', block: Place['block'], at: number): Place {
  const { time, timed, happenedAt, source, line, speaker, fact, site, repeats } = event;
  const kept = Object.defineProperties({ time, timed, happenedAt, source, line, speaker, block, at }, LINE);
  return keeps === 'place'
    ? Object.defineProperties(kept, MEANING)
    : Object.assign(kept, { fact: sharedCopy(fact), site: shared(site), repeats });
}
