// A runtime's successful pull names no pod. It is news for the pods that were failing to pull that image.
import QuickLRU from 'quick-lru';
import { Recent } from '../common/recent.js';
import { copy } from '../common/strings.js';
import { HOUR } from '../common/time.js';
import type { LogEvent, PodKind } from '../model/event.js';
import type { TrackedPod } from './tracked-pod.js';

type Pull = LogEvent<'pull-finished'>;
type Tell = (pod: TrackedPod, pull: Pull) => void;

interface Image {
  /** The pods that wait for it, each with its latest failure. */
  failing: Map<TrackedPod, { time: number; container: string }>;
  /** A report may give the runtime's lines above the kubelet's, so a pull can be read before the failures it ends. */
  pulls: { pull: Pull; told: WeakSet<TrackedPod> }[];
}

const REQUEST_ID = / id="?([0-9a-f-]{36})/;
const MOST_IMAGES = 2000;
const PULLS_PER_IMAGE = 8;

export class ImagePulls {
  private readonly images = new QuickLRU<string, Image>({ maxSize: MOST_IMAGES });
  /** CRI-O ends a pull with the digest. Only the line that began the same request has the tag. */
  private readonly requested = new Recent<string>(HOUR);

  /** Tells of the pulls that this event ties to a pod. `pod` is the one that it is about, if any. */
  note(event: LogEvent<PodKind>, pod: TrackedPod | null, tell: Tell): void {
    const { fact, time, timed } = event;
    if (!timed) return;
    if (fact.kind === 'signal' && pod && fact.captures.image) {
      const image = this.imageCalled(fact.captures.image);
      const container = copy(fact.subject) || (image.failing.get(pod)?.container ?? '');
      image.failing.set(pod, { time, container });
      return deliver(image, pod, tell);
    }
    if (fact.kind === 'pull-started' && !pod) {
      const request = REQUEST_ID.exec(event.body)?.[1];
      if (request) this.requested.set(copy(request), copy(fact.image), time);
    }
    if (fact.kind !== 'pull-finished' && fact.kind !== 'image-present') return;
    if (pod) return void this.images.get(fullName(fact.image))?.failing.delete(pod);
    const image = this.imageCalled(
      this.requested.get(REQUEST_ID.exec(event.body)?.[1] ?? '', time) ?? fact.image,
    );
    image.pulls.push({ pull: event as Pull, told: new WeakSet() });
    if (image.pulls.length > PULLS_PER_IMAGE) image.pulls.shift();
    for (const failing of image.failing.keys()) deliver(image, failing, tell);
  }

  forget(pod: TrackedPod): void {
    for (const { failing } of this.images.values()) failing.delete(pod);
  }

  private imageCalled(name: string): Image {
    const key = copy(fullName(name));
    const image: Image = this.images.get(key) ?? { failing: new Map(), pulls: [] };
    this.images.set(key, image);
    return image;
  }
}

/** Each pod gets the first pull after its failure, once. */
function deliver({ failing, pulls }: Image, pod: TrackedPod, tell: Tell): void {
  const failure = failing.get(pod);
  const next = failure && pulls.find(({ pull }) => pull.time > failure.time);
  if (!next) return;
  failing.delete(pod);
  if (next.told.has(pod) || pod.outline.removedAt !== null) return;
  next.told.add(pod);
  tell(pod, { ...next.pull, fact: { ...next.pull.fact, container: failure.container } });
}

/** `nginx` and `docker.io/library/nginx:latest` are one image. A digest makes the tag irrelevant. */
function fullName(image: string): string {
  const name = image.replace(/^(?:(?:index\.)?docker\.io\/)?(?:library\/)?/, '');
  if (name.includes('@')) return name.replace(/:[^/:@]+@/, '@');
  return /:[^/]+$/.test(name) ? name : `${name}:latest`;
}
