// An error line is explained by a finding of a rule that claims it. Where there is none, it must not vanish.
import { SpanIndex } from '../common/spans.js';
import { type Micros } from '../common/time.js';
import type { Citation } from '../detectors/detector.js';
import { ECHO } from '../detectors/episodes.js';
import { templateOf } from '../events/template.js';
import type { Fact } from '../model/event.js';
import type { Operation } from '../model/operations.js';
import type { PodSummary } from '../timeline/pod-summary.js';
import { extentOf, type Signal, type Success } from '../timeline/step.js';
import type { Lines } from '../timeline/node-timeline.js';
import { indexed, type PlacedFailure } from './judged.js';

type Extent = Pick<PlacedFailure, 'first' | 'last'>;

/** Error lines of one kind, without a long pause, that no finding covers. */
export interface StrayErrors extends Lines {
  /** What the first of them says. */
  said: Pick<Fact<'signal'>, 'message' | 'error' | 'reason' | 'claimedBy' | 'captures'>;
  pod: PodSummary | null;
  /** What fails, where its words alone do not show that. */
  operation?: Operation | undefined;
  pause?: Micros;
  success?: Success | undefined;
  proof?: Citation | undefined;
}

/** A pod's findings cover the other wordings of its failures, whichever rule claims those. */
export function strayErrorsIn(
  signals: readonly Signal[],
  findings: readonly Extent[],
  pod: PodSummary | null,
): StrayErrors[] {
  const erring = signals.filter(({ errors }) => errors);
  if (erring.length === 0) return [];
  const index = new SpanIndex(findings, extentOf);
  return erring.flatMap(({ errors, last, signature, longestPause: pause, success }) => {
    if (!errors) return [];
    const { count, example: first } = errors;
    if (!signature.isFallback && isCovered({ first, last }, index)) return [];
    const template = templateOf(first.fact.message, first.fact.error);
    return { first, last, count, template, said: first.fact, pod, pause, success: success ?? undefined };
  });
}

/** Those that no finding of a rule that claims them covers either. */
export function stillStray(
  strays: readonly StrayErrors[],
  findings: readonly PlacedFailure[],
): StrayErrors[] {
  const byRule = indexed(findings, ({ detector }) => [detector.id], extentOf);
  return strays.filter((stray) => !stray.said.claimedBy.some((rule) => isCovered(stray, byRule.get(rule))));
}

/** Lines that long outlast a finding are news of their own. */
function isCovered(stray: Extent, findings: SpanIndex<Extent> | undefined): boolean {
  const { from, to } = extentOf(stray);
  return findings?.touches(stray.last.timed ? to - ECHO : from, to + ECHO) ?? false;
}
