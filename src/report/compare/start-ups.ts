// The workloads whose pods take clearly more, or less, time to start.
import { groupBy, maxBy } from '../../common/collections.js';
import type { Durations, Pod, Report } from '../../model/report.js';
import { isErrorOrWarning } from '../alarms.js';
import { workloadOf } from '../fingerprint.js';

const STAGES = ['volumes', 'sandbox', 'pull', 'start'] as const;
const LEAST_RATIO = 1.5;
/** In seconds, between the slowest pod of one side and the fastest of the other. */
const LEAST_GAP = 2;
/** One pod shows nothing of the usual spread. */
const LEAST_GAP_FOR_ONE = 10;

export type StartUp = NonNullable<ReturnType<typeof compareWorkload>>;

/** The largest slow-down first. */
export function compareStartUps(a: Report, b: Report): StartUp[] {
  const ofA = startedPods(a);
  const moveOf = (each: StartUp) => each.b.medianSeconds - each.a.medianSeconds;
  return [...startedPods(b)]
    .flatMap(([workload, pods]) => compareWorkload(workload, ofA.get(workload) ?? [], pods) ?? [])
    .sort((x, y) => moveOf(y) - moveOf(x));
}

function compareWorkload(workload: string, a: Pod[], b: Pod[]) {
  const [before, after] = [secondsOf(a, 'startup'), secondsOf(b, 'startup')];
  const move = median(after) - median(before);
  const [fast, slow] = move > 0 ? [before, after] : [after, before];
  const gap = (slow[0] ?? NaN) - (fast.at(-1) ?? NaN);
  const least = Math.min(a.length, b.length) > 1 ? LEAST_GAP : LEAST_GAP_FOR_ONE;
  if (!(gap >= least && median(slow) >= LEAST_RATIO * median(fast))) return null;
  const shareOf = (stage: keyof Durations) =>
    (median(secondsOf(b, stage)) - median(secondsOf(a, stage))) / move;
  const largest = maxBy(STAGES, (stage) => shareOf(stage) || 0);
  return {
    workload,
    a: { pods: a.length, medianSeconds: median(before) },
    b: { pods: b.length, medianSeconds: median(after) },
    /** The stage that accounts for most of the move, where both logs time it. */
    stage: largest && shareOf(largest) > 0.5 ? largest : null,
  };
}

/** A pod with an error or a warning is told among the faults, and its time is that of its retries. */
function startedPods({ pods, findings }: Report): Map<string, Pod[]> {
  const alarms = new Set(findings.filter(isErrorOrWarning).map(({ id }) => id));
  const started = pods.filter(({ name, durations }) => name && durations.startup !== null);
  const sound = started.filter((pod) => !pod.findings.some((id) => alarms.has(id)));
  return groupBy(sound, (pod) => workloadOf(pod, pod.node));
}

function secondsOf(pods: readonly Pod[], stage: keyof Durations): number[] {
  return pods.flatMap(({ durations }) => durations[stage] ?? []).sort((x, y) => x - y);
}

/** NaN for an empty list, which then fails every comparison. */
function median(sorted: readonly number[]): number {
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}
