// Most failures are a few message fragments and a table of causes. This turns such a declaration into a detector.
import { SpanIndex } from '../common/spans.js';
import { formatCount } from '../common/strings.js';
import { type Micros, SECOND } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import { isFailure } from '../model/signature.js';
import type { Signal } from '../timeline/step.js';
import {
  type RuleInfo,
  type RuleContext,
  type Failure,
  type Rule,
  proofAt,
  type Citation,
  cite,
  citeAny,
} from './detector.js';
import { type Episode, episodesOf, stretchesOf } from './episodes.js';
import { goodNewsAfter, goodNewsIn } from './good-news.js';
import type { SharedCause } from './shared-causes.js';

export interface SignatureRule<Cause extends string = string> extends RuleInfo<Cause> {
  /** What went wrong. It is the title unless this or `describe` gives it. */
  summary?: string;
  /** What a failure's line says in a timeline, unless its signature has a `says` of its own, even an undefined one. */
  says?: string;
  /** The captures that measure a fault, and do not tell it from another. */
  figures?: readonly string[];
  /** Picks the lines that are failures, where their roles alone do not tell. */
  failuresIn?: (context: RuleContext) => Signal[];
  /** What else the rule reads from an episode, or null if that is no failure. */
  describe?: (
    episode: Episode<NoInfer<Cause> | SharedCause>,
    context: EpisodeContext,
    failure: Failure<NoInfer<Cause> | SharedCause>,
  ) => Partial<Failure> | null;
}

/** A long log has many episodes, so what each looks up is sorted once. */
export interface EpisodeContext extends RuleContext {
  /** The rule's `context` lines. */
  remarks: SpanIndex<Signal>;
  /** Its `good-news` lines, by time. */
  goodNews: readonly LogEvent<'signal'>[];
}

/** A pod's failure is one finding however often it pauses. */
export function podRule<const Cause extends string = never>(rule: SignatureRule<Cause>): Rule {
  return signatureRule(rule, 'pod', Infinity);
}

/** A node's outages are each their own. */
export function nodeRule<const Cause extends string = never>(rule: SignatureRule<Cause>): Rule {
  return signatureRule(rule, 'node', rule.episodeGap ?? 0);
}

function signatureRule<Cause extends string>(
  { says, figures, failuresIn, describe = () => ({}), ...rule }: SignatureRule<Cause>,
  scope: Rule['scope'],
  gap: Micros,
): Rule {
  return {
    ...rule,
    scope,
    needsSignals: true,
    signatures: rule.signatures?.map((each) =>
      isFailure(each.role ?? 'failure') ? { says, ...each } : each,
    ),
    causes: rule.causes?.map((cause) => ({ ...cause, figures })),
    check(context) {
      const { signals } = context;
      const failures = failuresIn?.(context) ?? signals.filter(({ role }) => isFailure(role));
      const remarks = new SpanIndex(
        signals.filter(({ role }) => role === 'context'),
        ({ time, last }) => ({ from: time, to: last.time }),
      );
      const around = { ...context, remarks, goodNews: goodNewsIn(signals) };
      // The signals are the rule's own, and so are their causes.
      return (episodesOf(failures, gap) as Episode<Cause>[]).flatMap((episode) => {
        const failure = {
          ...failureOf(episode),
          summary: rule.summary ?? rule.title,
          proof: proofAt(goodNewsAfter(episode, around.goodNews)),
        };
        const changes = describe(episode, around, failure);
        return changes ? [{ ...failure, ...changes, values: { ...failure.values, ...changes.values } }] : [];
      });
    },
  };
}

/** Gives a failure the reason of a line that is not its own, such as one that names no pod. */
export function reasonFrom(told: Signal | undefined, failure: Failure, line = told?.first): Failure {
  if (!told || !line) return failure;
  const { error, reason, captures } = line.fact;
  const evidence = [...failure.evidence, cite(line, 'the reason', 'reason')];
  return {
    ...failure,
    cause: told.cause,
    error,
    reason,
    values: { ...failure.values, ...captures },
    evidence,
  };
}

function failureOf<Cause extends string>(episode: Episode<Cause>): Omit<Failure<Cause>, 'summary'> {
  const { first, began, last, count, subject, cause, bestEvidence, captures, steps, operation, success } =
    episode;
  return {
    confidence: 'proven',
    evidence: citeEpisode(episode),
    subject,
    cause,
    error: bestEvidence.fact.error,
    reason: bestEvidence.fact.reason,
    first: began < first.time ? { ...first, time: began } : first,
    last,
    count,
    stretches: stretchesOf(steps),
    pause: count < 3 ? 0 : steps.reduce((most, { longestPause }) => Math.max(most, longestPause), 0),
    values: captures,
    operation,
    success,
  };
}

export function citeEpisode({
  first,
  last,
  bestEvidence,
  count,
  span,
}: Pick<Episode, 'count' | 'span'> & Record<'first' | 'last' | 'bestEvidence', LogEvent>): Citation[] {
  if (count === 1 && span < SECOND) return [cite(bestEvidence, 'the failure', 'failure')];
  const causeIn = ({ fact }: LogEvent) => (fact.kind === 'signal' ? (fact.cause ?? fact.reasonKey) : null);
  const isApart = bestEvidence !== first && bestEvidence !== last && causeIn(bestEvidence) !== causeIn(first);
  const lastGivesReason = bestEvidence === last && causeIn(last) !== causeIn(first);
  const again = last === first ? undefined : last;
  return [
    cite(
      first,
      first.repeats > 1 ? `last of ${formatCount(first.repeats)} reports` : 'first failure',
      'failure',
    ),
    ...citeAny(isApart ? bestEvidence : undefined, 'the reason', 'reason'),
    ...citeAny(
      again,
      lastGivesReason ? 'last failure, with the reason' : 'last failure',
      lastGivesReason ? 'reason' : 'failure',
    ),
  ];
}
