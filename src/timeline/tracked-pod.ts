import { NONE } from '../common/collections.js';
import type { Micros } from '../common/time.js';
import type { Shelf, Shelved } from '../storage/shelf.js';
import type { PodRef, PodSource } from '../model/event.js';
import { containerIdOf } from '../model/facts.js';
import type { Signature } from '../model/signature.js';
import { type PodOutline, type PodSummary, summarise } from './pod-summary.js';
import { type PodNotes, PodTimeline } from './pod-timeline.js';
import { Signal, type Step } from './step.js';
import { restoreSteps, type StoredSteps, storeSteps } from './stored-steps.js';

/** A pod that crashes for days keeps the steps of its latest containers in memory, and the rest on the shelf. */
const RECENT_STEPS = 400;
const MOST_STEPS = 1500;

/** A pod's place on its node: who it is, and either its timeline or, once it has finished, its summary. */
export class TrackedPod {
  readonly identity: PodRef = { uid: null, namespace: null, name: null };
  mirrorUids: readonly string[] = NONE;
  /** When a step last gave its UID, and not only its name. */
  uidLastSeen: Micros | null = null;
  /** The pod that had this one's name before it. */
  predecessor: TrackedPod | undefined;
  /** The pods that turned out to be this one. */
  absorbed: readonly TrackedPod[] = NONE;
  /** A static pod comes back with its manifest, and a quiet one with its next line. */
  timesPutAway = 0;
  /** What can be asked of any pod without reading the shelf. */
  outline: PodOutline;
  /** Set from when it finishes until the next line about the pod. Any other is judged anew each time. */
  summary: PodSummary | undefined;
  private state: PodTimeline | Shelved<[PodNotes, StoredSteps]>;
  /** Once it is put away, the kubelet run in which the API last added it. Every restart asks. */
  private apiRun = -1;
  private shelved: readonly Shelved<StoredSteps>[] = NONE;
  private mostSteps = MOST_STEPS;

  constructor(private readonly signatures: readonly Signature[]) {
    this.outline = this.state = new PodTimeline(this.identity, signatures);
  }

  /** The timeline that takes the pod's next event. A finished pod is reopened. */
  open(): PodTimeline {
    return this.state instanceof PodTimeline ? this.state : this.openWhole();
  }

  /** The same, with every step back from the shelf. */
  openWhole(): PodTimeline {
    const whole = (this.outline = this.state = this.read());
    this.summary = undefined;
    this.shelved = NONE;
    return whole;
  }

  /** The whole timeline, for reading. The pod stays as it is. */
  read(): PodTimeline {
    const { identity, signatures, state, shelved } = this;
    const older = shelved.flatMap((steps) => restoreSteps(steps.get(), signatures));
    const whole = (notes: PodNotes, steps: readonly Step[]) =>
      new PodTimeline(identity, signatures, notes, [...older, ...steps]);
    if (state instanceof PodTimeline) return shelved.length === 0 ? state : whole(state, state.steps);
    const [notes, steps] = state.get();
    return whole(notes, restoreSteps(steps, signatures));
  }

  /** The kubelet run in which a source last added it, or -1. */
  runLastAdded(from: PodSource): number {
    const { state } = this;
    if (from === 'api' && !(state instanceof PodTimeline)) return this.apiRun;
    const timeline = state instanceof PodTimeline ? state : this.read();
    return timeline.all('added').findLast(({ fact }) => fact.from === from)?.run ?? -1;
  }

  /** The summary as of now. */
  summarise(): PodSummary {
    return this.summary ?? summarise(this.read(), this.mirrorUids);
  }

  /** With a summary, it has finished. */
  putAway(shelf: Shelf, summary?: PodSummary): void {
    this.timesPutAway++;
    const { isStatic, firstSeen, lastSeen, lastAddedAt, removedAt, containers, volumes, steps } = this.open();
    this.apiRun = this.runLastAdded('api');
    this.summary = summary;
    this.outline = summary ?? { isStatic, firstSeen, lastSeen, lastAddedAt, removedAt };
    this.state = shelf.put([{ firstSeen, lastSeen, containers, volumes }, storeSteps(steps)]);
  }

  /** Nothing is lost by it, so every count stays true. */
  shelveOldSteps(shelf: Shelf): void {
    const timeline = this.open();
    const { steps } = timeline;
    if (steps.length <= this.mostSteps) return;
    const recent = steps.at(-RECENT_STEPS)?.time ?? 0;
    const inUse = new Set(
      steps.filter(({ last }) => last.time >= recent).map(({ fact }) => containerIdOf(fact)),
    ).add('');
    const old = timeline.take((step) => !(step instanceof Signal) && !inUse.has(containerIdOf(step.fact)));
    this.shelved = [...this.shelved, shelf.put(storeSteps(old))];
    // What must stay can itself be a lot.
    this.mostSteps = Math.max(MOST_STEPS, timeline.steps.length * 2);
  }
}
