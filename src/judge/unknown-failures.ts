// No table of failures is complete. An error that no rule accounts for is a failure like any other.
import { type Group, groupBy, groupsOf, sumOf, maxBy } from '../common/collections.js';
import { shorten } from '../common/plain-text.js';
import { chainsOf } from '../common/spans.js';
import { plural } from '../common/strings.js';
import { formatDuration, MINUTE, SECOND } from '../common/time.js';
import type { TimelineRule, Failure } from '../detectors/detector.js';
import { SHARED_CAUSES } from '../detectors/causes.js';
import { citeEpisode } from '../detectors/episodes.js';
import { isVague } from '../events/reason.js';
import { reasonTemplateOf } from '../events/template.js';
import { ALLOWANCES, type Operation } from '../model/operations.js';
import { SYNC_FAILED, MACHINE_FAULT, EVENT_MESSAGE } from '../vocabulary/wordings.js';
import { type PlacedFailure, place, type JudgedFailure } from './judged.js';
import type { StrayErrors } from './stray-errors.js';

/** An error that harms nobody is still worth a line once it has come back like this. */
const RECURS = { count: 3, span: 5 * MINUTE };
/** Of the brief errors that the log ends with, only the commonest are findings. The rest are listed. */
const MOST_BRIEF = 3;
const LONGEST_OPENING = 70;

/** One for each fault of each pod, with the lines that it accounts for. */
export function* unknownFailures(
  strays: readonly StrayErrors[],
  rules: readonly TimelineRule[],
): Generator<[PlacedFailure, StrayErrors[]]> {
  const ofNode = rules.find(({ id }) => id === 'unknown-node-error');
  const ofPod = rules.find(({ id }) => id === 'unknown-pod-error');
  for (const [pod, own] of groupBy(strays, (stray) => stray.pod)) {
    const rule = pod ? ofPod : ofNode;
    if (!rule) continue;
    const byWording = groupsOf(own, ({ template }) => template);
    for (const wordings of groupsOf(byWording, faultOf))
      for (const failure of place(rule, describe(wordings), pod)) yield [failure, wordings.flat()];
  }
}

/** Each layer logs the error that it passes on, so wordings with one reason are one fault. */
function faultOf([{ said, template }]: Group<StrayErrors>): string {
  return isVague(said.reason) ? template : said.reason;
}

export function operationOf({ said, pod, first, operation }: StrayErrors): Operation {
  if (operation) return operation;
  if (!pod || !said.message.startsWith(SYNC_FAILED))
    return MACHINE_FAULT.test(said.error) ? 'machine' : 'other';
  return first.time >= (pod.deletedAt ?? Infinity) ? 'clean-up' : 'sandbox';
}

/** Gives every line its one place: in a finding, among the harmless, or in the list of the unexplained. */
export function sortUnknown(
  unknown: ReadonlyMap<JudgedFailure, StrayErrors[]>,
  all: readonly JudgedFailure[],
): { dropped: Set<JudgedFailure>; harmless: StrayErrors[]; listed: StrayErrors[] } {
  const causes = new Set(all.filter(({ severity }) => severity !== 'info').map(({ causedBy }) => causedBy));
  const hasHarm = all.some(({ impact, severity }) => impact && severity !== 'info');
  const standsAlone = (failure: JudgedFailure) => {
    const { causedBy, impact, severity, reason, error } = failure;
    if (causes.has(failure)) return true;
    if (severity === 'info') return !causedBy && recurs(failure);
    // Beside a known failure, a line that was cut off before its reason is most likely a piece of it.
    return impact
      ? !isEcho(failure)
      : !causedBy && !(hasHarm && (!reason || !error?.includes(': ')) && failure.count === 1);
  };
  const rest = [...unknown.keys()].filter((failure) => !standsAlone(failure));
  const brief = rest
    .filter(
      ({ status, causedBy, values, severity }) =>
        status === 'ongoing' && !causedBy && !values?.harmless && severity === 'info',
    )
    .sort((a, b) => Number(b.impact !== null) - Number(a.impact !== null) || (b.count ?? 0) - (a.count ?? 0))
    .slice(0, MOST_BRIEF);
  const dropped = new Set(rest.filter((failure) => !brief.includes(failure)));
  for (const failure of all)
    if (failure.causedBy && dropped.has(failure.causedBy)) failure.causedBy = failure.causedBy.causedBy;
  const lines = rest.flatMap((failure) => unknown.get(failure) ?? []);
  // Some are failed syncs that a harmless pattern knows, and that held no pod up for long.
  const harmless = lines.flatMap((stray) => {
    const template = stray.said.captures.harmless;
    return template === undefined ? [] : [{ ...stray, template }];
  });
  return { dropped, harmless, listed: lines.filter(({ said }) => said.captures.harmless === undefined) };
}

