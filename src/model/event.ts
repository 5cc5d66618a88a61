import type { Micros } from '../common/time.js';
import type { Level, Speaker } from './record.js';
import type { PodIdentity } from './report.js';

/** As much of a pod's identity as one line gives. */
export type PodRef = PodIdentity;

/** No built-in id has a slash. */
export type UserRuleId = `${string}/${string}`;

/** Where the kubelet heard of a pod. Empty where a line does not say. */
export type PodSource = 'api' | 'file' | 'http' | '';

// Below, a string is empty where its line does not give it.
interface OfPod {
  pod: PodRef;
}

interface FromSource extends OfPod {
  from: PodSource;
}

interface OfVolume extends OfPod {
  volume: string;
  /** Its unique name. The short one changes when a restarted kubelet rediscovers it. */
  volumeId: string;
}

/** The id may be a container's or a sandbox's. */
interface OfId extends OfPod {
  containerId: string;
}

interface OfContainer extends OfId {
  container: string;
}

interface OfImage extends OfPod {
  container: string;
  image: string;
}

/** A line that a rule's signature matched, with all that the signature captured. */
interface Signal extends OfId {
  /** An index into the list of signatures. */
  signature: number;
  /** The container, volume, driver or file at fault. */
  subject: string;
  volumeId: string;
  /** What the line says apart from its fields. */
  message: string;
  /** The error in the log's own words. */
  error: string;
  /** The innermost part of the error that says why. Not redacted: it is for comparing, never for showing. */
  reason: string;
  /** The error's reason with its variable parts left out; empty where it says no more than that time ran out. */
  reasonKey: string;
  /** The id of the known cause that fits the error. */
  cause: string | null;
  /** Such as the wait before the next retry. */
  duration: Micros | null;
  captures: Readonly<Record<string, string>>;
  /** Whether the call hung before it failed, so that the next failure is minutes away. */
  hung: boolean;
  /** For one signal of each error line, every rule that could account for that line. Otherwise empty. */
  claimedBy: readonly string[];
}

export interface PodFacts {
  /** The pod is named, and nothing more is said. */
  mentioned: OfPod;
  /** The same for a static pod, with the UID of its mirror. */
  'mirror-mentioned': OfPod;
  'container-mentioned': OfContainer;
  'sandbox-mentioned': OfId;
  /** SyncLoop ADD, DELETE and REMOVE. */
  added: FromSource;
  'delete-requested': FromSource;
  removed: FromSource;
  admitting: OfPod;
  'volume-requested': OfVolume;
  'volume-mounted': OfVolume;
  'volume-unmounting': OfVolume;
  'volume-unmounted': OfVolume;
  'volumes-ready': OfPod;
  'sandbox-needed': OfPod;
  'sandbox-creating': OfPod;
  'sandbox-created': OfId;
  'sandbox-stopping': OfId;
  'pull-started': OfImage;
  'pull-finished': OfImage & { took: Micros | null };
  'image-present': OfImage;
  'container-created': OfContainer & { sandboxId: string };
  'container-started': OfContainer;
  'container-killing': OfContainer & { grace: Micros | null };
  'container-exited': OfContainer & {
    exitCode: number | null;
    /** Such as `OOMKilled`. Only a status gives it. */
    reason: string;
    toldBy: 'pleg' | 'status' | 'runtime';
  };
  /** The runtime has carried out a stop. It says so too of a container that had exited long before. */
  'container-stopped': OfId;
  /** PLEG's news of a container or a sandbox: late, and replayed after a restart. */
  'seen-running': OfId;
  'seen-dead': OfId;
  'probe-passed': OfPod & { probe: string };
  /** The Ready condition of a status that reached the API server. */
  'reported-ready': OfPod;
  'reported-unready': OfPod;
  phase: OfPod & { phase: string };
  /** From the pod's creation until all its containers ran. */
  'startup-measured': OfPod & { took: Micros | null; pulling: Micros | null };
  'containers-stopped': OfPod;
  'cgroup-removed': OfPod;
  'deleted-from-api': OfPod;
  'directory-removed': OfPod;
  signal: Signal;
}

/** Exported because the declaration of the table of operations names it. */
export interface NodeFacts {
  /** Advances the node's clock. */
  tick: unknown;
  /** Advances the clock of a kernel's log that has only times since the boot. */
  uptime: unknown;
  boot: unknown;
  /** Another process id speaks for the kubelet. */
  'kubelet-process': unknown;
  /** A line that needs at least this `--v`. */
  verbosity: { level: number };
  'kubelet-version': { version: string };
  'kubelet-started': { version: string };
  /** Another line that only a starting kubelet logs. */
  'kubelet-starting': unknown;
  /** PLEG has listed the runtime's containers, and the line names no pod. */
  relisted: unknown;
  'kubelet-stopping': unknown;
  /** One line of the list that a starting kubelet prints. */
  'kubelet-flag': { name: string; value: string };
  'runtime-version': { runtime: string; version: string };
  'runtime-stopping': { runtime: string };
  'runtime-started': { runtime: string };
  /** The name of the Node object. */
  'node-named': { node: string };
  'node-registered': unknown;
  'node-ready': unknown;
  'node-not-ready': unknown;
  /** Any other Event of the node that is no warning. */
  'node-event': { reason: string };
  /** A known error that means nothing. `error` is given only where that depends on when it came. */
  harmless: { name: string; message: string; error: string };
  /** An error of a program that no rule listens to. */
  unexplained: { template: string };
  /** One of the first lines that tell of no trouble. An excerpt has hardly any. */
  routine: { lines: number };
  /** A clue to the node's platform, the first time that it shows. */
  platform: { is: string };
  'driver-registered': { driver: string };
  /** The logger says that it has thrown lines away. */
  'lines-dropped': unknown;
  /** A line that a user's rule matched. It joins no timeline. */
  watched: OfId & { rule: UserRuleId; step: number; error: string };
}

type Facts = PodFacts & NodeFacts;
export type Kind = keyof Facts;
export type PodKind = keyof PodFacts;

/** What a line says. Each kind has its own fields. */
export type Fact<Of extends Kind = Kind> = { [Each in Of]: Readonly<{ kind: Each } & Facts[Each]> }[Of];

/** A fact with the place in the log that states it. It is never changed once it is made. */
export interface LogEvent<Of extends Kind = Kind> {
  readonly fact: Fact<Of>;
  readonly time: Micros;
  readonly timed: boolean;
  /** When it really happened, where the line reports it afterwards. */
  readonly happenedAt: Micros | null;
  /** An Event row stands for this many occurrences, the first of them at `happenedAt`. */
  readonly repeats: number;
  /** Index into the list of sources. */
  readonly source: number;
  /** Index into its source's origins, by which its machine is known. */
  readonly origin: number;
  readonly line: number;
  /** The record, and the same without prefix or header. They are for quoting: no rule may search them. */
  readonly text: string;
  readonly body: string;
  /** Tells wordings apart. One failure is logged in several, each once. */
  readonly site: string;
  readonly speaker: Speaker;
  readonly program: string;
  readonly level: Level;
  readonly host: string | null;
  /** The kubelet's; 0 for any other program, and where the log does not give it. */
  readonly pid: number;
}
