// The line that shows a failure to be repaired: a later success of its operation, or of something that needs it.
import { SECOND } from '../common/time.js';
import { type Citation, proofAt } from '../detectors/detector.js';
import { OPERATIONS } from '../model/operations.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import type { PodTimeline } from '../timeline/pod-timeline.js';
import type { PlacedFailure, JudgedFailure } from './judged.js';

/** A success of a kind that failures have followed before has to last this long, or two of their pauses. */
const LASTS = 20 * SECOND;

/** Looked up while the pod's timeline is at hand. */
export function proofOnPod(
  pod: PodTimeline,
  { last, operation, subject = '' }: Pick<PlacedFailure, 'last' | 'operation' | 'subject'>,
  about?: 'volume',
): Citation | undefined {
  const success = pod.after(last.time, OPERATIONS[operation].provenBy ?? [], (step) => {
    const { fact } = step;
    if (fact.kind === 'seen-running') {
      // After a restart PLEG repeats its news of what was running all along.
      if ((pod.containers.get(fact.containerId)?.firstSeen ?? 0) < last.time) return false;
      if (pod.isSandbox(fact.containerId) && subject !== '' && !about) return false;
    }
    if (about !== 'volume') return pod.mayConcern(step, subject);
    return !('volume' in fact) || [subject, ''].includes(fact.volume) || subject === '';
  });
  return proofAt(success);
}

export function proofOnNode(node: NodeTimeline, { success, pause = 0 }: PlacedFailure): Citation | undefined {
  if (!success) return undefined;
  return success.isSure || node.timeSince(success.event) >= Math.max(LASTS, 2 * pause)
    ? proofAt(success.event)
    : undefined;
}

/** What works again no longer lacks what it needed. Takes causes after their effects. */
export function proveByEffects(cause: JudgedFailure, effects: readonly JudgedFailure[]): void {
  const { provenBy, retry } = OPERATIONS[cause.operation];
  if (cause.proof || cause.course || cause.pod || retry === 0) return;
  // What has proofs of its own takes none from another part of the node, which may need less of it.
  const witnesses = provenBy ? effects.filter(({ pod }) => pod) : effects;
  const proofs = witnesses.map(({ proof }) => proof);
  if (proofs.some((proof) => !proof)) return;
  cause.proof = proofs.find((proof) => proof && proof.event.time > cause.last.time);
}
