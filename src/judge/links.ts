// Links each failure to its cause. They must overlap, but a cause may be logged after its symptom.
import { groupBy, unique, maxBy } from '../common/collections.js';
import type { SpanIndex, Span } from '../common/spans.js';
import { MINUTE, SECOND, type Micros } from '../common/time.js';
import { isVague } from '../events/reason.js';
import { OPERATIONS, ALLOWANCES } from '../model/operations.js';
import { extentOf } from '../timeline/step.js';
import { DEPENDENCIES } from './dependencies.js';
import { indexed, type JudgedFailure, isUnknown, onsetOf } from './judged.js';
import { hasHung } from './status.js';

/** How long after its last line a failure is still felt, if nothing shows its end. A hung call is logged this late too. */
const AFTERMATH = 2 * MINUTE;
/** Two programs log one moment this far apart. */
const SAME_MOMENT = 2 * SECOND;
/** What is under way at a repair may still fail. */
const IN_FLIGHT = 15 * SECOND;
/** The longest that any row lets a cause linger. */
const LONGEST_LINGER = 10 * MINUTE;

/** Sockets, addresses and files that an error names. */
const THING =
  /\bdial (?:tcp|unix) (?!lookup)([\w./:[\]-]*\w)|https?:\/\/([\w.[\]-]+:\d+)|\b(?:open|stat|mkdir|read|write) (\/[\w./-]+)/g;

/** Takes the failures of one node. */
export function linkCauses(failures: readonly JudgedFailure[]): void {
  const byRule = groupBy(failures, ({ detector }) => detector.id);
  const failuresOf = (rules: readonly string[]) => rules.flatMap((rule) => byRule.get(rule) ?? []);
  for (const { of, on, inPod, tie, lingers, ...tests } of DEPENDENCIES) {
    const causes = failuresOf(on).filter((cause) => tests.cause?.(cause) ?? true);
    if (causes.length === 0) continue;
    const indexes = indexed(causes, ({ pod }) => [inPod ? pod : null], reachOf);
    for (const effect of of ? failuresOf(of) : failures) {
      // A `describe` is often pasted without the pod's name.
      if (inPod && !effect.pod && effect.first.speaker !== 'event') continue;
      if (tests.effect && !tests.effect(effect)) continue;
      const isTied = (cause: JudgedFailure) =>
        cause.detector !== effect.detector && (tie?.(effect, cause) ?? true);
      link(effect, [indexes.get(inPod ? effect.pod : null)], isTied, lingers);
    }
  }
  linkByThings(failures);
}

/** Of failures that name one thing or give one reason, the node's outage explains the rest. */
function linkByThings(failures: readonly JudgedFailure[]): void {
  const things = new Map(failures.map((failure) => [failure, thingsOf(failure)]));
  const index = (causes: readonly JudgedFailure[]) =>
    indexed(causes, (cause) => things.get(cause) ?? [], reachOf);
  const among = (indexes: ReturnType<typeof index>, effect: JudgedFailure) =>
    (things.get(effect) ?? []).map((thing) => indexes.get(thing));
  const [known, unknown] = [failures.filter((each) => !isUnknown(each)), failures.filter(isUnknown)];
  const outages = index(
    known.filter(({ pod, operation }) => !pod && OPERATIONS[operation].harm === 'not-ready'),
  );
  const unknownOfNode = index(unknown.filter(({ pod }) => !pod));
  for (const effect of failures.filter(({ pod }) => pod)) {
    link(effect, among(outages, effect), () => true);
    // An error of the same moment is only another wording of the pod's.
    link(effect, among(unknownOfNode, effect), (cause) => onsetOf(effect) - onsetOf(cause) > SAME_MOMENT);
  }
  if (unknown.length === 0) return;
  const explaining = index([
    ...known,
    ...unknown.filter(({ operation, pod }) => pod && operation !== 'other'),
  ]);
  for (const effect of unknown)
    link(effect, among(explaining, effect), ({ pod }) => !pod || !effect.pod || pod === effect.pod);
}

function thingsOf({ error = '', reason = '', detector }: JudgedFailure): string[] {
  // A program's own output names its own things.
  if (detector.quotesOutput) return reason.includes(' ') ? [reason] : [];
  const named = Array.from(
    error.matchAll(THING),
    ([, dialled, called, file]) => dialled ?? called ?? file ?? '',
  );
  return unique([...named, ...(isVague(reason) ? [] : [reason])]);
}

/** The cause is the one that covers most of the effect, and of equals the nearest. */
function link(
  effect: JudgedFailure,
  indexes: readonly (SpanIndex<JudgedFailure> | undefined)[],
  isTied: (cause: JudgedFailure) => boolean,
  lingers = AFTERMATH,
): void {
  if (effect.causedBy) return;
  const span = effect.first.timed ? { from: onsetOf(effect), to: effect.last.time } : extentOf(effect);
  const earliest = span.from - (OPERATIONS[effect.operation].hangs ? AFTERMATH : 0);
  // Its line may be on the shelf, so that is asked last.
  const reaches = ({ to }: Span) => to >= span.from || (to >= earliest && hasHung(effect.first));
  const overlapWith = (cause: JudgedFailure) => {
    const { from, to } = reachOf(cause, lingers);
    return Math.min(to, span.to) - Math.max(from, span.from);
  };
  const fitting = indexes
    .flatMap((index) => index?.during(earliest, span.to + IN_FLIGHT) ?? [])
    .filter((cause) => isTied(cause) && reaches(reachOf(cause, lingers)) && !descendsFrom(cause, effect))
    .filter((cause) => accountsFor(cause, span, lingers) || overlapWith(cause) * 2 >= span.to - span.from);
  effect.causedBy =
    maxBy(fitting.reverse(), (cause) => Math.min(overlapWith(cause), Number.MAX_VALUE)) ?? null;
}

/** A cause that comes late, or that its effect long outlives, explains only a part. */
function accountsFor(cause: JudgedFailure, effect: Span, lingers: Micros): boolean {
  if (!cause.first.timed || effect.from === -Infinity) return true;
  const { from, to } = reachOf(cause, lingers);
  // What happened once may have left damage behind.
  if (OPERATIONS[cause.operation].retry === 0) return from <= effect.from + ALLOWANCES.turn;
  // The kernel stops repeating itself, so its silence shows no end.
  const mayGoOn = cause.operation === 'machine' && !cause.proof && !cause.course;
  return from <= effect.from + ALLOWANCES.warmUp && (mayGoOn || effect.to <= to + AFTERMATH);
}

/** When a failure can be felt. */
function reachOf(cause: JudgedFailure, lingers = LONGEST_LINGER): Span {
  const { first, last, proof, course, stretches } = cause;
  if (!first.timed) return extentOf(cause);
  const from = onsetOf(cause);
  const end = Math.max(last.time, stretches?.at(-1)?.to ?? -Infinity);
  const repaired = (proof?.event.time ?? Infinity) + IN_FLIGHT;
  return { from, to: Math.min(repaired, course === 'holds' ? Infinity : end + lingers) };
}

function descendsFrom(failure: JudgedFailure | null, ancestor: JudgedFailure): boolean {
  return failure !== null && (failure === ancestor || descendsFrom(failure.causedBy, ancestor));
}
