// A failure that does not say why takes its reason from another program's line of the same moment.
import { SECOND } from '../common/time.js';
import type { Failure, TimelineRule } from '../detectors/detector.js';
import { reasonFrom } from '../detectors/signature-rule.js';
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
  return reasonFrom(neighbour, failure, neighbour?.last);
}
