// The stretch of time that lanes cover, in the TUI, on the page and in the page's script.
import { clamp } from '../../common/clamp.js';
import {
  DAY,
  formatTimestamp,
  HOUR,
  type Micros,
  MINUTE,
  parseTimestamp,
  SECOND,
} from '../../common/time.js';
import type { Timestamp } from '../../model/report.js';
import { clock, monthAndDay, preciseClock, toMicros } from '../../report/times.js';

const SHORTEST = 2 * SECOND;
/** In letters: a tick, and the space after its label. */
const TICK_ROOM = 3;
const STEPS = [
  ...[100, 50, 20, 10, 5, 2].map((parts) => SECOND / parts),
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];

export class TimeWindow {
  /** Its times are told at one `offset` from UTC, even across a change of the clocks. */
  constructor(
    readonly from: Micros,
    readonly length: Micros,
    readonly offset: Micros | null = null,
  ) {}

  static between(first: Timestamp | null, last: Timestamp | null): TimeWindow {
    const { utc = 0, offset } = parseTimestamp(first ?? '') ?? {};
    return new TimeWindow(utc, Math.max(toMicros(last ?? '') - utc, SHORTEST), offset);
  }

  /** How far across a time is: from 0 to 1 while it is in sight. */
  shareOf(time: Micros): number {
    return (time - this.from) / this.length;
  }

  timeAt(share: number): Micros {
    return this.from + this.length * share;
  }

  /** `anchor` keeps its place if it is in sight, and otherwise the middle does. */
  zoomed(factor: number, anchor = NaN, shortest = SHORTEST): TimeWindow {
    const [length, share] = [Math.max(this.length / factor, shortest), this.shareOf(anchor)];
    const pivot = share >= 0 && share <= 1 ? share : 0.5;
    return new TimeWindow(this.timeAt(pivot) - length * pivot, length, this.offset);
  }

  panned(share: number): TimeWindow {
    return new TimeWindow(this.timeAt(share), this.length, this.offset);
  }

  /** Moved to lie inside the whole. Null if it is no shorter. */
  within(whole: TimeWindow): TimeWindow | null {
    const from = clamp(this.from, whole.from, whole.timeAt(1) - this.length);
    return this.length < whole.length ? new TimeWindow(from, this.length, whole.offset) : null;
  }

  /** Round times for an axis that is so many letters wide. A label is to the right of its tick. */
  ticks(letters: number): { share: number; label: string }[] {
    const roomFor = (step: Micros) => (this.length / letters) * (labelOf(step, step).length + TICK_ROOM);
    const step = STEPS.find((each) => each >= roomFor(each)) ?? Math.ceil(roomFor(DAY) / DAY) * DAY;
    const offset = this.offset ?? 0;
    const ticks = [];
    for (
      let wall = Math.ceil((this.from + offset) / step) * step;
      wall - offset <= this.timeAt(1);
      wall += step
    )
      ticks.push({ share: this.shareOf(wall - offset), label: labelOf(wall, step) });
    return ticks.filter(({ share, label }) => share * letters + label.length < letters);
  }
}

function labelOf(wall: Micros, step: Micros): string {
  const stamp = formatTimestamp(wall, null);
  if (wall % DAY === 0) return monthAndDay(stamp);
  if (step < SECOND) return preciseClock(stamp);
  return step < MINUTE ? clock(stamp) : clock(stamp).slice(0, 5);
}
