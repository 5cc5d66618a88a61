// How far one pod or node has got through a sequence. It holds one attempt for each step, however long the log.
import type { Micros } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import type { NodeCoverage } from '../timeline/coverage.js';
import type { Sighting } from './pod-events.js';
import type { SequenceStep } from './rule.js';

export interface Hit extends Sighting {
  step: number;
}

interface Attempt {
  /** For each step so far its line, and for an absence the line before it. */
  lines: readonly LogEvent[];
  since: Micros;
}

/** Completions with no long pause between them. */
export interface Streak {
  first: Attempt;
  last: Attempt;
  count: number;
  /** The line that a closing `not` had missed, where it came after all. */
  late?: LogEvent;
}

/** What the log can say about a line that is missing between two times. */
export type Witness = Pick<NodeCoverage, 'reaches' | 'wouldShow'>;

export class Progress {
  constructor(
    private readonly steps: readonly SequenceStep[],
    private readonly witness: Witness,
    private readonly longestPause: Micros,
    /** By the step that each waits for. */
    private readonly waiting: (Attempt | undefined)[] = [],
    readonly streaks: Streak[] = [],
  ) {}

  get awaitsDeadline(): boolean {
    return this.steps.some(({ isAbsence }, index) => isAbsence && this.waiting[index]);
  }

  copy(): Progress {
    return new Progress(this.steps, this.witness, this.longestPause, [...this.waiting], [...this.streaks]);
  }

  /** Takes hits in the order of the log. */
  take({ step: index, event, onlyExcuses }: Hit): void {
    this.expire(event.time);
    const step = this.steps[index];
    const attempt = index === 0 ? { lines: [], since: event.time } : this.waiting[index];
    if (step?.isAbsence) {
      this.waiting[index] = undefined;
      const streak = this.streaks.at(-1);
      if (streak && !streak.late && !onlyExcuses && index === this.steps.length - 1)
        this.streaks.splice(-1, 1, { ...streak, late: event });
    } else if (step && attempt && !onlyExcuses) {
      this.waiting[index] = undefined;
      if (event.time - attempt.since <= step.within)
        this.advance(index + 1, { lines: [...attempt.lines, event], since: event.time });
    }
  }

  /** Settles each absence whose time was up before `now`. */
  expire(now: Micros): void {
    const { witness } = this;
    for (const [index, step] of this.steps.entries()) {
      const attempt = this.waiting[index];
      if (!step.isAbsence || !attempt) continue;
      const [deadline, before] = [attempt.since + step.within, attempt.lines.at(-1)];
      if (deadline >= now || (now === Infinity && !witness.reaches(step.verbosity, deadline))) continue;
      this.waiting[index] = undefined;
      if (!before?.timed || !witness.reaches(step.verbosity, deadline)) continue;
      if (witness.wouldShow(step.verbosity, attempt.since, deadline))
        this.advance(index + 1, { lines: [...attempt.lines, before], since: deadline });
    }
  }

  private advance(index: number, attempt: Attempt): void {
    const [step, earlier] = [this.steps[index], this.waiting[index]];
    if (!step) return this.complete(attempt);
    // The latest attempt has the most time left for a line, and the earliest has waited longest for none.
    const keepsEarlier =
      step.isAbsence && earlier && this.witness.wouldShow(step.verbosity, earlier.since, attempt.since);
    if (!keepsEarlier) this.waiting[index] = attempt;
  }

  private complete(attempt: Attempt): void {
    const streak = this.streaks.at(-1);
    if (streak && attempt.since - streak.last.since <= this.longestPause)
      this.streaks.splice(-1, 1, { first: streak.first, last: attempt, count: streak.count + 1 });
    else this.streaks.push({ first: attempt, last: attempt, count: 1 });
  }
}
