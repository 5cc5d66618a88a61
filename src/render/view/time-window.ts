// The stretch of time that lanes cover, in the TUI, on the page and in the page's script.
import { clamp } from '../../common/clamp.js';
import { dateOf, DAY, HOUR, type Micros, MILLISECOND, MINUTE, SECOND } from '../../common/time.js';
import type { Timestamp } from '../../model/report.js';
import { clock, monthAndDay, preciseClock, toMicros } from '../../report/times.js';

export interface TimeWindow {
  from: Micros;
  to: Micros;
}

const SHORTEST = 2 * SECOND;
/** In letters: a tick, and the space after its label. */
const TICK_ROOM = 3;
const STEPS = [
  ...[10, 20, 50, 100, 200, 500].map((count) => count * MILLISECOND),
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];

export function windowBetween(first: Timestamp | null, last: Timestamp | null): TimeWindow {
  const from = toMicros(first ?? '');
  return { from, to: Math.max(toMicros(last ?? ''), from + SHORTEST) };
}

export function lengthOf({ from, to }: TimeWindow): Micros {
  return to - from;
}

/** How far across a time is: from 0 to 1 while it is in sight. */
export function shareOf(time: Micros, window: TimeWindow): number {
  return (time - window.from) / lengthOf(window);
}

/** `anchor` keeps its place if it is in sight, and otherwise the middle does. */
export function zoomed(window: TimeWindow, factor: number, anchor = NaN, shortest = SHORTEST): TimeWindow {
  const length = Math.max(lengthOf(window) / factor, shortest);
  const pivot = anchor >= window.from && anchor <= window.to ? shareOf(anchor, window) : 0.5;
  const from = window.from + (lengthOf(window) - length) * pivot;
  return { from, to: from + length };
}

export function panned({ from, to }: TimeWindow, share: number): TimeWindow {
  return { from: from + (to - from) * share, to: to + (to - from) * share };
}

/** Moves a window to lie inside the whole. Null if it is no shorter. */
export function within(window: TimeWindow, whole: TimeWindow): TimeWindow | null {
  const from = clamp(window.from, whole.from, whole.to - lengthOf(window));
  return lengthOf(window) < lengthOf(whole) ? { from, to: from + lengthOf(window) } : null;
}

/** Round times, at `offset` from UTC, for an axis that is so many letters wide. A label is to the right of its tick. */
export function ticksIn(
  window: TimeWindow,
  offset: Micros,
  letters: number,
): { share: number; label: string }[] {
  const roomFor = (step: Micros) => (lengthOf(window) / letters) * (labelOf(step, step).length + TICK_ROOM);
  const step = STEPS.find((each) => each >= roomFor(each)) ?? Math.ceil(roomFor(DAY) / DAY) * DAY;
  const ticks = [];
  for (let time = Math.ceil((window.from + offset) / step) * step; time <= window.to + offset; time += step)
    ticks.push({ share: shareOf(time - offset, window), label: labelOf(time, step) });
  return ticks.filter(({ share, label }) => share * letters + label.length < letters);
}

function labelOf(time: Micros, step: Micros): string {
  const stamp = dateOf(time).toISOString();
  if (time % DAY === 0) return monthAndDay(stamp);
  if (step < SECOND) return preciseClock(stamp);
  return step < MINUTE ? clock(stamp) : clock(stamp).slice(0, 5);
}
