import type { Span } from '../common/spans.js';
import type { Micros } from '../common/time.js';

/** The lines of one source that are surely of one machine: one host name within one boot. Times are the source's own. */
export class Origin {
  bootId: string | null = null;
  machineId: string | null = null;
  /** The name of the Node object, as its kubelet last gave it. */
  registeredAs: string | null = null;
  /** kubectl speaks of a whole cluster in a `listing`, and of one pod or node in a `description`. */
  kind: 'log' | 'listing' | 'description' = 'log';
  beginsWithBoot = false;
  /** False while it has given nothing but the time. */
  saysAnything = false;
  span: Span | null = null;
  /** When each kubelet process spoke. */
  kubelets = new Map<number, Span>();
  /** When each pod was last named, by `namespace/name` and by its UID. */
  pods = new Map<string, Micros>();
  /** How often the source came to it from another origin. */
  turns = 0;
  /** The origin of the line after its last, and how much later that line is. */
  next: { index: number; after: Micros; isNew: boolean } | null = null;

  constructor(
    readonly source: number,
    /** Counts within the source, and is on each of its events. */
    readonly index: number,
    public host: string | null,
  ) {}
}
