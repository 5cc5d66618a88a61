import type { Step } from '../../timeline/step.js';
import type { Context } from './context.js';

/** As much of a step as a story tells. */
export interface StepPart extends Pick<Step, 'fact' | 'first' | 'last' | 'sites'> {
  whole: Step;
}

/** The repeats of a step that lie in the report's window. What is only `restated` happened at its first line. */
export function partInWindow(whole: Step, restated: boolean, context: Context): StepPart | null {
  const { fact, first, last, sites, occurrences } = whole;
  const entire = { whole, fact, first, last, sites };
  if (!context.window) return entire;
  if (restated || !occurrences) return first.timed && context.isInWindow(first.time) ? entire : null;

  const inside = occurrences.filter(({ time }) => context.isInWindow(time)).sort((a, b) => a.time - b.time);
  const [earliest, latest] = [inside[0], inside.at(-1)];
  if (!earliest || !latest) return null;
  const start = { ...first, ...earliest };
  const end = latest === earliest ? start : { ...last, ...latest };
  const counts = inside.map(({ site, repeats, time }) => ({ site, count: repeats, latest: time }));
  return { ...entire, first: start, last: end, sites: counts };
}
