// A failure that does not say why takes its reason from another program's line of the same moment.
import { SECOND } from '../common/time.js';
import { cite, type Failure, type TimelineRule } from '../detectors/detector.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';

const SAME_MOMENT = 5 * SECOND;
/** A disk by the kernel's own name for it, and not by a link. */
const DEVICE = /\/dev\/((?:[sv]|xv)d[a-z]+\d*|(?:nvme|rbd|dm-|loop|md)\d\w*)\b/;

export function withReasonNextDoor(failure: Failure, { id }: TimelineRule, node: NodeTimeline): Failure {
  const { cause, last, error = '' } = failure;
  const saysWhy = cause && !cause.vague && !cause.shows;
  if (saysWhy || !last?.timed) return failure;
  const neighbour = node
    .signalsDuring(id, last.time - SAME_MOMENT, last.time + SAME_MOMENT)
    .findLast(
      ({ signature, first, subject }) =>
        signature.explains?.test(error) && first.timed && (DEVICE.exec(error)?.[1] ?? subject) === subject,
    );
  if (!neighbour) return failure;
  const { fact } = neighbour.last;
  return {
    ...failure,
    cause: neighbour.cause,
    error: fact.error,
    reason: fact.reason,
    values: { ...failure.values, ...fact.captures },
    evidence: [...failure.evidence, cite(neighbour.last, 'the reason', 'reason')],
  };
}
