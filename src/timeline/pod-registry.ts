// Decides which pod a line is about. A name is not an identity: StatefulSets reuse it, and the old
// and the new pod can be active at once.
import { append } from '../common/collections.js';
import { shared } from '../common/remember.js';
import { copy } from '../common/strings.js';
import { MINUTE } from '../common/time.js';
import type { Fact, Kind, LogEvent, PodKind, PodRef } from '../model/event.js';
import { containerIdOf, volumeIdOf } from '../model/facts.js';
import type { Signature } from '../model/signature.js';
import { LISTED_RUNNING } from '../parsers/container-listing.js';
import { ImagePulls } from './image-pulls.js';
import { isStaticUid } from './pod-timeline.js';
import type { Step } from './step.js';
import { TrackedPod } from './tracked-pod.js';

export type PodEvent = LogEvent<PodKind | 'watched'>;

/** Only the newest pod of a name does these. */
const STARTING = new Set<Kind>([
  'pull-started',
  'pull-finished',
  'image-present',
  'container-created',
  'container-started',
  'sandbox-needed',
  'sandbox-creating',
  'sandbox-created',
  'startup-measured',
  'volumes-ready',
]);
const SETTING_UP = new Set<Kind>([
  ...STARTING,
  'admitting',
  'added',
  'volume-requested',
  'volume-mounted',
  'seen-running',
]);
const RUNNING = new Set<Kind>(['container-started', 'seen-running']);
/** A pod's UID can first appear in the clean-up after its removal, but no later than this. */
const CLEAN_UP_TIME = 2 * MINUTE;
/** Of a name that is reused again and again, only the latest pods can still be active. */
const ACTIVE_PER_NAME = 8;

/** The pods of one node. */
export class PodRegistry {
  readonly pods = new Set<TrackedPod>();
  readonly pulls = new ImagePulls();
  private readonly byUid = new Map<string, TrackedPod>();
  private readonly byName = new Map<string, TrackedPod[]>();
  private readonly byContainer = new Map<string, TrackedPod>();
  /** The last user of each volume, since operations on a whole device name no pod. */
  private readonly byVolume = new Map<string, TrackedPod>();
  /** The pod that each name was last seen together with. */
  private readonly lastNamed = new Map<string, TrackedPod>();

  constructor(private readonly signatures: readonly Signature[]) {}

  /** Null when the line names no pod, or only a container that no line has tied to one. */
  resolve(event: PodEvent, run: number): TrackedPod | null {
    const pod = this.identify(event, run);
    if (!pod) return null;
    const { fact } = event;
    const { namespace, name } = fact.pod;
    if (namespace !== null && pod.identity.name === name) pod.identity.namespace ??= shared(namespace);
    const [containerId, volumeId] = [containerIdOf(fact), volumeIdOf(fact)];
    if (containerId !== '' && !this.byContainer.has(containerId))
      this.byContainer.set(copy(containerId), pod);
    if (volumeId !== '' && this.byVolume.get(volumeId) !== pod) this.byVolume.set(copy(volumeId), pod);
    return pod;
  }

  /** Like `resolve`, but it learns nothing and creates no pod. */
  lookUp(event: LogEvent<'watched'>): TrackedPod | undefined {
    const { pod, containerId } = event.fact;
    if (pod.uid === null) return this.byContainer.get(containerId) ?? this.withName(event);
    const latest = this.namesakes(pod).at(-1);
    const fits = latest?.identity.uid === null || (latest?.outline.isStatic && !isStaticUid(pod.uid));
    return this.byUid.get(pod.uid) ?? (fits ? latest : undefined);
  }

  forget(pods: ReadonlySet<TrackedPod>): void {
    if (pods.size === 0) return;
    for (const index of [this.byUid, this.byContainer, this.byVolume, this.lastNamed]) {
      for (const [key, pod] of index) if (pods.has(pod)) index.delete(key);
    }
    for (const pod of pods) {
      this.pods.delete(pod);
      this.pulls.forget(pod);
      this.forgetName(pod);
      pod.predecessor = undefined;
    }
  }

  /** Lets go of what only further lines would need. */
  end(): void {
    for (const index of [this.byUid, this.byName, this.byContainer, this.byVolume, this.lastNamed])
      index.clear();
  }

