// Whether a failure is over. Only a success shows a recovery: silence may as well mean that nobody tries any more.
import { MINUTE, SECOND, type Micros } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import { OPERATIONS } from '../model/operations.js';
import type { Status } from '../model/report.js';
import type { JudgedFailure, PlacedFailure } from './judged.js';

/** The API server takes only one Event in five minutes from a source that keeps repeating itself. */
const EVENT_PAUSE = 6 * MINUTE;
/** After the wait that a line announces, the retry itself may hang for two minutes. */
const RETRY_TAKES = 130 * SECOND;

export function statusOf(failure: JudgedFailure): Status {
  const { proof, course, operation, node, last } = failure;
  if (proof) return 'recovered';
  if (course === 'over' || OPERATIONS[operation].retry === 0) return 'ended';
  if (course === 'holds') return 'ongoing';
  const hasBooted = last.timed && node.after(last.time, ['boot'], ({ first }) => first.timed);
  if (hasBooted || abandonedAt(failure) !== null || endedWithCause(failure)) return 'ended';
  return node.timeSince(last) <= retryPeriodOf(failure) ? 'ongoing' : 'ended';
}

/** When its pod ceased to need the operation. What holds up a deletion can outlive a forced one. */
export function abandonedAt({ pod, operation, last }: JudgedFailure): Micros | null {
  if (!pod) return null;
  const { harm } = OPERATIONS[operation];
  if (harm === 'not-started' || harm === 'not-up') return pod.deletedAt;
  return pod.endedAt !== null && pod.endedAt >= last.time ? pod.endedAt : null;
}

/** How long a failure that goes on can stay silent. */
function retryPeriodOf({ operation, last, pause = 0, backOff }: PlacedFailure): Micros {
  const { retry, hangs = 0 } = OPERATIONS[operation];
  if (last.speaker === 'event') return Math.max(retry, EVENT_PAUSE);
  if (backOff) return backOff.last * SECOND + RETRY_TAKES;
  return Math.max(retry, hangs > 0 && hasHung(last) ? hangs : 2 * pause);
}

export function hasHung({ fact }: LogEvent): boolean {
  return fact.kind === 'signal' && fact.hung;
}

/** The fault of the node that it came from is repaired, and it has not failed since. */
function endedWithCause({ causedBy, last }: JudgedFailure): boolean {
  for (let cause = causedBy; cause; cause = cause.causedBy)
    if (!cause.pod && cause.proof && last.time <= cause.proof.event.time) return true;
  return false;
}
