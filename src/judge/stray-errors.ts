// An error line is explained by a finding of a rule that claims it. Where there is none, it must not vanish.
import { SpanIndex } from '../common/spans.js';
import { type Micros, MINUTE } from '../common/time.js';
import type { Citation } from '../detectors/detector.js';
import { ECHO } from '../detectors/episodes.js';
import { parseReason, templateOf } from '../events/template.js';
import type { Fact } from '../model/event.js';
import { type Operation, OPERATIONS } from '../model/operations.js';
import type { PodSummary } from '../timeline/pod-summary.js';
import { extentOf, type Signal, type Success } from '../timeline/step.js';
import type { Lines, NodeTimeline } from '../timeline/node-timeline.js';
import { indexed, type PlacedFailure } from './judged.js';
import { HARMLESS } from '../detectors/harmless/index.js';
import { DETECTORS } from '../detectors/index.js';

const LINGERS = 2 * MINUTE;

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

/** The lines that came when no kubelet was starting are errors, unless something excuses them. */
export function sortHarmless(
  node: NodeTimeline,
  findings: readonly PlacedFailure[],
): { harmless: Lines[]; strays: StrayErrors[] } {
  const late = new Map(node.harmlessButLate);
  const strays: StrayErrors[] = [];
  for (const { name, atStartUpOr } of HARMLESS) {
    const lines = late.get(name);
    const fact = lines?.first.fact;
    if (!atStartUpOr || !lines || fact?.kind !== 'harmless') continue;
    const explains = ({ detector, last }: PlacedFailure) =>
      atStartUpOr.some((rule) => rule === detector.id) && last.time + LINGERS >= lines.last.time;
    if (findings.some(explains) || isAroundRegistration(lines, node) || isEndOfUnseenStart(lines, node))
      continue;
    late.delete(name);
    strays.push({
      ...lines,
      template: `${name}, with no kubelet starting`,
      said: { ...fact, reason: parseReason(fact.error).text, claimedBy: [], captures: {} },
      pod: null,
      operation: operationBehind(lines, atStartUpOr[0]),
    });
  }
  return { harmless: [...node.harmless.values(), ...late.values()], strays };
}

/** A wait that goes on without a pause is the outage that would have explained it. */
function operationBehind({ first, last, count }: Lines, rule: string | undefined): Operation | undefined {
  const operation = DETECTORS.find(({ id }) => id === rule)?.operation;
  return operation && last.time - first.time <= count * OPERATIONS[operation].retry ? operation : undefined;
}

/** A kubelet registers once, so that shows a start whose first lines are cut off. */
function isAroundRegistration({ first, last }: Lines, node: NodeTimeline): boolean {
  return node
    .all('node-registered')
    .some(({ first: { time } }) => first.time >= time - LINGERS && last.time <= time + LINGERS);
}

/** The log opens with them, they stop at once, and the same kubelet goes on. */
function isEndOfUnseenStart({ last }: Lines, node: NodeTimeline): boolean {
  const [run] = node.runs.all;
  return run?.startSeen === false && last.time - run.from <= MINUTE && run.to - last.time > LINGERS;
}