/** Another wording of what a rule found. A pod that only this line shows to suffer is news. */
function isEcho({ causedBy, pod }: JudgedFailure): boolean {
  return causedBy !== null && (!pod || causedBy.pod === pod);
}

function recurs({ count = 1, first, last, values }: JudgedFailure): boolean {
  return !values?.harmless && count >= RECURS.count && spanOf({ first, last }) >= RECURS.span;
}

/** The wording that stops a pod speaks for the fault, or else the commonest. */
function describe(wordings: StrayErrors[][]): Failure[] {
  const stopsPod = (stray: StrayErrors) => stray.pod !== null && stray.said.message.startsWith(SYNC_FAILED);
  const weight = (same: StrayErrors[]) => (same.some(stopsPod) ? 1e9 : 0) + sumOf(same, ({ count }) => count);
  const same = maxBy(wordings, weight) ?? [];
  const best = maxBy(same, ({ count }) => count);
  const earliest = maxBy(same, ({ first }) => -first.time);
  const latest = maxBy(same, ({ last }) => last.time);
  if (!best || !earliest || !latest) return [];
  const [{ first }, { last }] = [earliest, latest];
  const [count, span] = [sumOf(same, (stray) => stray.count), spanOf({ first, last })];
  const { error, reason, captures } = best.said;
  const cause = SHARED_CAUSES.find(({ when }) => when.test(error));
  const operation = operationOf(best);
  const what = openingOf(best);
  const ofProgram = `{program} logged ${what ? '"{what}"' : 'an error'}`;
  const logged = captures.event ? 'the Event {event} was recorded' : ofProgram;
  const stretchOf = (stray: StrayErrors) => ({ from: stray.last.time - spanOf(stray), to: stray.last.time });
  const times = count > 1 ? ` ${plural(count, 'time')}` : '';
  return [
    {
      confidence: count >= RECURS.count || operation === 'machine' ? 'likely' : 'possible',
      summary: stopsPod(best)
        ? 'the pod {cannot} be synced{lasting}{why}'
        : `${logged}${times}${span >= SECOND ? ` in ${formatDuration(span)}` : ''}{why}`,
      evidence: citeEpisode({ first, last, bestEvidence: best.first, count, span }),
      cause: cause && { ...cause, shows: 'reason' },
      error,
      reason,
      first,
      last,
      count,
      stretches: chainsOf(same, stretchOf, 0).map(({ from, to }) => ({ from, to })),
      pause: count < RECURS.count ? 0 : Math.max(latest.pause ?? 0, same.length === count ? span / count : 0),
      values: { ...captures, program: nameOf(first), what, ...cause?.when.exec(error)?.groups },
      operation,
      // A disk that fails matters before any pod suffers.
      floor: operation === 'machine' && count >= RECURS.count ? 'error' : undefined,
      isMoot: captures.harmless !== undefined && (count < RECURS.count || span < ALLOWANCES.handover),
      proof: latest.proof,
      success: latest.success,
    },
  ];
}

/** The first words say which part of the program failed, and at what. Empty where the reason says as much. */
function openingOf({ said: { message, reason } }: StrayErrors): string {
  if (message === EVENT_MESSAGE || message === 'Unhandled Error') return '';
  const [opening = ''] = message.split(': ', 1);
  return reason.includes(opening.slice(0, 30)) ? '' : shorten(reasonTemplateOf(opening), LONGEST_OPENING);
}

function spanOf({ first, last }: Pick<StrayErrors, 'first' | 'last'>): number {
  return last.time - (first.happenedAt ?? first.time);
}

function nameOf({ program, speaker }: StrayErrors['first']): string {
  return speaker === 'kubelet' ? 'the kubelet' : program || `the ${speaker}`;
}
