import { twoDigitsAt } from './digits.js';

/** A time or a duration in microseconds, the resolution of klog. */
export type Micros = number;

export const MILLISECOND = 1000;
export const SECOND = 1000 * MILLISECOND;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Where a year or a zone came from. */
export type Provenance = 'log' | 'option' | 'assumed';

/**
 * Ties a log's own clock to the calendar. Events carry "log time", which runs evenly from the first
 * line on, because the year and the zone may only turn up much later.
 */
export interface TimeBasis {
  /** Log time plus this is UTC. */
  shift: Micros;
  /** The node's distance from UTC, from each log time on. A daylight-saving change adds an entry. */
  offsets: { from: Micros; offset: Micros }[];
  year: Provenance;
  zone: Provenance;
  /** Where several sources share this basis: those that show no zone of their own. */
  zoneless?: readonly number[];
  /** Where the clock was set back, in order. Events' times run on through these. */
  steps?: readonly SetBack[];
}

/** A busy kubelet writes a line up to seconds after it took the time. */
export const SMALLEST_STEP = 5 * SECOND;

/** A clock's last reading before it was set back, and its first after. */
export interface SetBack {
  from: Micros;
  to: Micros;
  /** The last reading before it was set ahead, if this step undoes that. Otherwise `from`. */
  lastBefore: Micros;
}

/** What later times gain by a step: enough to put its first line just after the one before. */
export function lengthOf({ from, to }: SetBack): Micros {
  return from - to + 1;
}

/** What the clock read at an event's time. */
export function asLogged({ steps = [] }: TimeBasis, time: Micros): Micros {
  return steps.reduce((reading, step) => (reading > step.from ? reading - lengthOf(step) : reading), time);
}

export function offsetAt({ offsets }: TimeBasis, time: Micros): Micros {
  return (offsets.findLast(({ from }) => from <= time) ?? offsets[0])?.offset ?? 0;
}

export function startOfDay(year: number, month: number, day: number): Micros {
  return Date.UTC(year, month - 1, day) * MILLISECOND;
}

export function dateOf(time: Micros): Date {
  return new Date(Math.floor(time / MILLISECOND));
}

const UNITS: Record<string, Micros> = {
  ns: 0.001,
  us: 1,
  µs: 1,
  ms: MILLISECOND,
  s: SECOND,
  m: MINUTE,
  h: HOUR,
  d: DAY,
};
const DURATION_PART = /(\d{1,12}(?:\.\d{1,12})?)(ns|us|µs|ms|s|m|h|d)/g;

/** Reads Go's `1m4.5s`, and the `2d3h` of kubectl. */
export function parseDuration(text: string): Micros | null {
  if (text === '' || text.replace(DURATION_PART, '') !== '') return null;
  let total = 0;
  for (const [, amount, unit = ''] of text.matchAll(DURATION_PART))
    total += Number(amount) * (UNITS[unit] ?? 0);
  return Math.round(total);
}

/** `500ms`, `25.1s`, `1m4s`, `3h5m`: as Go writes it, with no more digits than a reader can use. */
export function formatDuration(duration: Micros): string {
  const milliseconds = Math.round(duration / MILLISECOND);
  if (milliseconds < 1000) return `${milliseconds}ms`;
  if (milliseconds < 59_950) return `${Math.round(milliseconds / 100) / 10}s`;
  const seconds = Math.round(duration / SECOND);
  if (seconds < 3600) return twoUnits(seconds, 60, 'm', 's');
  const minutes = Math.round(duration / MINUTE);
  return minutes < 48 * 60
    ? twoUnits(minutes, 60, 'h', 'm')
    : twoUnits(Math.round(duration / HOUR), 24, 'd', 'h');
}

function twoUnits(amount: number, perLarge: number, large: string, small: string): string {
  const rest = amount % perLarge;
  return `${Math.floor(amount / perLarge)}${large}${rest === 0 ? '' : `${rest}${small}`}`;
}

const TIMESTAMP = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})? ?(Z|[+-]\d\d:?\d\d)?/;

/** Reads RFC 3339 and Go's default layout. Without a zone, `offset` is null and `utc` is the wall time. */
export function parseTimestamp(text: string): { utc: Micros; offset: Micros | null } | null {
  const match = TIMESTAMP.exec(text);
  if (!match) return null;
  // Go writes an unset time as the year 1.
  const year = twoDigitsAt(text, 0) * 100 + twoDigitsAt(text, 2);
  if (year < 1970) return null;
  const zone = match[1];
  const offset = zone === undefined ? null : zone === 'Z' ? 0 : parseOffset(zone);
  const wall = startOfDay(year, twoDigitsAt(text, 5), twoDigitsAt(text, 8)) + timeOfDayAt(text, 11);
  return { utc: wall - (offset ?? 0), offset };
}

const ZERO = 48;
const COLON = 58;
const DOT = 46;
const COMMA = 44;

/** Reads `hh:mm:ss` and any fraction; NaN when that is not there. */
export function timeOfDayAt(text: string, at: number): Micros {
  if (text.charCodeAt(at + 2) !== COLON || text.charCodeAt(at + 5) !== COLON) return NaN;
  const seconds = twoDigitsAt(text, at) * 3600 + twoDigitsAt(text, at + 3) * 60 + twoDigitsAt(text, at + 6);
  const separator = text.charCodeAt(at + 8);
  return seconds * SECOND + (separator === DOT || separator === COMMA ? microsAt(text, at + 9) : 0);
}

/** Reads up to six digits of a fraction. */
function microsAt(text: string, at: number): Micros {
  let micros = 0;
  let place = 0;
  for (let digit; place < 6 && (digit = text.charCodeAt(at + place) - ZERO) >= 0 && digit <= 9; place++)
    micros = micros * 10 + digit;
  for (; place < 6; place++) micros *= 10;
  return micros;
}

/** `Z`, `UTC`, `+02:00`, `-0500`, `+08` or `UTC+8`. */
export function parseOffset(text: string): Micros | null {
  if (/^(?:Z|UTC|GMT)$/i.test(text)) return 0;
  const match = /^(?:UTC|GMT)?([+-])(\d\d?):?([0-5]\d)?$/i.exec(text);
  if (!match || Number(match[2]) > 14) return null;
  const distance = Number(match[2]) * HOUR + Number(match[3] ?? 0) * MINUTE;
  return match[1] === '-' && distance > 0 ? -distance : distance;
}

export function formatOffset(offset: Micros): string {
  return `${offset < 0 ? '-' : '+'}${dateOf(Math.abs(offset)).toISOString().slice(11, 16)}`;
}

/** RFC 3339 with microseconds. With a null offset the zone is unknown, and is left off. */
export function formatTimestamp(utc: Micros, offset: Micros | null): string {
  const wall = Math.round(utc + (offset ?? 0));
  const micros = String(((wall % SECOND) + SECOND) % SECOND).padStart(6, '0');
  const zone = offset === null ? '' : offset === 0 ? 'Z' : formatOffset(offset);
  // Joining gives one flat string, where adding would keep a tree of pieces.
  return [dateOf(wall).toISOString().slice(0, 20), micros, zone].join('');
}
