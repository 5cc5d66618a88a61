// Rules compare times, so where a machine's clock was set back, its events' times run on. Reports undo that.
import { lengthOf, type Micros, type SetBack, SMALLEST_STEP } from '../common/time.js';
import type { LogEvent } from '../model/event.js';

/** Follows one source through its machine's steps. A time that the clock showed twice goes by the lines before it. */
export class SteadyTime {
  private passed = 0;
  private added = 0;
  private previous = -Infinity;

  place(event: LogEvent, steps: readonly SetBack[]): LogEvent {
    if (steps.length === 0) this.previous = event.timed ? event.time : this.previous;
    else if (event.timed) this.moveTo(event.time, steps);
    return event.timed ? later(event, this.added) : event;
  }

  private moveTo(time: Micros, steps: readonly SetBack[]): void {
    let wentBack = this.previous - time >= SMALLEST_STEP;
    this.previous = time;
    for (let step = steps[this.passed - 1]; step && time < step.to; step = steps[this.passed - 1]) {
      this.added -= lengthOf(step);
      this.passed--;
    }
    for (let step = steps[this.passed]; step && time >= step.to; step = steps[this.passed]) {
      const isPast = time > step.from || (time > step.lastBefore && time - step.to < step.from - time);
      if (!isPast && !wentBack) return;
      wentBack = false;
      this.added += lengthOf(step);
      this.passed++;
    }
  }
}

export function later(event: LogEvent, by: Micros): LogEvent {
  const { time, happenedAt } = event;
  return by === 0
    ? event
    : { ...event, time: time + by, happenedAt: happenedAt === null ? null : happenedAt + by };
}
