// The parts of a user's rule, already checked.
import type { Micros } from '../common/time.js';
import type { StreamRule } from '../detectors/detector.js';
import type { PodEventName } from './pod-events.js';

/** What all kinds of rule have. */
export type UserRule = Omit<StreamRule, 'filters'> & { summary: string };

/** Literal fragments. `all` or `any` has at least one. */
export interface Match {
  all: string[];
  any: string[];
  none: string[];
}

export interface SequenceStep {
  wants: Match | PodEventName;
  isAbsence: boolean;
  /** From the step before. An absence always has a finite one. */
  within: Micros;
  /** The `--v` that shows its line. */
  verbosity: number;
}

export function matches({ all, any, none }: Match, text: string): boolean {
  const holds = (fragment: string) => text.includes(fragment);
  return all.every(holds) && (any.length === 0 || any.some(holds)) && !none.some(holds);
}
