// What a rule is, what it is given and what it gives back. It says what its lines mean; judge/ weighs that.
//
// A rule's texts may hold `{pod}`, `{namespace}`, `{uid}`, `{node}`, `{subject}`, `{since}`, `{cannot}` (which is
// "could not" once it is over) and whatever its patterns captured. A summary may also hold `{why}`: a colon with
// the cause or the error's reason, `{lasting}`: " for" and its length, and `{keeps|kept}`: words for while it goes
// on and afterwards. In commands the values are shell-quoted.

import type { Span } from '../common/spans.js';
import type { Micros } from '../common/time.js';
import type { LineFilter } from '../events/reading.js';
import type { LogEvent, UserRuleId } from '../model/event.js';
import type { Operation, Allowance } from '../model/operations.js';
import type { BackOff, Confidence, EvidenceRole, Severity } from '../model/report.js';
import type { KnownCause, RulePattern, SignalRole } from '../model/signature.js';
import type { NodeCoverage } from '../timeline/coverage.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import type { PodSummary } from '../timeline/pod-summary.js';
import type { PodTimeline } from '../timeline/pod-timeline.js';
import type { Signal, Success } from '../timeline/step.js';
import type { TrackedPod } from '../timeline/tracked-pod.js';
import type { SharedCause } from './causes.js';
import type { Episode } from './episodes.js';

/** What built-in rules and users' have in common. */
interface RuleInfo<Cause extends string = string> {
  title: string;
  /** The mechanism, in plain words. */
  explanation: string;
  advice: string;
  commands: readonly string[];
  /** Threads about the symptom whatever its cause: `owner/repository#number`, or a URL. See also known-bugs.ts. */
  references?: readonly string[];
  /** The `--v` below which the rule can miss a case. */
  needsVerbosity?: number;
  /** What the subject of a pod's finding is, where it is not a container. */
  about?: 'volume';
  signatures?: readonly RulePattern[];
  /** What fails. Its row in model/operations.ts says what that harms, and what shows it to work again. */
  operation: Operation;
  /** The least severity, for what matters before anybody suffers. */
  floor?: Severity;
  /** Its errors are a program's own output, which says nothing about the node's disks or names. */
  quotesOutput?: boolean;
  /** What to keep from any line that a signature matches, as named groups. */
  captures?: readonly RegExp[];
  /** The pause that parts two failures, where that is not the operation's retry period. */
  episodeGap?: Micros;
  causes?: readonly KnownCause<Cause>[];
  /** The captures that measure a known cause, and do not tell it from another. */
  figures?: readonly string[];
}

export interface RuleContext {
  node: NodeTimeline;
  /** Null for a node's rule, and for a failure whose pod no line names. */
  pod: PodTimeline | null;
  /** What the rule's own signatures matched there. */
  signals: readonly Signal[];
  /** For a node's rule, all its pods. */
  pods: readonly PodSummary[];
  /** For a pod's rule, the pod that had its name before it. */
  predecessor: () => PodSummary | undefined;
}

/**
 * A built-in rule, which reads timelines. Each episode of the lines that its signatures match is a failure,
 * unless it has a `check` of its own.
 */
export interface RuleDefinition<Cause extends string = string> extends RuleInfo<Cause> {
  /** What went wrong. It is the title unless this or `describe` gives it. */
  summary?: string;
  /** What a failure's line says in a timeline, if not `summary`. A signature's own `says` comes first, even if undefined. */
  says?: string;
  /** Picks the lines that are failures, where their roles alone do not tell. */
  failuresIn?(context: RuleContext): Signal[];
  /** Finds the line that gives the reason of an episode whose own lines do not. */
  reasonIn?(episode: Episode<NoInfer<Cause> | SharedCause>, context: RuleContext): Signal | undefined;
  /** What else the rule reads from an episode, or null if that is no failure. */
  describe?(episode: Episode<NoInfer<Cause> | SharedCause>, context: EpisodeContext): Partial<Failure> | null;
  /** For a rule that reads the order of events. It runs whether or not a signature matched. */
  check?(context: RuleContext): Iterable<Failure>;
}

export interface EpisodeContext extends RuleContext {
  /** The rule's `good-news` lines, by time. */
  goodNews: readonly LogEvent<'signal'>[];
}

export type Rule = RuleDefinition & { scope: 'pod' | 'node' };

/** One with the id that its file gives it. */
export type TimelineRule = Rule & { id: string };

