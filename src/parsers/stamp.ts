import { twoDigitsAt } from '../common/digits.js';
import { type Micros, parseTimestamp, SECOND, timeOfDayAt } from '../common/time.js';
import type { Texts } from './json.js';
import { monthNumber } from './months.js';
import { offsetOfAbbreviation } from './zone.js';

/** A time as some clock on the wall showed it, in a zone that the line does not state. */
export interface WallStamp {
  kind: 'wall';
  year: number | null;
  month: number;
  day: number;
  timeOfDay: Micros;
}

/** A time that needs nothing else. `offset` is the zone it was written in, where that tells us anything. */
export interface Instant {
  kind: 'instant';
  utc: Micros;
  offset: Micros | null;
}

export type Stamp = WallStamp | Instant;

export function instant(utc: Micros, offset: Micros | null = null): Instant {
  return { kind: 'instant', utc, offset };
}

/** Reads RFC 3339 or Go's layout. For a time with no zone, `zone` may name it as journalctl does. */
export function dateStamp(text: string, zone?: string): Stamp | null {
  const parsed = parseTimestamp(text);
  if (!parsed) return null;
  if (parsed.offset !== null) return instant(parsed.utc, parsed.offset);
  const offset = zone ? offsetOfAbbreviation(zone) : null;
  if (offset !== null) return instant(parsed.utc - offset, offset);
  return wallStamp(
    Number(text.slice(0, 4)),
    twoDigitsAt(text, 5),
    twoDigitsAt(text, 8),
    timeOfDayAt(text, 11),
  );
}

/** Programs count from the epoch in seconds, or in a thousandth, millionth or billionth of one. */
export function epochStamp(count: number): Instant | null {
  const scale = count < 1e11 ? SECOND : count < 1e14 ? 1000 : count < 1e17 ? 1 : 0.001;
  const utc = Math.round(count * scale);
  return utc >= 0 && utc < 7e15 ? instant(utc) : null;
}

/** The time in the named groups of a pattern. */
export function stampOf({ epoch, iso = '', zone, year, month, day, time = '' }: Texts): Stamp | null {
  if (epoch) return epochStamp(Number(epoch));
  if (!month) return dateStamp(iso, zone);
  const timeOfDay = timeOfDayAt(time.padEnd(8, ':00'), 0);
  return wallStamp(year ? Number(year) : null, monthNumber(month), Number(day), timeOfDay);
}

/** A JSON logger writes its time in either way. */
export function jsonStamp(time: unknown): Stamp | null {
  if (typeof time === 'number') return epochStamp(time);
  return typeof time === 'string' ? dateStamp(time) : null;
}

export function wallStamp(
  year: number | null,
  month: number,
  day: number,
  timeOfDay: Micros,
): WallStamp | null {
  const valid = month >= 1 && month <= 12 && day >= 1 && day <= 31 && timeOfDay >= 0;
  return valid ? { kind: 'wall', year, month, day, timeOfDay } : null;
}
