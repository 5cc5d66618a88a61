// Whether a log can vouch for the absence of a step.
import { wordingOf } from '../events/wordings/index.js';
import type { NodeCoverage } from '../timeline/coverage.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import { POD_EVENTS_NEED_VERBOSITY } from './pod-events.js';
import type { Witness } from './progress.js';
import { recordsOf } from './records.js';
import type { SequenceStep } from './rule.js';

export function witnessOf({ runs }: NodeTimeline, { ofAll, ofKubelet }: NodeCoverage): Witness {
  // Only the kubelet's lines have a verbosity.
  const coverageOf = (step: SequenceStep) => (step.verbosity > 0 ? ofKubelet : ofAll);
  return {
    reaches: (step, time) => coverageOf(step).reaches(time),
    wouldShow(step, from, to) {
      if (coverageOf(step).hasGap(from, to)) return false;
      const run = runs.at(from);
      return step.verbosity === 0 || (run === runs.at(to) && (run?.verbosity ?? 0) >= step.verbosity);
    },
  };
}

/** The `--v` that shows a step's line. A fragment tells it only if it begins a message that klf knows. */
export function verbosityOf(wants: SequenceStep['wants']): number {
  if (typeof wants === 'string') return POD_EVENTS_NEED_VERBOSITY;
  const ofFragment = (fragment: string) => {
    const [record] = recordsOf(fragment.replace(/^"/, ''), true);
    return (record && wordingOf(record)?.v) ?? 0;
  };
  return Math.max(0, ...wants.fragments.map(ofFragment));
}