/** A user's rule. It can change no timeline, and no finding of a rule that knows its lines. */
export interface StreamRule extends RuleInfo {
  id: UserRuleId;
  scope: 'pod' | 'node';
  filters: readonly LineFilter[];
  /** It may have something to say of a pod or node without being handed any line. */
  isSequence?: boolean;
  /** Set for a rule that names noise. Such a rule watches nothing. */
  harmlessBecause?: string;
  /** Begins to watch one pod or one node. */
  watch?(node: NodeTimeline, coverage: NodeCoverage, pod: TrackedPod | null): Watch;
}

export interface Watch {
  /** The lines that it has seen and not yet settled. */
  readonly held?: readonly LogEvent<'watched'>[];
  see(event: LogEvent<'watched'>): void;
  /** What there is to say so far. It changes nothing. */
  check(pod: PodSummary | null): Failure[];
}

export type Detector = TimelineRule | StreamRule;

export interface Citation {
  event: LogEvent;
  label: string;
  role: EvidenceRole;
}

/** Which of a rule's summaries a finding has, where the cause does not tell. */
type Variant =
  | 'behind-pull'
  | 'exec-timeouts'
  | 'fatal-later'
  | 'final-exit'
  | 'hook'
  | 'killed'
  | 'node-wide'
  | 'outside-pods'
  | 'own-limit'
  | 'postStart'
  | 'preStop'
  | 'raced-deletion'
  | 'releasing'
  | 'suspected'
  | 'told-to-stop';

/** An operation on a thing failed, for a reason. It spans its evidence unless `first` and `last` are given. */
export interface Failure<Cause extends string = string> {
  confidence: Confidence;
  /** A template. Text from the log goes in through `values`, never into the template itself. */
  summary: string;
  variant?: Variant | undefined;
  evidence: Citation[];
  subject?: string;
  cause?: KnownCause<Cause> | undefined;
  /** The error in the log's own words, and its reason. */
  error?: string;
  reason?: string;
  first?: LogEvent;
  last?: LogEvent;
  count?: number;
  /** When it was failing, oldest first, where that is not all of the time from `first` to `last`. */
  stretches?: Span[] | undefined;
  /** The longest pause between two attempts. */
  pause?: Micros;
  backOff?: BackOff | undefined;
  /** The pods that a node's fault held up. */
  affects?: readonly PodSummary[];
  /** In place of the rule's or the cause's. */
  commands?: readonly string[];
  values?: Readonly<Record<string, string | undefined>>;

  /** These three stand in for the rule's and its operation's. */
  operation?: Operation;
  floor?: Severity | undefined;
  allowance?: Allowance | undefined;
  /** A line that shows it repaired, where the rule knows one that its operation does not. */
  proof?: Citation | undefined;
  /** A later line that shows its operation working. */
  success?: Success | undefined;
  /** `holds`: it is logged once, and goes on until something ends it. `over`: its lines say that it has ended. */
  course?: 'holds' | 'over' | undefined;
  /** Whether healthy pods or nodes go through it too, for a while. By default its number of attempts decides. */
  isRoutine?: boolean | undefined;
  /** Nobody waits for the operation any more, so it harms nobody. */
  isMoot?: boolean;
}

export function cite(event: LogEvent, label: string, role: EvidenceRole = 'context'): Citation {
  return { event, label, role };
}

/** Cites a line that may not be there. */
export function citeAny(event: LogEvent | undefined, label: string, role?: EvidenceRole): Citation[] {
  return event ? [cite(event, label, role)] : [];
}

export function proofAt(event: LogEvent | undefined, label = 'recovers'): Citation | undefined {
  return event && cite(event, label, 'recovery');
}

export function withRole(signals: readonly Signal[], ...roles: SignalRole[]): Signal[] {
  return signals.filter(({ role }) => roles.includes(role));
}

export function isStreamRule(detector: Detector): detector is StreamRule {
  return 'filters' in detector;
}

export function podRule<const Cause extends string = never>(rule: RuleDefinition<Cause>): Rule {
  return { ...rule, scope: 'pod' };
}

export function nodeRule<const Cause extends string = never>(rule: RuleDefinition<Cause>): Rule {
  return { ...rule, scope: 'node' };
}

/** A rule that reads the order of a pod's events, and so has nothing to say of lines that name no pod. */
export function podSequence(
  rule: RuleInfo<never> & { check(pod: PodTimeline, context: RuleContext): Iterable<Failure> },
): Rule {
  return podRule({ ...rule, check: (context) => (context.pod ? rule.check(context.pod, context) : []) });
}
