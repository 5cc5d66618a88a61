import { NONE } from '../common/collections.js';
import type { Micros } from '../common/time.js';
import type { Shelf } from '../storage/shelf.js';
import type { LogEvent } from '../model/event.js';
import type { NodeAnalysis } from '../report/build/analysis.js';
import { NodeTimeline } from '../timeline/node-timeline.js';
import type { TrackedPod } from '../timeline/tracked-pod.js';
import { Watches } from '../user-rules/watches.js';
import { LastLines } from './last-lines.js';
import type { Label } from './machines/labels.js';
import { PodArchiver } from './pod-archiver.js';
import type { Rulebook } from './rulebook.js';
import { judge } from '../judge/judge.js';

/** The incremental core, for one machine: push its events, and take a snapshot whenever one is wanted. */
export class Engine {
  private readonly node: NodeTimeline;
  private readonly archiver: PodArchiver;
  private readonly watches: Watches;
  private readonly lastLines = new LastLines();
  private hasEnded = false;
  private lastSnapshot: NodeAnalysis | undefined;

  /** Past `mostPods`, the oldest finished ones are forgotten, unless the verdict rests on them. */
  constructor(
    private readonly book: Rulebook,
    shelf: Shelf,
    mostPods: number,
    listsRepeats = false,
  ) {
    this.node = new NodeTimeline(book.signatures);
    this.node.listsRepeats = listsRepeats;
    this.watches = new Watches(this.node, book.streamRules);
    this.archiver = new PodArchiver(book.rules, shelf, mostPods, () => podsInVerdict(this.snapshot()));
  }

  /** A machine may be renamed while its log is followed. */
  call({ name, aliases }: Label): void {
    Object.assign(this.node, { name, aliases });
  }

  /** A `tick` event advances the log's clock. */
  readonly push = (event: LogEvent): void => {
    const pod = this.node.push(event);
    if (this.book.streamRules.length > 0) this.watches.note(event, pod);
    if (event.fact.kind !== 'tick') return;
    this.archiver.sweep(this.node);
    if (event.timed) this.lastLines.note(event);
  };

  /** No event will follow, so the next snapshot is the last. */
  end(): void {
    this.hasEnded = true;
    this.node.registry.end();
  }

  /** For a followed log, `now` by any steady clock. True if a snapshot could differ for it. */
  passTime(now: Micros): boolean {
    return this.watches.coverage.passTime(now);
  }

  /** Changes nothing, so a snapshot taken midway has no effect on a later one. */
  snapshot(): NodeAnalysis {
    if (this.lastSnapshot) return this.lastSnapshot;
    const { node, watches, book } = this;
    const pods = [...node.registry.pods, ...watches.unconfirmedPods()].map((pod) =>
      this.archiver.read(pod, node),
    );
    const judgement = judge(node, pods, book.rules, watches.failures(pods));
    const lastLine = this.lastLines.time ?? node.lastSeen;
    const analysis = { ...judgement, detectors: book.detectors, node, lastLine, pods };
    if (!this.hasEnded) return analysis;
    // Their findings have taken their place, and the report needs the room.
    for (const pod of pods) pod.failures = NONE;
    return (this.lastSnapshot = analysis);
  }
}

/** A minor finding counts too: without it, the node's lines that it explains would be news. */
function podsInVerdict({ pods, findings, strays }: NodeAnalysis): Set<TrackedPod> {
  const needed = new Set([
    ...findings.flatMap(({ pod, affects = [] }) => [pod, ...affects]),
    ...strays.map(({ pod }) => pod),
  ]);
  return new Set(pods.filter(({ summary }) => needed.has(summary)).map(({ tracked }) => tracked));
}
