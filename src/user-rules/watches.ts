// Hands each line that a user's rule matched to that rule's watch over the line's pod or node.
import { append } from '../common/collections.js';
import type { StreamRule, Watch } from '../detectors/detector.js';
import { inWords } from '../detectors/texts.js';
import { type PlacedFailure, place } from '../judge/judged.js';
import type { LogEvent, PodRef } from '../model/event.js';
import { NodeCoverage } from '../timeline/coverage.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import type { PodSummary } from '../timeline/pod-summary.js';
import { isOfKind } from '../timeline/step.js';
import { TrackedPod } from '../timeline/tracked-pod.js';

type Watched = LogEvent<'watched'>;

/** The watches of one node. */
export class Watches {
  private readonly over = new WeakMap<TrackedPod | NodeTimeline, Map<StreamRule, Watch>>();
  /** Lines about pods that no other line has named so far. */
  private readonly unconfirmed = new Map<string, Watched[]>();
  private readonly sequences: readonly StreamRule[];
  readonly coverage: NodeCoverage;

  constructor(
    private readonly node: NodeTimeline,
    private readonly rules: readonly StreamRule[],
  ) {
    this.sequences = rules.filter(({ isSequence }) => isSequence);
    this.coverage = new NodeCoverage(node.runs);
  }

  /** Takes each of the node's events, with the pod that the node found it to be about. */
  note(event: LogEvent, pod: TrackedPod | null): void {
    if (pod && 'pod' in event.fact) this.confirm(event.fact.pod, pod);
    else if (isOfKind(event, 'watched')) this.see(event);
    else if (this.sequences.length > 0) this.coverage.note(event);
  }

  private see(event: Watched): void {
    const { pod, rule } = event.fact;
    if (this.rules.find(({ id }) => id === rule)?.scope === 'node') return this.hand(event, this.node);
    const known = this.node.registry.lookUp(event);
    if (known || (pod.uid === null && pod.name === null)) this.hand(event, known ?? this.node);
    else append(this.unconfirmed, pod.uid ?? nameKey(pod), event);
  }

  /** Another line has shown who these names are. */
  private confirm(ref: PodRef, pod: TrackedPod): void {
    for (const former of pod.absorbed) this.carryOver(former, pod);
    if (this.unconfirmed.size === 0) return;
    for (const key of [ref.uid ?? '', nameKey(ref)]) {
      for (const event of this.unconfirmed.get(key) ?? []) this.hand(event, pod);
      this.unconfirmed.delete(key);
    }
  }

  /** A sequence goes on across the two names that a pod went by. */
  private carryOver(former: TrackedPod, pod: TrackedPod): void {
    const watches = this.over.get(former);
    for (const rule of this.sequences) {
      for (const event of watches?.get(rule)?.held ?? []) this.hand(event, pod);
      watches?.delete(rule);
    }
  }

  /** The pods that only users' rules have seen, made anew for each report. */
  unconfirmedPods(): TrackedPod[] {
    return Array.from(this.unconfirmed.values(), (events) => {
      const pod = new TrackedPod([]);
      for (const event of events) {
        for (const part of ['uid', 'namespace', 'name'] as const) pod.identity[part] ??= event.fact.pod[part];
        if (event.timed) pod.open().see(event.time);
        this.hand(event, pod);
      }
      return pod;
    });
  }

  /** Those of the pods, and then the node's. */
  failures(pods: readonly { tracked: TrackedPod; summary: PodSummary }[]): PlacedFailure[] {
    const ofPods = pods.flatMap(({ tracked, summary }) => {
      // A sequence of events alone is handed no line.
      for (const rule of this.sequences) if (rule.scope === 'pod') this.watchOf(rule, tracked);
      return [...tracked.absorbed, tracked].flatMap((each) => this.check(each, summary));
    });
    return [...ofPods, ...this.check(this.node, null)];
  }

  private check(watched: TrackedPod | NodeTimeline, pod: PodSummary | null): PlacedFailure[] {
    return [...(this.over.get(watched) ?? [])]
      .flatMap(([rule, watch]) => place(rule, watch.check(pod), pod))
      .map((failure) => inWholeSentences(failure, this.node, pod));
  }

  private hand(event: Watched, watched: TrackedPod | NodeTimeline): void {
    const rule = this.rules.find(({ id }) => id === event.fact.rule);
    if (rule) this.watchOf(rule, watched)?.see(event);
  }

  private watchOf(rule: StreamRule, watched: TrackedPod | NodeTimeline): Watch | undefined {
    const watches = this.over.get(watched) ?? new Map<StreamRule, Watch>();
    const pod = watched instanceof TrackedPod ? watched : null;
    const watch = watches.get(rule) ?? rule.watch?.(this.node, this.coverage, pod);
    if (watch) this.over.set(watched, watches.set(rule, watch));
    return watch;
  }
}

/** Built-in texts are written to read on without a value. A user's are not. */
function inWholeSentences(failure: PlacedFailure, node: NodeTimeline, pod: PodSummary | null): PlacedFailure {
  const { summary, detector, first } = failure;
  const { name, namespace, uid } = pod?.identity ?? {};
  const known = { pod: name, namespace, uid, node: node.name, since: first.timed };
  const advice = inWords(detector.advice, known);
  return {
    ...failure,
    summary: inWords(summary, known),
    detector: advice === detector.advice ? detector : { ...detector, advice },
  };
}

function nameKey({ namespace, name }: PodRef): string {
  return [namespace, name].join('/');
}