  private identify(event: PodEvent, run: number): TrackedPod | null {
    const { fact } = event;
    const { uid, name } = fact.pod;
    if (isListed(event)) return this.withUnloggedStart(event);
    if (uid !== null) return this.withUid(event, uid);
    const owner =
      this.byContainer.get(containerIdOf(fact)) ??
      ('sandboxId' in fact ? this.byContainer.get(fact.sandboxId) : undefined);
    if (owner && (name === null || owner.identity.name === name)) return owner;
    if (name === null) return this.byVolume.get(volumeIdOf(fact)) ?? null;
    if (fact.kind !== 'added') return this.withName(event) ?? this.create(fact.pod);
    const latest = this.namesakes(fact.pod).at(-1);
    return latest && isReturn(latest, fact, run) ? latest : this.create(fact.pod);
  }

  /** A listing's time is rough, so it adds no pod, and no start that the log has itself. */
  private withUnloggedStart(event: PodEvent): TrackedPod | null {
    const { uid } = event.fact.pod;
    const pod = uid === null ? this.withName(event) : this.byUid.get(uid);
    if (pod?.outline.removedAt !== null) return null;
    const id = containerIdOf(event.fact);
    const isLogged = pod
      .read()
      .steps.some(({ fact }) => RUNNING.has(fact.kind) && containerIdOf(fact).startsWith(id));
    return isLogged ? null : pod;
  }

  private withUid(event: PodEvent, uid: string): TrackedPod {
    const { fact } = event;
    const known = this.byUid.get(uid);
    if (fact.pod.name === null) return known ?? this.giveUid(this.create(fact.pod), uid);
    const namesakes = this.namesakes(fact.pod);
    const latest = namesakes.at(-1);
    const unclaimed = latest?.identity.uid === null && isActive(latest, event) ? latest : undefined;
    const pod = known
      ? this.reunite(known, unclaimed, fact)
      : this.introduce(fact, uid, unclaimed, namesakes);
    if (pod.identity.name !== null) this.lastNamed.set(pod.identity.name, pod);
    return pod;
  }

  /** A known UID may have gone by its name alone meanwhile. */
  private reunite(pod: TrackedPod, unclaimed: TrackedPod | undefined, fact: PodEvent['fact']): TrackedPod {
    const isNameless = pod.identity.name === null;
    const settingUp = SETTING_UP.has(fact.kind);
    // Otherwise the pod without a UID is this one's replacement, whose UID is still to come.
    const sameAgain = isNameless
      ? settingUp || unclaimed?.outline.lastAddedAt == null
      : pod.outline.isStatic && settingUp;
    if (unclaimed && sameAgain) this.merge(unclaimed, pod);
    if (isNameless) this.giveName(pod, fact.pod);
    return pod;
  }

  private introduce(
    fact: PodEvent['fact'],
    uid: string,
    unclaimed: TrackedPod | undefined,
    namesakes: TrackedPod[],
  ): TrackedPod {
    const staticPod = namesakes.findLast(({ outline }) => outline.isStatic);
    // A manifest may set its own UID, which then has the shape of a mirror's.
    if (staticPod && !isStaticUid(uid) && (staticPod.identity.uid !== null || isAboutMirror(fact))) {
      staticPod.mirrorUids = [...staticPod.mirrorUids, copy(uid)];
      this.byUid.set(copy(uid), staticPod);
      return staticPod;
    }
    if (unclaimed) return this.giveUid(unclaimed, uid);
    const previous = namesakes.at(-1);
    if (previous?.identity.uid && isStaticUid(uid) && !previous.outline.isStatic) {
      previous.mirrorUids = [...previous.mirrorUids, previous.identity.uid];
      return this.giveUid(previous, uid);
    }
    const pod = this.giveUid(this.create(fact.pod), uid);
    if (previous) pod.open().adopt(splitAtReAdd(previous));
    return pod;
  }

