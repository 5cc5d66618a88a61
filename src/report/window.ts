// --since, --until and --around. They are read in the log's zone and resolved against its last line, so the same
// command gives the same result on any machine and on any day.
import { UserError } from '../common/errors.js';
import type { Span } from '../common/spans.js';
import {
  dateOf,
  DAY,
  formatTimestamp,
  HOUR,
  type Micros,
  MILLISECOND,
  MINUTE,
  parseDuration,
  parseTimestamp,
  SECOND,
} from '../common/time.js';
import type { Report, Timestamp } from '../model/report.js';
import { toMicros } from './times.js';

export type WindowOptions = Partial<Record<'since' | 'until' | 'around', string>>;
export type Window = Pick<Report['filters'], 'since' | 'until'>;

/** How far a window around a moment reaches either way. */
const AROUND = MINUTE;
const TIME_OF_DAY = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/;
const LAST_NIGHT = /last\s*night/i;
const NIGHT_ENDS = 7 * HOUR;

/** The moment that a text means, in a log that has this `end` and `start`. All three are wall times, at `offset`. */
export async function readTime(flag: string, text: string, end: Micros, start = 0, offset = 0) {
  const ago = parseDuration(text.replace(/^-| ago$/g, ''));
  if (ago !== null) return end - ago;

  const [, hours, minutes, seconds = 0] = TIME_OF_DAY.exec(text) ?? [];
  if (hours !== undefined) {
    const onLastDay =
      midnightBefore(end) + (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * SECOND;
    // A time after the end means the day before, if the log has that day.
    return onLastDay > end && start < midnightBefore(end) ? onLastDay - DAY : onLastDay;
  }
  const exact = /^[\d:.,T Z+-]+$/.test(text) ? parseTimestamp(text) : null;
  // There is no February 30, though it can be parsed.
  const exists =
    exact && text.replace(' ', 'T').startsWith(formatTimestamp(exact.utc, exact.offset).slice(0, 19));
  if (exists) return exact.offset === null ? exact.utc : exact.utc + offset;

  const time = exact ? null : await readPhrase(text.trim(), end, offset);
  if (time !== null) return time;
  throw new UserError(
    `${flag} "${text}" is not a time. Try 10m, 09:51, 2024-05-23T09:51:00Z or "yesterday 14:00".`,
  );
}

async function readPhrase(text: string, end: Micros, offset: Micros): Promise<Micros | null> {
  const chrono = await import('chrono-node/en');
  // chrono picks the day of "last night" by this machine's hour, whatever zone it is given.
  const phrase = text.replace(LAST_NIGHT, end % DAY < NIGHT_ENDS && !/\d/.test(text) ? 'today' : 'yesterday');
  const results = chrono.parse(phrase, { instant: dateOf(end), timezone: 0 });
  const start = results.find((result) => result.text === phrase)?.start;
  if (!start) return null;
  const nearest = start.date().getTime() * MILLISECOND;
  // chrono takes the nearest such weekday, but a log has only the past.
  const isComing = start.isCertain('weekday') && !start.isCertain('day') && midnightBefore(nearest) > end;
  const time = isComing && !/next|this/i.test(text) ? nearest - 7 * DAY : nearest;
  // A day with no time means its beginning, where chrono would take noon.
  if (!start.isCertain('hour') && !/ago|morning|noon|evening|night|now/i.test(phrase))
    return midnightBefore(time);
  return time + (start.get('timezoneOffset') || /\b(?:UTC|GMT)\b|\dZ/i.test(text) ? offset : 0);
}

const midnightBefore = (time: Micros) => time - (time % DAY);

export async function resolveWindow(
  options: WindowOptions,
  time: Report['time'],
  now?: Micros,
): Promise<Window> {
  const resolve = async (name: keyof WindowOptions, shift = 0) => {
    const text = options[name];
    if (text === undefined) return null;
    const [start, end] = [time.start, time.lastLine ?? time.end].map((stamp) => parseTimestamp(stamp ?? ''));
    if (!start || !end) throw new UserError(`--${name} cannot be used: the input has no times.`);
    const offset = end.offset ?? 0;
    // A live log with no zone is most likely this machine's.
    const wallNow = now && now + (end.offset ?? -new Date().getTimezoneOffset() * MINUTE);
    const wall = await readTime(`--${name}`, text, wallNow ?? end.utc + offset, start.utc + offset, offset);
    return formatTimestamp(wall + shift - offset, end.offset);
  };
  const since = (await resolve('around', -AROUND)) ?? (await resolve('since'));
  const until = (await resolve('around', AROUND)) ?? (await resolve('until'));
  if (since !== null && until !== null && since > until)
    throw new UserError(
      `--since (${since.slice(0, 19)}) is after --until (${until.slice(0, 19)}). Swap them.`,
    );
  return { since, until };
}

export function spanOfWindow({ since, until }: Window): Span {
  return {
    from: since === null ? -Infinity : toMicros(since),
    to: until === null ? Infinity : toMicros(until),
  };
}

/** Whether a stretch touches the window. What has no time is never filtered out by time. */
export function overlapTest(window: Window): (first: Timestamp | null, last: Timestamp | null) => boolean {
  if (window.since === null && window.until === null) return () => true;
  const { from, to } = spanOfWindow(window);
  return (first, last) =>
    (first === null || toMicros(first) <= to) && (last === null || toMicros(last) >= from);
}
