// The parts of a user's rule, already checked.
import type { Micros } from '../common/time.js';
import type { StreamRule } from '../detectors/detector.js';
import type { PodEventName } from './pod-events.js';

/** What all kinds of rule have. */
export type UserRule = Omit<StreamRule, 'filters'> & { summary: string };

export interface Match {
  matches: (message: string) => boolean;
  /** Those that a matching line can hold. */
  fragments: string[];
}

export interface SequenceStep {
  wants: Match | PodEventName;
  isAbsence: boolean;
  /** From the step before. An absence always has a finite one. */
  within: Micros;
  /** The `--v` that shows its line. */
  verbosity: number;
}
