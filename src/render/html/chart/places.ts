// Places are percentages in SVG attributes: they need no script, and the policy allows no inline style.
import { clamp } from '../../../common/clamp.js';
import type { Micros } from '../../../common/time.js';
import type { Timestamp } from '../../../model/report.js';
import { toMicros } from '../../../report/times.js';
import { type Content, h } from '../../markup.js';
import { TimeWindow } from '../../view/time-window.js';

/** Keeps a mark at either end clear of the edge. */
const MARGINS = 1.03;

export function windowAround(first: Timestamp, last: Timestamp): TimeWindow {
  return TimeWindow.between(first, last).zoomed(1 / MARGINS);
}

/** A mark for one moment gives its own `width`, in pixels. */
export function stretch(
  window: TimeWindow,
  from: Timestamp | Micros,
  to = from,
): { x: string; width: string } {
  const at = (time: typeof from) =>
    clamp(window.shareOf(typeof time === 'string' ? toMicros(time) : time), 0, 1);
  return { x: percent(at(from)), width: percent(Math.max(at(to) - at(from), 0)) };
}

/** For the page as written, and for the script after a zoom. */
export function ticks(window: TimeWindow, letters: number): Content {
  return window
    .ticks(letters)
    .map(({ share, label }) => [
      h(['rect', { x: percent(share), width: 1 }]),
      h(['text', { x: percent(share), dx: 5, y: 16 }], label),
    ]);
}

export function percent(share: number): string {
  return `${Math.round(share * 1e9) / 1e7}%`;
}
