// One machine's judgement, step by step: failures, their proofs and causes, status, impact, severity.
import { groupBy } from '../common/collections.js';
import { shortHash } from '../common/hash.js';
import { copy } from '../common/strings.js';
import { MINUTE } from '../common/time.js';
import type { TimelineRule } from '../detectors/detector.js';
import type { Lines, NodeTimeline } from '../timeline/node-timeline.js';
import { sortHarmless } from './harmless-lines.js';
import { impactOf } from './impact.js';
import { citeProof, type JudgedFailure, type PlacedFailure } from './judged.js';
import { linkCauses } from './links.js';
import { proveByEffects, proofOnNode } from './proof.js';
import { type ReadPod, readNode } from './read-failures.js';
import { setSeverities } from './severity.js';
import { statusOf } from './status.js';
import { type StrayErrors, stillStray, strayErrorsIn } from './stray-errors.js';
import { unknownFailures, sortUnknown } from './unknown-failures.js';

export interface Judgement {
  findings: JudgedFailure[];
  /** One kind may be here several times. */
  harmless: Lines[];
  /** The error lines that are in no finding, and not harmless. */
  strays: StrayErrors[];
}

/** `watched` are the failures that users' rules found. They take part in no link. */
export function judge(
  node: NodeTimeline,
  pods: readonly ReadPod[],
  rules: readonly TimelineRule[],
  watched: readonly PlacedFailure[],
): Judgement {
  const ofNode = readNode(node, pods, rules);
  const known = [...pods.flatMap(({ failures }) => failures), ...ofNode];
  const { harmless, strays: unexcused } = sortHarmless(node, known);
  const [onNode, onPods] = [strayErrorsIn(node.allSignals, [], null), pods.flatMap((pod) => pod.strays)];
  const strays = [...stillStray(onNode, known), ...stillStray(onPods, ofNode), ...unexcused];
  const begin = (failure: PlacedFailure) => unjudged(failure, node);
  const unknown = new Map<JudgedFailure, StrayErrors[]>();
  for (const [failure, lines] of unknownFailures(strays, rules)) unknown.set(begin(failure), lines);
  const builtIn = [...known.map(begin), ...unknown.keys()];
  linkCauses(builtIn);

  const all = [...builtIn, ...watched.map(begin)];
  const effectsFirst = all.toSorted((a, b) => depthOf(b) - depthOf(a));
  const effects = groupBy(all, ({ causedBy }) => causedBy);
  for (const failure of effectsFirst) proveByEffects(failure, effects.get(failure) ?? []);
  for (const failure of all) {
    failure.status = statusOf(failure);
    failure.impact = impactOf(failure);
    citeProof(failure);
  }
  setSeverities(effectsFirst);

  const rest = sortUnknown(unknown, all);
  const findings = all.filter((failure) => !rest.dropped.has(failure));
  makeIdsUnique(findings);
  return { findings, harmless: [...harmless, ...rest.harmless], strays: rest.listed };
}

function unjudged(failure: PlacedFailure, node: NodeTimeline): JudgedFailure {
  const { detector, first, subject, pod } = failure;
  // Zones differ by quarter hours, so the id is the same in whatever shape or zone the log is read.
  const moment = first.timed ? Math.round(first.time) % (15 * MINUTE) : first.line;
  const id = shortHash(
    [detector.id, node.name, pod?.identity.uid ?? pod?.identity.name, subject, moment].join('|'),
  );
  return {
    ...failure,
    id: copy(`f${id}`),
    node,
    causedBy: null,
    status: 'ended',
    impact: null,
    severity: 'info',
    proof: failure.proof ?? proofOnNode(node, failure),
  };
}

function depthOf({ causedBy }: JudgedFailure): number {
  return causedBy ? depthOf(causedBy) + 1 : 0;
}

/** The same fault at the same minute of another hour has the same id. The earliest keeps it. */
function makeIdsUnique(findings: readonly JudgedFailure[]): void {
  for (const [id, twins] of groupBy(findings, (finding) => finding.id)) {
    twins.sort((a, b) => a.first.time - b.first.time);
    for (const [index, twin] of twins.entries()) if (index > 0) twin.id = `f${shortHash(`${id}|${index}`)}`;
  }
}