  private withName({ fact, time }: PodEvent): TrackedPod | undefined {
    const namesakes = this.namesakes(fact.pod);
    if (namesakes.length <= 1) return namesakes[0];
    // Lines pasted out of order belong to the pod that existed at the time.
    const current = namesakes.findLast(({ outline }) => (outline.firstSeen ?? 0) <= time) ?? namesakes.at(-1);
    if (fact.kind === 'delete-requested' || fact.kind === 'removed') return current && beingDeleted(current);
    if (STARTING.has(fact.kind)) return current;
    const named = this.lastNamed.get(fact.pod.name ?? '');
    const overlapping =
      named &&
      namesakes.includes(named) &&
      (named.outline.lastSeen ?? 0) >= (current?.outline.firstSeen ?? 0);
    return overlapping ? named : current;
  }

  private namesakes({ name, namespace }: PodRef): TrackedPod[] {
    const fits = ({ identity }: TrackedPod) =>
      namespace === null || identity.namespace === null || identity.namespace === namespace;
    return this.byName.get(name ?? '')?.filter(fits) ?? [];
  }

  private create(ref: PodRef): TrackedPod {
    const pod = new TrackedPod(this.signatures);
    this.pods.add(pod);
    this.giveName(pod, ref);
    return pod;
  }

  private giveUid(pod: TrackedPod, uid: string): TrackedPod {
    pod.identity.uid = copy(uid);
    this.byUid.set(pod.identity.uid, pod);
    return pod;
  }

  private giveName(pod: TrackedPod, ref: PodRef): void {
    if (ref.name === null) return;
    pod.identity.name = copy(ref.name);
    const namesakes = this.namesakes(ref);
    pod.predecessor = namesakes.at(-1);
    if (namesakes.length >= ACTIVE_PER_NAME && namesakes[0]) this.forgetName(namesakes[0]);
    append(this.byName, pod.identity.name, pod);
  }

  private forgetName(pod: TrackedPod): void {
    const name = pod.identity.name ?? '';
    const others = this.byName.get(name)?.filter((other) => other !== pod) ?? [];
    if (others.length > 0) this.byName.set(name, others);
    else this.byName.delete(name);
  }

  private merge(from: TrackedPod, into: TrackedPod): void {
    const [source, target] = [from.read(), into.open()];
    target.adopt(source.steps);
    into.identity.namespace ??= from.identity.namespace;
    for (const [id, container] of source.containers) {
      target.setContainer(container);
      this.byContainer.set(id, into);
    }
    into.absorbed = [...into.absorbed, from];
    this.pods.delete(from);
    this.pulls.forget(from);
    this.forgetName(from);
  }
}

/** The status manager can name a replacement before the kubelet hears the last of the old pod. */
function beingDeleted(latest: TrackedPod): TrackedPod {
  const old = latest.predecessor;
  if (old?.outline.removedAt !== null || old.outline.isStatic) return latest;
  return latest.outline.lastAddedAt === null && latest.read().steps.length === 0 ? old : latest;
}

function isListed({ fact, speaker, body }: PodEvent): boolean {
  return fact.kind === 'container-started' && speaker === 'runtime' && body.startsWith(LISTED_RUNNING, 1);
}

function isActive({ outline }: TrackedPod, { time }: PodEvent): boolean {
  return time - (outline.removedAt ?? Infinity) < CLEAN_UP_TIME;
}

function isAboutMirror(fact: Fact): boolean {
  return fact.kind === 'phase' || fact.kind === 'mirror-mentioned' || ('from' in fact && fact.from === 'api');
}

/** ADD means "new to this process": a restarted kubelet adds every pod again, and a mirror has its own. */
function isReturn(pod: TrackedPod, { from }: Fact<'added'>, run: number): boolean {
  if (from === 'api' && pod.outline.isStatic) return true;
  return pod.outline.removedAt === null && pod.runLastAdded(from) < run;
}

/** What a restarted kubelet added by name was taken for the old pod. A new UID shows that it was not. */
function splitAtReAdd(pod: TrackedPod): Step[] {
  const isConfirmed = (pod.outline.lastAddedAt ?? -Infinity) <= (pod.uidLastSeen ?? Infinity);
  if (isConfirmed) return [];
  const timeline = pod.openWhole();
  const added = timeline.steps.findLastIndex(({ fact }) => fact.kind === 'added');
  const taken = timeline.take((_step, index) => index >= added);
  timeline.lastSeen = timeline.steps.reduce(
    (latest, { last }) => Math.max(latest ?? 0, last.time),
    timeline.firstSeen,
  );
  return taken;
}
