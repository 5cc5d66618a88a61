import type { Micros } from '../common/time.js';
import type { Operation } from './operations.js';
import type { Speaker } from './record.js';

/**
 * Which records matter. Everything is compared after quotes have been unescaped, so one pattern serves
 * printf, structured and JSON lines at any depth of quoting.
 *
 * Named groups are kept with the event. `subject`, `error`, `duration` and `volumeId` fill the fields of those
 * names, and any other is a capture that the rule's texts can use.
 */
export interface Pattern {
  /** The message begins with one of these.  */
  starts?: readonly string[];
  /** The message holds one of these, or a field of a warning or an error does. */
  contains?: readonly string[];
  /** Any line of the fatal severity is a candidate too, whatever it says. */
  whenFatal?: boolean;
  /** Defaults to the kubelet and Event rows. */
  from?: readonly Speaker[];
  /** Each must match its field. A field that is missing is empty. */
  fields?: Readonly<Record<string, RegExp>>;
  /** Must match the message with its fields. With the `g` flag, each match is an event. */
  where?: RegExp;
  unless?: RegExp;
}

/** What a line is to its rule. `context` is another wording of a failure, which is explained and not counted. */
export type SignalRole =
  | 'failure'
  | 'context'
  | 'blocked'
  | 'controller'
  | 'down'
  | 'either'
  | 'exec'
  | 'good-news'
  | 'hearsay'
  | 'held'
  | 'hook'
  | 'kill'
  | 'liveness'
  | 'postStart'
  | 'preStop'
  | 'readiness'
  | 'restart'
  | 'startup'
  | 'timeout'
  | 'verdict';

export function isFailure(role: SignalRole): boolean {
  return role !== 'context' && role !== 'good-news';
}

/** A pattern as a rule declares it. */
export interface RulePattern extends Pattern {
  /** Where these lines are of another operation than the rest of the rule's. */
  operation?: Operation;
  /** Defaults to `failure`. */
  role?: SignalRole;
  /** Where these lines come at another pace than the rest of the rule's. */
  episodeGap?: Micros;
  /** Puts a node rule's line on the timeline of the pod it names, which the node's fault is keeping waiting. */
  holdsUpPod?: boolean;
  /** For another program's line that gives the reason of a failure beside it: what that failure's error must match. */
  explains?: RegExp;
  /** Takes the error lines that no other signature does. */
  isFallback?: boolean;
  /** For an Event: how its message begins, by which it is known when someone quotes only that. */
  bare?: { opening: RegExp; reason: string };
  /** What the line says, for a timeline. May use `{subject}`. Empty where its cause says it all. */
  says?: string;
}

/** One row of a rule's table from error text to cause. */
export interface KnownCause<Id extends string = string> {
  id: Id;
  when: RegExp;
  says: string;
  advice?: string;
  commands?: readonly string[];
  /** Threads about this very cause. */
  references?: readonly string[];
  /** Says less than any other cause of the same failure, such as a time-out. */
  vague?: boolean;
  /**
   * For a cause that names only a class of faults: the summary gives `both` it and the error's own reason, or
   * only the `reason`. Otherwise the cause stands for a reason that says little more.
   */
  shows?: 'both' | 'reason';
  /** Names only who failed, so a shared cause says more. */
  isCatchAll?: boolean;
  /** The reason of the node's Event that says it is over. */
  endsWith?: string;
}

/** A rule's pattern with what the engine needs to know about the rule. */
export interface Signature extends RulePattern {
  rule: string;
  role: SignalRole;
  /** Whose timeline it joins. */
  scope: 'pod' | 'node';
  /** Repeats further apart than this are separate episodes. */
  episodeGap: Micros;
  causes: readonly KnownCause[];
  /** Tried where the rule has no cause of its own, or only a catch-all. */
  sharedCauses: readonly KnownCause[];
  operation: Operation;
  /** Need not match. Each is tried on the error, and then on the rest of the line. */
  captures: readonly RegExp[];
}

export interface HarmlessPattern extends Pattern {
  name: string;
  /** It is harmless only at some times, so its lines keep their error. */
  mayBeAnError: boolean;
}
