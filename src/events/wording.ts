import type { Micros } from '../common/time.js';
import type { Fact, Kind, PodRef } from '../model/event.js';
import type { Message } from './message.js';

/** A fact, with the instant in UTC that its message gives for it. */
export type Statement = Fact & { happenedAtUtc?: Micros | undefined };

/** How a program words one step, with each era's spelling side by side. */
export interface Wording {
  starts: readonly string[];
  /** The `--v` that the kubelet needs to print it. */
  v?: number;
  read?: Reader;
}

export type Reader = (message: Message) => Statement | Statement[] | null;

/** The kinds of fact that have no other field than the pod. */
type OfPodAlone = { [Each in Kind]: { kind: Each; pod: PodRef } extends Fact<Each> ? Each : never }[Kind];

/** For a line that says one thing about the pod it names. */
export function aboutPod(kind: OfPodAlone): Reader {
  return (message) => ({ kind, pod: message.pod() });
}

/** The pod and the container or sandbox that a line names. A runtime often gives only the id. */
export function named(message: Message, pod = message.pod()): { pod: PodRef; containerId: string } {
  return { pod, containerId: message.containerId() };
}

export function integerIn(text = ''): number | null {
  const value = parseInt(text);
  return Number.isNaN(value) ? null : value;
}
