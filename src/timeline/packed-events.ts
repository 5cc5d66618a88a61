// Events as one flat list of values, which V8 writes to the disk or to another thread much quicker than objects.
import { type Ending, endingOf, partOf } from '../common/strings.js';
import type { LogEvent } from '../model/event.js';

export type PackedEvents = unknown[];

/** What many events have in common. They share one list, which is written once. */
type Common = ReturnType<typeof commonOf>;

const VALUES_PER_EVENT = 8;

export function packEvents(events: readonly LogEvent[]): PackedEvents {
  const packed: PackedEvents = [];
  const known: Common[] = [];
  for (const event of events) {
    const { fact, time, happenedAt, line, text, body, site } = event;
    const own = commonOf(event);
    const common = known.findLast((other) => other.every((value, at) => value === own[at]));
    if (!common) known.push(own);
    packed.push(common ?? own, fact, time, happenedAt, line, text, endingOf(body, text), site);
  }
  return packed;
}

export function unpackEvents(packed: PackedEvents): LogEvent[] {
  const events: LogEvent[] = [];
  for (let at = 0; at < packed.length; at += VALUES_PER_EVENT) {
    const [level, speaker, pid, origin, program, timed, repeats, source, host] = packed[at] as Common;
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
      host,
      pid,
    });
  }
  return events;
}

function commonOf({ level, speaker, pid, origin, program, timed, repeats, source, host }: LogEvent) {
  return [level, speaker, pid, origin, program, timed, repeats, source, host] as const;
}
