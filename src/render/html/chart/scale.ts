// Places are percentages in SVG attributes: they need no script, and the policy allows no inline style.
import { type Micros, parseTimestamp, SECOND } from '../../../common/time.js';
import type { Timestamp } from '../../../model/report.js';
import { toMicros } from '../../../report/times.js';
import { roundTimes } from '../../view/ticks.js';

/** Keeps a mark at either end of the log clear of the edge. */
const MARGIN = 0.015;

export class Scale {
  private constructor(
    readonly from: Micros,
    readonly to: Micros,
    /** The axis keeps the distance from UTC that the log begins with. */
    readonly offset: Micros,
  ) {}

  /** Null where the log has no times. */
  static over(from: Timestamp | null, to: Timestamp | null): Scale | null {
    const [start, end] = [parseTimestamp(from ?? ''), parseTimestamp(to ?? '')];
    if (!start || !end) return null;
    const last = Math.max(end.utc, start.utc);
    const margin = Math.round(Math.max((last - start.utc) * MARGIN, SECOND / 2));
    return new Scale(start.utc - margin, last + margin, start.offset ?? 0);
  }

  /** A mark for one moment gives its own `width`, in pixels. */
  stretch(from: Timestamp, to = from): { x: string; width: string } {
    const at = (time: Timestamp) =>
      Math.min(Math.max((toMicros(time) - this.from) / (this.to - this.from), 0), 1);
    const left = at(from);
    return { x: percent(left), width: percent(Math.max(at(to) - left, 0)) };
  }
}

/** The marks on the axis, for the page as written and for the script after a zoom. Takes wall-clock times. */
export function ticksBetween(from: Micros, to: Micros, most: number): { x: string; label: string }[] {
  const least = (to - from) / most;
  // A label is to the right of its tick, and needs room there.
  const ticks = roundTimes(from, to - least * 0.7, () => least);
  return ticks.map(({ time, label }) => ({ x: percent((time - from) / (to - from)), label }));
}

function percent(fraction: number): string {
  return `${Math.round(fraction * 1e9) / 1e7}%`;
}
