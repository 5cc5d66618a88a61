import { copy } from '../common/strings.js';
import type { Micros } from '../common/time.js';
import type { LogEvent, PodRef } from '../model/event.js';
import { containerIdOf, containerOf } from '../model/facts.js';
import type { Signature } from '../model/signature.js';
import { type Container, Containers } from './containers.js';
import type { Step } from './step.js';
import { restoreSteps, type StoredSteps } from './stored-steps.js';
import { Timeline } from './timeline.js';

/** What a pod's timeline holds besides its steps. */
export interface PodNotes {
  firstSeen: Micros | null;
  lastSeen: Micros | null;
  containers: Container[];
  volumes: [id: string, name: string][];
}

export function isStaticUid(uid: string): boolean {
  return uid.length === 32;
}

/** One incarnation of a pod, as the rules read it. */
export class PodTimeline extends Timeline {
  readonly containers: Containers;
  private readonly volumes: Map<string, string>;
  private hasManifest = false;

  constructor(
    /** It may gain its UID or its name long after its first line. */
    readonly identity: Readonly<PodRef>,
    signatures: readonly Signature[],
    notes?: PodNotes,
  ) {
    super(signatures);
    this.firstSeen = notes?.firstSeen ?? null;
    this.lastSeen = notes?.lastSeen ?? null;
    this.containers = new Containers(notes?.containers);
    this.volumes = new Map(notes?.volumes);
  }

  get notes(): PodNotes {
    const { firstSeen, lastSeen } = this;
    return { firstSeen, lastSeen, containers: this.containers.all, volumes: [...this.volumes] };
  }

  /** A static pod's mirror has the same name, and its own ADD, DELETE and REMOVE from the API. */
  get isStatic(): boolean {
    const { uid } = this.identity;
    return this.hasManifest || (uid !== null && isStaticUid(uid));
  }

  /** When the kubelet was first told to delete it. */
  get deletion(): Step | undefined {
    return this.isStatic ? this.removal : this.first('delete-requested');
  }

  /** When the pod left its source, unless it came back, as a restored manifest does with its old UID. */
  get removal(): Step | undefined {
    const removed = this.lastOwn('removed');
    return removed && (this.lastOwn('added')?.time ?? -Infinity) <= removed.time ? removed : undefined;
  }

  /** The first line that shows the pod to be gone for good. */
  get end(): Step | undefined {
    if (this.isStatic) return this.removal;
    return this.removal ?? this.first('deleted-from-api') ?? this.first('directory-removed');
  }

  get removedAt(): Micros | null {
    return this.removal?.time ?? null;
  }

  get lastAddedAt(): Micros | null {
    return this.all('added').at(-1)?.time ?? null;
  }

  /** From 1.22 every container's exit is logged with its code, and a sandbox's never is. */
  get exitsLogged(): boolean {
    return this.all('container-exited').some(({ fact }) => fact.toldBy === 'pleg');
  }

  /** The name that a volume was first seen by. */
  volumeName(id: string, name: string): string {
    if (name !== '' && !this.volumes.has(id)) this.volumes.set(copy(id), copy(name));
    return this.volumes.get(id) ?? name;
  }

  containerName({ fact }: Pick<LogEvent, 'fact'>): string | null {
    return containerOf(fact) || (this.containers.get(containerIdOf(fact))?.name ?? null);
  }

  /** False only where both have a name, and the names differ. */
  mayConcern(event: Pick<LogEvent, 'fact'>, container: string): boolean {
    const name = this.containerName(event);
    return name === null || container === '' || name === container;
  }

  isSandbox(id: string): boolean {
    const known = this.containers.get(id)?.sandbox;
    if (known !== null) return known ?? false;
    return this.first('sandbox-needed') !== undefined && this.containers.likelySandbox === id;
  }

  /** A timeline of the same pod that holds the stored steps as well. */
  with(stored: readonly StoredSteps[]): PodTimeline {
    const whole = new PodTimeline(this.identity, this.signatures, this.notes);
    const restored = stored.flatMap((steps) => restoreSteps(steps, this.signatures));
    // In order of time, and then of the log, as they stood before they were stored.
    for (const step of [...restored, ...this.steps].sort(inLogOrder)) whole.insert(step);
    return whole;
  }

  protected override insert(step: Step): void {
    super.insert(step);
    this.hasManifest ||= step.fact.kind === 'added' && isLocal(step.fact);
  }

  /** The pod's own latest arrival or removal, not its mirror's. */
  private lastOwn(kind: 'added' | 'removed'): Step | undefined {
    return this.all(kind).findLast(({ fact }) => !this.isStatic || isLocal(fact));
  }
}

function isLocal({ from }: { from: string }): boolean {
  return from === 'file' || from === 'http';
}

function inLogOrder(a: Step, b: Step): number {
  return a.time - b.time || a.first.source - b.first.source || a.first.line - b.first.line;
}
