// Reading a report's timestamps. They are already in the zone to show, so this is mostly slicing.
import { sortedBy } from '../common/collections.js';
import { formatTimestamp, type Micros, parseTimestamp } from '../common/time.js';
import type { Report, Timestamp } from '../model/report.js';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

export function toMicros(time: Timestamp): Micros {
  return parseTimestamp(time)?.utc ?? 0;
}

export function toUtc(time: Timestamp): Timestamp {
  return formatTimestamp(toMicros(time), 0);
}

export function between(from: Timestamp, to: Timestamp): Micros {
  return toMicros(to) - toMicros(from);
}

/** What has no time comes first. */
export function byTime<Item>(items: readonly Item[], timeOf: (item: Item) => Timestamp | null): Item[] {
  return sortedBy(items, (item) => toMicros(timeOf(item) ?? ''));
}

/** A report's span, from the times that may be its ends. */
export function spanOf(times: readonly (Timestamp | null)[], lastLine: Timestamp | null = null) {
  const inOrder = byTime(times.filter(Boolean), (time) => time);
  const [start = null, end = null] = [inOrder[0], inOrder.at(-1)];
  return { start, end, lastLine: lastLine === end ? null : lastLine };
}

/** `09:51:14` */
export function clock(time: Timestamp): string {
  return time.slice(11, 19);
}

/** `09:51:14.520` */
export function preciseClock(time: Timestamp): string {
  return time.slice(11, 23);
}

/** `May 23` */
export function monthAndDay(time: Timestamp): string {
  return `${MONTHS[Number(time.slice(5, 7)) - 1] ?? ''} ${Number(time.slice(8, 10))}`;
}

export function isSameDay(a: Timestamp, b: Timestamp): boolean {
  return a.slice(0, 10) === b.slice(0, 10);
}

export function isSameSecond(a: Timestamp, b: Timestamp): boolean {
  return a.slice(0, 19) === b.slice(0, 19);
}

export function spansDays({ time: { start, end } }: Report): boolean {
  return start !== null && end !== null && !isSameDay(start, end);
}

/** The time of day, with the date where the report covers more than one. */
export function moment(time: Timestamp, report: Report): string {
  return spansDays(report) ? `${monthAndDay(time)} ${clock(time)}` : clock(time);
}

/** `09:51:14 to 09:52:00`, or one moment, or nothing where the lines have no times. */
export function period(first: Timestamp | null, last: Timestamp | null, report: Report): string {
  if (first === null) return '';
  if (last === null || isSameSecond(first, last)) return moment(first, report);
  return `${moment(first, report)} to ${isSameDay(first, last) ? clock(last) : moment(last, report)}`;
}

/** `2024-05-23 09:50:58 to 09:51:47`. An assumed year is not shown as if it were known. */
export function datedPeriod(from: Timestamp, to: Timestamp, { time }: Report): string {
  const dated = (at: Timestamp) =>
    `${time.yearFrom === 'assumed' ? monthAndDay(at) : at.slice(0, 10)} ${clock(at)}`;
  return `${dated(from)} to ${isSameDay(from, to) ? clock(to) : dated(to)}`;
}

/** The span of the log, its zone, and whatever was assumed about them. */
export function describeSpan(report: Report): string {
  const { start, end, zone, yearFrom } = report.time;
  if (start === null || end === null) return 'no times in the input';
  const year = yearFrom === 'assumed' ? ` (year assumed ${start.slice(0, 4)})` : '';
  return `${datedPeriod(start, end, report)} ${zone ?? 'node time, zone unknown'}${year}`;
}

export function missesTheLog({ filters: { since, until }, time: { start, end } }: Report): boolean {
  return (
    (since !== null && end !== null && between(end, since) > 0) ||
    (until !== null && start !== null && between(until, start) > 0)
  );
}
