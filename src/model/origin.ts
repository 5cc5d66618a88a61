import type { Span } from '../common/spans.js';
import type { Micros } from '../common/time.js';

/** The lines of one source that are surely of one machine: one host name within one boot. Times are the source's own. */
export interface Origin {
  source: number;
  /** Counts within the source, and is on each of its events. */
  index: number;
  host: string | null;
  bootId: string | null;
  machineId: string | null;
  /** The name of the Node object, as its kubelet last gave it. */
  registeredAs: string | null;
  /** kubectl speaks of a whole cluster in a `listing`, and of one pod or node in a `description`. */
  kind: 'log' | 'listing' | 'description';
  beginsWithBoot: boolean;
  /** False while it has given nothing but the time. */
  saysAnything: boolean;
  span: Span | null;
  /** When each kubelet process spoke. */
  kubelets: Map<number, Span>;
  /** When each pod was last named, by `namespace/name` and by its UID. */
  pods: Map<string, Micros>;
  /** How often the source came to it from another origin. */
  turns: number;
  /** The origin of the line after its last, and how much later that line is. */
  next: { index: number; after: Micros; isNew: boolean } | null;
}

export function newOrigin(source: number, index: number, host: string | null): Origin {
  return {
    source,
    index,
    host,
    bootId: null,
    machineId: null,
    registeredAs: null,
    kind: 'log',
    beginsWithBoot: false,
    saysAnything: false,
    span: null,
    kubelets: new Map(),
    pods: new Map(),
    turns: 0,
    next: null,
  };
}
