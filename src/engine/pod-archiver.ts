// A pod that ended long ago will not change. Its rules read it one last time and it becomes a summary, so that a
// long log needs little memory and a snapshot need not look at it again. Any other that is quiet goes on the shelf.
import { type Micros, MINUTE } from '../common/time.js';
import type { TimelineRule } from '../detectors/detector.js';
import { type ReadPod, readPod } from '../judge/read-failures.js';
import type { Shelf } from '../storage/shelf.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import type { PodSummary } from '../timeline/pod-summary.js';
import type { TrackedPod } from '../timeline/tracked-pod.js';
import { shelveLines } from './shelve-lines.js';

/** Longer than any rule looks past a pod's last line. */
const FINISHED_AFTER = 7 * MINUTE;
const SWEEP_EVERY = MINUTE;
/** When following, each node keeps this many pods, besides those that are active or that the verdict rests on. */
export const FOLLOWED_PODS = 2000;
/** Pods go this share of the limit at a time, since all of the node's rules are run to choose them. */
const RETIRED_AT_ONCE = 0.1;
/** Below --v=2 a pod's end may never be logged. */
const LONG_QUIET = 60 * MINUTE;
/** With more than this, a pod is put away as soon as it pauses. */
const MOST_OPEN_PODS = 1000;

export class PodArchiver {
  private readonly finished = new WeakMap<PodSummary, ReadPod>();
  private sweptAt: Micros = 0;
  /** As of the last sweep. */
  private openPods = 0;
  /** How many pods were old enough to go last time, and had to stay. */
  private spared = 0;

  constructor(
    private readonly rules: readonly TimelineRule[],
    private readonly shelf: Shelf,
    private readonly mostPods: number,
    private readonly podsInVerdict: () => ReadonlySet<TrackedPod>,
  ) {}

  /** A pod that has not finished is read as of now. */
  read(pod: TrackedPod, node: NodeTimeline): ReadPod {
    return (pod.summary && this.finished.get(pod.summary)) ?? readPod(pod, node, this.rules);
  }

  /** Runs on the log's clock, so the result does not depend on when snapshots are taken. */
  sweep(node: NodeTimeline): void {
    const now = node.kubeletLastSeen;
    if (Math.abs(now - this.sweptAt) < SWEEP_EVERY) return;
    const isCrowded = this.openPods > MOST_OPEN_PODS;
    const quietFor = (pod: TrackedPod | undefined) => now - (pod?.outline.lastSeen ?? -Infinity);
    for (const pod of node.activePods) {
      pod.shelveOldSteps(this.shelf);
      // Each return costs a reading of the whole story, so a pod that keeps coming back is left open for longer.
      const patience = 4 ** pod.timesPutAway;
      // A pod's rules also read how its predecessor stops.
      const isSettled =
        quietFor(pod) > FINISHED_AFTER * patience && quietFor(pod.predecessor) > FINISHED_AFTER;
      if (!node.registry.pods.has(pod)) node.activePods.delete(pod);
      else if (isSettled && pod.open().end) this.finish(pod, node);
      else if (quietFor(pod) > (isCrowded ? SWEEP_EVERY : LONG_QUIET) * patience) this.putAway(pod, node);
    }
    node.shelveOldLines(this.shelf);
    this.openPods = node.activePods.size;
    this.sweptAt = now;
    if (node.registry.pods.size > this.mostPods + this.spared) this.retireOldest(node, now);
  }

  private finish(pod: TrackedPod, node: NodeTimeline): void {
    const read = readPod(pod, node, this.rules);
    shelveLines(read, this.shelf);
    this.finished.set(read.summary, read);
    this.putAway(pod, node, read.summary);
  }

  private putAway(pod: TrackedPod, node: NodeTimeline, summary?: PodSummary): void {
    pod.putAway(this.shelf, summary);
    node.activePods.delete(pod);
  }

  private retireOldest(node: NodeTimeline, now: Micros): void {
    const pods = [...node.registry.pods];
    const finished = pods.filter(({ summary }) => summary);
    const silent = pods.filter(
      ({ summary, outline }) => !summary && now - (outline.lastSeen ?? now) > LONG_QUIET,
    );
    const needed = this.podsInVerdict();
    const excess = Math.ceil(pods.length - this.mostPods * (1 - RETIRED_AT_ONCE));
    const oldest = [...finished, ...silent].slice(0, excess).filter((pod) => !needed.has(pod));
    node.registry.forget(new Set(oldest));
    node.retiredPods += oldest.length;
    this.spared = excess - oldest.length;
  }
}
