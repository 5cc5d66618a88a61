// Events as one flat list of values, which V8 writes to the disk or to another thread much quicker than objects.
import { type Ending, endingOf, partOf } from '../common/strings.js';
import type { LogEvent } from '../model/event.js';

export type PackedEvents = unknown[];

/** What many events have in common. They share one object, which is written once. */
type Common = Omit<LogEvent, 'fact' | 'time' | 'happenedAt' | 'line' | 'text' | 'body' | 'site' | 'host'>;

const VALUES_PER_EVENT = 8;

export function packEvents(events: readonly LogEvent[]): PackedEvents {
  const packed: PackedEvents = [];
  const known: Common[] = [];
  for (const event of events) {
    const { fact, time, happenedAt, line, text, body, site } = event;
    packed.push(commonOf(event, known), fact, time, happenedAt, line, text, endingOf(body, text), site);
  }
  return packed;
}

/** They have no host, since their machine is known by their origin. */
export function unpackEvents(packed: PackedEvents): LogEvent[] {
  const events: LogEvent[] = [];
  for (let at = 0; at < packed.length; at += VALUES_PER_EVENT) {
    const { timed, repeats, source, origin, speaker, program, level, pid } = packed[at] as Common;
    const text = packed[at + 5] as string;
    events.push({
      fact: packed[at + 1] as LogEvent['fact'],
      time: packed[at + 2] as number,
      timed,
      happenedAt: packed[at + 3] as number | null,
      repeats,
      source,
      origin,
      line: packed[at + 4] as number,
      text,
      body: partOf(packed[at + 6] as Ending, text),
      site: packed[at + 7] as string,
      speaker,
      program,
      level,
      host: null,
      pid,
    });
  }
  return events;
}

function commonOf(event: LogEvent, known: Common[]): Common {
  const { timed, repeats, source, origin, speaker, program, level, pid } = event;
  const isSame = (other: Common) =>
    other.level === level &&
    other.speaker === speaker &&
    other.pid === pid &&
    other.origin === origin &&
    other.program === program &&
    other.timed === timed &&
    other.repeats === repeats &&
    other.source === source;
  let common = known.findLast(isSame);
  if (!common) known.push((common = { timed, repeats, source, origin, speaker, program, level, pid }));
  return common;
}
