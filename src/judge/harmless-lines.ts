// Some lines are harmless only while a kubelet starts, or while a finding explains them.
import { MINUTE } from '../common/time.js';
import { HARMLESS } from '../detectors/harmless/index.js';
import { DETECTORS } from '../detectors/index.js';
import { parseReason } from '../events/template.js';
import { type Operation, OPERATIONS } from '../model/operations.js';
import type { Lines, NodeTimeline } from '../timeline/node-timeline.js';
import type { PlacedFailure } from './judged.js';
import type { StrayErrors } from './stray-errors.js';

const LINGERS = 2 * MINUTE;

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
