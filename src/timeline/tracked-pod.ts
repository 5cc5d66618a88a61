import { NONE } from '../common/collections.js';
import type { Micros } from '../common/time.js';
import type { Shelf, Shelved } from '../storage/shelf.js';
import type { PodRef, PodSource } from '../model/event.js';
import { containerIdOf } from '../model/facts.js';
import type { Signature } from '../model/signature.js';
import { type PodOutline, type PodSummary, summarise } from './pod-summary.js';
import { type PodNotes, PodTimeline } from './pod-timeline.js';
import { Signal } from './step.js';
import { type StoredSteps, storeSteps } from './stored-steps.js';

/** A pod that crashes for days keeps the steps of its latest containers in memory, and the rest on the shelf. */
const RECENT_STEPS = 400;
const MOST_STEPS = 1500;

/** A pod whose timeline is on the shelf. Only one that has finished has a summary: any other is judged anew each time. */
interface PutAway {
  outline: PodOutline;
  summary: PodSummary | undefined;
  timeline: Shelved<[PodNotes, StoredSteps]>;
  /** The kubelet run in which the API last added it. Every restart asks. */
  apiRun: number;
}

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
  private state: PodTimeline | PutAway;
  private shelved: readonly Shelved<StoredSteps>[] = NONE;
  private mostSteps = MOST_STEPS;

  constructor(private readonly signatures: readonly Signature[]) {
    this.state = new PodTimeline(this.identity, signatures);
  }

  /** Set from when it finishes until the next line about the pod. */
  get summary(): PodSummary | undefined {
    return this.state instanceof PodTimeline ? undefined : this.state.summary;
  }

  /** What can be asked of any pod without reading the shelf. */
  get outline(): PodOutline {
    return this.state instanceof PodTimeline ? this.state : this.state.outline;
  }

  /** The timeline that takes the pod's next event. A finished pod is reopened. */
  open(): PodTimeline {
    return this.state instanceof PodTimeline ? this.state : this.openWhole();
  }

  /** The same, with every step back from the shelf. */
  openWhole(): PodTimeline {
    const whole = (this.state = this.read());
    this.shelved = NONE;
    return whole;
  }

  /** The whole timeline, for reading. The pod stays as it is. */
  read(): PodTimeline {
    const { state, shelved } = this;
    const older = shelved.map((steps) => steps.get());
    if (state instanceof PodTimeline) return older.length === 0 ? state : state.with(older);
    const [notes, steps] = state.timeline.get();
    return new PodTimeline(this.identity, this.signatures, notes).with([...older, steps]);
  }

  /** The kubelet run in which a source last added it, or -1. */
  runLastAdded(from: PodSource): number {
    const { state } = this;
    if (from === 'api' && !(state instanceof PodTimeline)) return state.apiRun;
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
    const timeline = this.open();
    const { isStatic, firstSeen, lastSeen, lastAddedAt, removedAt } = timeline;
    const stored = shelf.put<[PodNotes, StoredSteps]>([timeline.notes, storeSteps(timeline.steps)]);
    const outline = summary ?? { isStatic, firstSeen, lastSeen, lastAddedAt, removedAt };
    this.state = { outline, summary, timeline: stored, apiRun: this.runLastAdded('api') };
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
