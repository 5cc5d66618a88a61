import { copy } from '../common/strings.js';
import { type Micros, MILLISECOND } from '../common/time.js';
import type { Fact, LogEvent, PodRef } from '../model/event.js';
import { containerIdOf, containerOf } from '../model/facts.js';
import type { Signature } from '../model/signature.js';
import type { Step } from './step.js';
import { Timeline } from './timeline.js';

/** The events of one PLEG listing follow each other within this time. */
export const ONE_LISTING = 200 * MILLISECOND;

interface Container {
  id: string;
  name: string | null;
  /** Null until a line shows which it is: PLEG reports both alike. */
  sandbox: boolean | null;
  firstSeen: Micros;
}

/** What a pod's timeline holds besides its steps. */
export type PodNotes = Pick<PodTimeline, 'firstSeen' | 'lastSeen' | 'containers' | 'volumes'>;

export function isStaticUid(uid: string): boolean {
  return uid.length === 32;
}

/** One incarnation of a pod, as the rules read it. */
export class PodTimeline extends Timeline {
  /** Its containers and sandboxes, and the names of its volumes, by id. */
  readonly containers: Map<string, Container>;
  readonly volumes: Map<string, string>;
  /** Worked out when asked, and kept until a container changes. */
  private likelySandbox: string | undefined;
  private hasManifest = false;

  constructor(
    /** It may gain its UID or its name long after its first line. */
    readonly identity: Readonly<PodRef>,
    signatures: readonly Signature[],
    notes?: PodNotes,
    steps: readonly Step[] = [],
  ) {
    super(signatures);
    this.firstSeen = notes?.firstSeen ?? null;
    this.lastSeen = notes?.lastSeen ?? null;
    this.containers = new Map(notes?.containers);
    this.volumes = new Map(notes?.volumes);
    // In order of time, and then of the log, as they stood before they were stored.
    for (const step of steps.toSorted(inLogOrder)) this.insert(step);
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

  noteContainer({ fact, time }: LogEvent): void {
    const id = containerIdOf(fact);
    if (id === '') return;
    const container = this.containers.get(id) ?? { id: copy(id), name: null, sandbox: null, firstSeen: time };
    if (fact.kind.startsWith('sandbox-')) container.sandbox = true;
    else if (isOfContainer(fact)) container.sandbox ??= false;
    if ('container' in fact && fact.container !== '') container.name ??= copy(fact.container);
    this.setContainer(container);
  }

  setContainer(container: Container): void {
    this.containers.set(container.id, container);
    this.likelySandbox = undefined;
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
    if (!this.first('sandbox-needed')) return false;
    return id === (this.likelySandbox ??= likelySandboxAmong([...this.containers.values()]));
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

/** Where no line names a sandbox, a new pod's is the last id of the first listing that shows any. */
function likelySandboxAmong(all: Container[]): string {
  const unknown = all.some(({ sandbox }) => sandbox) ? [] : all.filter(({ sandbox }) => sandbox === null);
  const listed = unknown[0]?.firstSeen ?? 0;
  return unknown.findLast(({ firstSeen }) => firstSeen - listed <= ONE_LISTING)?.id ?? '';
}

/** A runtime reports a sandbox's exit like any other, so that alone proves nothing. */
function isOfContainer(fact: Fact): boolean {
  return fact.kind === 'container-exited' ? fact.toldBy !== 'runtime' : 'container' in fact;
}

function isLocal({ from }: { from: string }): boolean {
  return from === 'file' || from === 'http';
}

function inLogOrder(a: Step, b: Step): number {
  return a.time - b.time || a.first.source - b.first.source || a.first.line - b.first.line;
}
