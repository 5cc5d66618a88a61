// A failure on its way to being a finding.
import { append } from '../common/collections.js';
import { type Span, SpanIndex } from '../common/spans.js';
import type { Micros } from '../common/time.js';
import type { Failure, Detector, Citation } from '../detectors/detector.js';
import type { LogEvent } from '../model/event.js';
import type { Operation } from '../model/operations.js';
import type { Impact, Status, Severity } from '../model/report.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import type { PodSummary } from '../timeline/pod-summary.js';

/** A failure with its rule and its pod. A finished pod keeps these, and lets its timeline go. */
export interface PlacedFailure extends Failure {
  detector: Detector;
  pod: PodSummary | null;
  first: LogEvent;
  last: LogEvent;
  operation: Operation;
}

export interface MeasuredImpact extends Span, Pick<Impact, 'kind' | 'open' | 'basis'> {
  length: Micros;
}

/** All that a finding says, before it is put into words and redacted. */
export interface JudgedFailure extends PlacedFailure {
  id: string;
  node: NodeTimeline;
  causedBy: JudgedFailure | null;
  status: Status;
  impact: MeasuredImpact | null;
  severity: Severity;
}

/** There is no finding without evidence. */
export function place(
  detector: Detector,
  failures: readonly Failure[],
  pod: PodSummary | null,
): PlacedFailure[] {
  return failures.flatMap((failure) => {
    const evidence = inOrder(failure.evidence);
    const first = failure.first ?? evidence[0]?.event;
    const last = failure.last ?? evidence.at(-1)?.event;
    const { operation = detector.operation } = failure;
    return first && last ? { ...failure, detector, pod, evidence, first, last, operation } : [];
  });
}

/** Adds its proof to its evidence, unless that has been done. */
export function citeProof(failure: PlacedFailure): void {
  const { proof, evidence } = failure;
  if (proof && !evidence.includes(proof)) failure.evidence = inOrder([...evidence, proof]);
}

/** Each line once. */
function inOrder(evidence: readonly Citation[]): Citation[] {
  const texts = evidence.map(({ event }) => event.text);
  return evidence
    .filter((_, index) => texts.indexOf(texts[index] ?? '') === index)
    .sort((a, b) => a.event.time - b.event.time)
    .slice(); // Kept for every finding, and a copy drops the spare room of a filtered array.
}

/** Failures by a key, such as their rule, and then by time. */
export function indexed<Item extends PlacedFailure, Key>(
  failures: readonly Item[],
  keysOf: (failure: Item) => Key[],
  spanOf: (failure: Item) => Span,
): Map<Key, SpanIndex<Item>> {
  const groups = new Map<Key, Item[]>();
  for (const failure of failures) for (const key of keysOf(failure)) append(groups, key, failure);
  return new Map(Array.from(groups, ([key, same]) => [key, new SpanIndex(same, spanOf)]));
}

export function isUnknown({ detector }: PlacedFailure): boolean {
  return detector.id === 'unknown-node-error' || detector.id === 'unknown-pod-error';
}

/** When its operation began to fail, which can be before its first line. */
export function onsetOf({ stretches, first }: PlacedFailure): Micros {
  return stretches?.[0]?.from ?? first.happenedAt ?? first.time;
}
