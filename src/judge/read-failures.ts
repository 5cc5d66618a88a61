// Runs the rules. Nothing here changes a timeline, so it can run at any time.

import { groupBy } from '../common/collections.js';
import { SpanIndex } from '../common/spans.js';
import type { TimelineRule } from '../detectors/detector.js';
import { ECHO } from '../detectors/episodes.js';
import { runRule } from '../detectors/run-rule.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import { type PodSummary, summarise } from '../timeline/pod-summary.js';
import { extentOf, type Signal } from '../timeline/step.js';
import type { TrackedPod } from '../timeline/tracked-pod.js';
import { citeProof, type PlacedFailure, place } from './judged.js';
import { proofOnPod } from './proof.js';
import { type StrayErrors, strayErrorsIn } from './stray-errors.js';
import { operationOf } from './unknown-failures.js';

/** What stays of a pod once its rules have read it. */
export interface ReadPod {
  tracked: TrackedPod;
  summary: PodSummary;
  failures: readonly PlacedFailure[];
  strays: readonly StrayErrors[];
}

export function readPod(tracked: TrackedPod, node: NodeTimeline, rules: readonly TimelineRule[]): ReadPod {
  const pod = tracked.read();
  const summary = summarise(pod, tracked.mirrorUids);
  const predecessor = () => tracked.predecessor?.summarise();
  const failures: PlacedFailure[] = [];
  for (const rule of rules) {
    if (rule.scope !== 'pod') continue;
    const context = { node, pod, signals: pod.signals(rule.id), pods: [], predecessor };
    for (const failure of place(rule, runRule(rule, context), summary)) {
      failure.proof ??= failure.course === 'over' ? undefined : proofOnPod(pod, failure, rule.about);
      citeProof(failure);
      failures.push(failure);
    }
  }
  const strays = strayErrorsIn(pod.allSignals, failures, summary);
  for (const stray of strays)
    stray.proof = proofOnPod(pod, { last: stray.last, operation: operationOf(stray) });
  return { tracked, summary, failures, strays };
}

/** The node's own failures, and those of pods that no line names. */
export function readNode(
  node: NodeTimeline,
  read: readonly ReadPod[],
  rules: readonly TimelineRule[],
): PlacedFailure[] {
  const byRule = groupBy(
    read.flatMap(({ failures }) => failures),
    ({ detector }) => detector,
  );
  const pods = read.map(({ summary }) => summary);
  return rules.flatMap((rule) => {
    const signals = withoutEchoes(node.signals(rule.id), byRule.get(rule));
    return place(rule, runRule(rule, { node, pod: null, signals, pods, predecessor: () => undefined }), null);
  });
}

/** A line that names no pod usually echoes one that does, and is only news at another time. */
function withoutEchoes(
  signals: readonly Signal[],
  ofPods: readonly PlacedFailure[] | undefined,
): readonly Signal[] {
  if (!ofPods) return signals;
  const index = new SpanIndex(ofPods, extentOf);
  return signals.filter(
    (signal) =>
      signal.first.timed &&
      !index
        .during(signal.first.time - ECHO, signal.last.time + ECHO)
        .some((found) => mayEcho(signal, found)),
  );
}

/** The runtime spells an image's name out in full. */
function mayEcho({ fact }: Signal, { values }: PlacedFailure): boolean {
  const [ofLine, ofPod] = [fact.captures.image, values?.image].map((image) =>
    image?.replace(/@.*/, '').replace(/^docker\.io\/(?:library\/)?/, ''),
  );
  return !ofLine || !ofPod || ofLine.includes(ofPod);
}
