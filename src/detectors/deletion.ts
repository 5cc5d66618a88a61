import { SECOND } from '../common/time.js';
import { cite, type Failure, type RuleContext } from './detector.js';
import type { Episode } from './episodes.js';

/** The deletion can reach the log a moment after the failure it caused. */
const RACE = 2 * SECOND;
/** PLEG lists the runtime once a second, and a listing takes time too. */
export const PLEG_LAG = 3 * SECOND;

/** A step that fails because its pod is being deleted has done no harm, if the pod then goes. */
export function racedDeletion(
  { first, summary, evidence }: Episode,
  { pod }: RuleContext,
): Partial<Failure> | undefined {
  const deletion = pod?.deletion;
  if (!deletion || deletion.time > first.time + RACE) return undefined;
  return {
    summary: `${summary}; it raced the pod's deletion`,
    variant: 'raced-deletion',
    isMoot: true,
    course: 'over',
    floor: pod.end ? undefined : 'warning',
    evidence: [cite(deletion.first, 'deletion arrives'), ...evidence],
  };
}
