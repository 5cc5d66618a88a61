// How much a failure matters: its impact against its allowance, and then what it led to.
import { groupBy } from '../common/collections.js';
import { chainsOf } from '../common/spans.js';
import { MINUTE, SECOND, type Micros } from '../common/time.js';
import { isStreamRule } from '../detectors/detector.js';
import { OPERATIONS, ALLOWANCES } from '../model/operations.js';
import type { Severity } from '../model/report.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import { beginningBetween, extentOf, type Step } from '../timeline/step.js';
import { isUnmeasured } from './impact.js';
import type { JudgedFailure } from './judged.js';
import { abandonedAt } from './status.js';

const ORDER: readonly Severity[] = ['info', 'warning', 'error'];
/** What a start or a stop sets off begins within this. */
const SETS_OFF_WITHIN = MINUTE;
/** A kubelet that fails to start is gone before this. */
const SHORTEST_RUN = 10 * SECOND;
/** So many failures, and then silence, are no more than a retry. */
const HICCUPS = 2;
/** One fault that strikes this many pods in turn is measured as a whole. */
const MANY_PODS = 3;

export function worstOf(...severities: (Severity | undefined)[]): Severity {
  return ORDER.findLast((severity) => severities.includes(severity)) ?? 'info';
}

/** Takes the failures of one node, each effect before its cause. */
export function setSeverities(failures: readonly JudgedFailure[]): void {
  const spreading = new Set(spreadingFaults(failures));
  for (const failure of failures) {
    const floor = failure.floor ?? failure.detector.floor ?? OPERATIONS[failure.operation].floor;
    const own = worstOf(severityOf(failure), floor, spreading.has(failure) ? 'warning' : undefined);
    failure.severity = worstOf(failure.severity, own);
    const { causedBy: cause, severity, impact } = failure;
    if (!cause) continue;
    // A cause that is over does not answer for what still goes on.
    const isShared = severity !== 'error' || cause.status === 'ongoing' || impact?.kind === 'work-lost';
    cause.severity = worstOf(cause.severity, isShared ? severity : 'warning');
  }
}

function severityOf(failure: JudgedFailure): Severity {
  const { impact, status, isMoot, confidence, detector } = failure;
  if (!impact) {
    const isShown = !isMoot && status === 'ongoing' && !isStreamRule(detector) && isUnmeasured(failure);
    return isShown ? 'warning' : 'info';
  }
  if (impact.kind === 'work-lost') return 'error';
  const isFew = hasFewTries(failure);
  const hasOutlasted = !isFew && impact.length >= allowanceOf(failure);
  const isHarming = impact.open && impact.kind !== 'at-risk' && confidence !== 'possible';
  if (hasOutlasted) return isHarming ? 'error' : 'warning';
  if (impact.basis === 'unmeasured' && isShownByCutting(failure, isFew)) return 'warning';
  if (isFew || failure.isRoutine) return 'info';
  if (!impact.open) return wasNeverRepaired(failure) ? 'warning' : 'info';
  // A node that has just started is still waiting for all of its parts.
  const isComingUp = !failure.pod && impact.length < ownAllowanceOf(failure) && occasionOf(failure) > 0;
  return isComingUp ? 'info' : 'warning';
}

/** A cutting is taken to show a fault, unless its own lines say that this was a first try or two. */
function isShownByCutting(
  { status, backOff, first, count = 1, isRoutine }: JudgedFailure,
  isFew: boolean,
): boolean {
  if (status === 'ongoing') return !(isFew && backOff);
  return !isFew && !isRoutine && (count > HICCUPS || !first.timed || first.speaker === 'event');
}

/** In each of its stretches. What has no allowance must not be failing still, and what holds is tried only once. */
function hasFewTries(failure: JudgedFailure): boolean {
  const { count = 1, operation, isRoutine, course, stretches, impact } = failure;
  if (isRoutine === false || (impact?.open && ownAllowanceOf(failure) === 0)) return false;
  if (course === 'holds' && (impact?.length ?? 0) >= ALLOWANCES.handover) return false;
  return count / (stretches?.length ?? 1) <= (OPERATIONS[operation].usualTries ?? 0);
}

function ownAllowanceOf({ allowance, operation }: JudgedFailure): Micros {
  return ALLOWANCES[allowance ?? OPERATIONS[operation].allowance];
}

/** An allowance excuses a delay, and not a pod that was deleted while it still could not start. */
function wasNeverRepaired(failure: JudgedFailure): boolean {
  const { proof, impact, first, last } = failure;
  if (proof || (impact?.kind !== 'not-started' && impact?.kind !== 'not-up')) return false;
  const deleted = abandonedAt(failure) ?? Infinity;
  return deleted > first.time && deleted - last.time <= ALLOWANCES.turn;
}

function allowanceOf(failure: JudgedFailure): Micros {
  const { operation, status, pod, causedBy } = failure;
  const own = ownAllowanceOf(failure);
  // No start-up excuses a kubelet that is still down, or a machine at risk.
  if (own === 0 && (status === 'ongoing' || OPERATIONS[operation].harm === 'at-risk')) return 0;
  // A pod that waits for its node may wait as long as the node may take.
  if (pod) return Math.max(own, causedBy && !causedBy.pod ? occasionOf(causedBy) : 0);
  return Math.max(own, occasionOf(failure));
}

/** The allowance of what the node was doing when the failure began. */
function occasionOf(failure: JudgedFailure): Micros {
  const { node, first } = failure;
  if (!first.timed) return 0;
  if (isJoining(node, first.time)) return ALLOWANCES.warmUp;
  const stops = [node.all('kubelet-stopping'), node.all('runtime-stopping')];
  const isJustBefore = (steps: readonly Step[]) =>
    beginningBetween(steps, first.time - SETS_OFF_WITHIN, first.time).length > 0;
  return stops.some(isJustBefore) || node.runs.startedWithin(SETS_OFF_WITHIN, first.time)
    ? ALLOWANCES.turn
    : 0;
}

/** The log shows the node coming up, and no kubelet has settled in since its boot. */
function isJoining(node: NodeTimeline, time: Micros): boolean {
  const boot = node.all('boot').findLast((step) => step.first.timed && step.time <= time)?.time;
  if (boot !== undefined && time - boot < ALLOWANCES.warmUp) return true;
  const since = node.runs.beginningBetween(boot ?? -Infinity, time);
  const hasSettled = since.some(
    ({ from, to, startSeen }) => Math.min(to, time) - from > (startSeen ? ALLOWANCES.warmUp : SHORTEST_RUN),
  );
  return !hasSettled && since.some(({ startSeen }) => startSeen);
}

/** Each pod soon gets past it or goes, but the fault stays, and finds the next. */
function spreadingFaults(failures: readonly JudgedFailure[]): JudgedFailure[] {
  const ofPods = failures.filter(
    (each) =>
      each.pod && each.impact && each.reason && each.first.timed && !each.isRoutine && !hasFewTries(each),
  );
  return [...groupBy(ofPods, ({ detector, reason }) => `${detector.id} ${reason ?? ''}`).values()]
    .flatMap((same) => chainsOf(same, extentOf, ALLOWANCES.handover))
    .filter(({ items, from, to }) => items.length >= MANY_PODS && to - from >= ALLOWANCES.warmUp)
    .flatMap(({ items }) => items);
}
