import { groupBy, maxBy, unique } from '../common/collections.js';
import { countWhile, type Span } from '../common/spans.js';
import { formatCount } from '../common/strings.js';
import { type Micros, MINUTE, SECOND } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import { isSameEpisode, occurrences, type Signal, type Step, type Success } from '../timeline/step.js';
import { type Citation, cite, citeAny, type Failure } from './detector.js';

/** Longer than the longest back-off, so that a silence this long means that the failure has stopped. */
export const DEFAULT_EPISODE_GAP = 6 * MINUTE;

/** Another wording of a failure can trail it by one hung call. */
export const ECHO = 3 * MINUTE;
/** One failure is logged in several wordings, of which only some may show its cause. */
const KNOWN_CAUSE_WEIGHS = 4;
/** The wordings of one attempt are closer than this. */
const NEXT_ATTEMPT = SECOND;
/** A new reason is more than a last hiccup once the failure has gone on with it for this long. */
const FOR_GOOD = MINUTE;
/** A cut may go through an escape, and be marked. */
const CUT_END = /\\?(?:…\[cut\])?$/;
/** Ids, ports and times differ between repeats. */
const NUMBER = /[\da-f]+/g;

/** Many lines that are one failure. */
export interface Episode<Cause extends string = string> extends Failure<Cause> {
  steps: Signal[];
  /** The line that says most about why. */
  bestEvidence: LogEvent<'signal'>;
  span: Micros;
  /** The longest duration that its lines give, such as the wait before a retry. */
  longest: Micros;
  subject: string;
  first: LogEvent<'signal'>;
  last: LogEvent<'signal'>;
  /** Attempts, not lines. */
  count: number;
  /** What its lines captured. Where they differ, the best evidence and then the earliest line decides. */
  values: Readonly<Record<string, string | undefined>>;
}

/** Groups steps by subject, and parts those that lie further apart than `gap`. */
export function episodesOf(steps: readonly Signal[], gap: Micros): Episode[] {
  return [...bySubject(steps).values()]
    .flatMap((group) => splitAtGaps(group, gap))
    .flatMap((group) => toEpisode(group) ?? []);
}

/** A line that names no container or volume is another wording of a failure that does. */
function bySubject(steps: readonly Signal[]): Map<string, Signal[]> {
  const named = steps.filter((step) => step.subject !== '').sort((a, b) => a.time - b.time);
  const firstFrom = (time: Micros) => countWhile(named, (other) => other.time < time);
  const nearest = ({ time }: Signal) => {
    const [before, after] = [named[firstFrom(time) - 1], named[firstFrom(time)]];
    const isBefore = before && time - before.time <= (after?.time ?? Infinity) - time;
    return (isBefore ? named[firstFrom(before.time)] : after)?.subject ?? '';
  };
  return groupBy(steps, (step) => step.subject || nearest(step));
}

function splitAtGaps(steps: readonly Signal[], gap: Micros): Signal[][] {
  const groups: Signal[][] = [];
  let open: Signal[] = [];
  for (const step of steps) {
    const stillOpen = open.filter((earlier) =>
      isSameEpisode(earlier, step.time, Math.max(gap, earlier.signature.episodeGap)),
    );
    if (groups.length === 0 || (step.first.timed && open.length > 0 && stillOpen.length === 0))
      groups.push([]);
    groups.at(-1)?.push(step);
    if (step.first.timed) open = gap === Infinity ? [step] : [...stillOpen, step];
  }
  return groups;
}

/** Whether a line's error is only the beginning of another's, as where a paste ends in the middle of a repeat. */
export function isCutShort(line: LogEvent<'signal'>, steps: readonly Signal[]): boolean {
  const shapeOf = (error: string) => error.replace(CUT_END, '').replace(NUMBER, '0');
  const others = unique(
    steps
      .flatMap(({ first, reasons }) => [first, ...reasons.map(({ example }) => example)])
      .map(({ fact }) => fact.error),
  ).filter((error) => error !== line.fact.error);
  if (others.length === 0) return false;
  const beginning = shapeOf(line.fact.error);
  return others.map(shapeOf).some((whole) => whole.length > beginning.length && whole.startsWith(beginning));
}

/** The commonest specific reason leads, unless another has taken its place for good. */
function bestOf(steps: readonly Signal[]): { step: Signal; line: LogEvent<'signal'> } | undefined {
  const totals = new Map<string, number>();
  for (const { key, count } of steps.flatMap(({ reasons }) => reasons))
    totals.set(key, (totals.get(key) ?? 0) + count);
  const final = maxBy(steps, ({ last }) => last.line)?.last;
  const fragment = final && isCutShort(final, steps) ? final : undefined;
  const candidates = steps.flatMap((step) =>
    (step.reasons.length > 0 ? step.reasons : [undefined]).map((reason) => {
      const { cause } = step;
      const isExact = !cause?.vague && Boolean(reason ?? (cause && !cause.shows));
      const exactness = isExact ? 3 : !cause ? 0 : cause.vague ? 1 : 2;
      const lines = reason ? (totals.get(reason.key) ?? 0) : occurrences([step]);
      const line = reason?.example ?? step.first;
      return {
        step,
        line,
        latest: reason?.latest ?? step.last.time,
        fault: cause && !cause.isCatchAll ? cause.id : reason?.key,
        isExact,
        weight: line === fragment ? 0 : exactness * 1e9 + lines * (cause ? KNOWN_CAUSE_WEIGHS : 1),
      };
    }),
  );
  const end = latestOf(steps)?.last.time ?? 0;
  const faults = groupBy(candidates, ({ fault }) => fault);
  const leaderOf = (among: typeof candidates): (typeof candidates)[number] | undefined => {
    const leader = maxBy(among, ({ weight }) => weight);
    if (!leader?.line.timed) return leader;
    const ceased = maxBy(faults.get(leader.fault) ?? [], ({ latest }) => latest)?.latest ?? end;
    const successors = among.filter(
      ({ isExact, line }) =>
        isExact &&
        line.time > Math.max(ceased, leader.line.time) + NEXT_ATTEMPT &&
        line.time <= end - FOR_GOOD,
    );
    return leaderOf(successors) ?? leader;
  };
  return leaderOf(candidates);
}

function toEpisode(all: Signal[]): Episode | undefined {
  const timed = all.filter((step) => step.first.timed);
  const steps = timed.length > 0 ? timed : all;
  const [first, latest, best] = [steps[0]?.first, latestOf(steps), bestOf(all)];
  if (!first || !latest || !best) return undefined;
  const values = {};
  for (const { fact } of [...all.toReversed(), best.line]) Object.assign(values, fact.captures);
  const span = latest.last.time - Math.min(beginningOf(steps), first.happenedAt ?? first.time);
  const lines = { first, last: latest.last, bestEvidence: best.line, count: occurrences(steps), span };
  return {
    ...lines,
    steps,
    longest: steps.reduce((most, { longest }) => Math.max(most, longest), 0),
    confidence: 'proven',
    summary: '',
    evidence: citeEpisode(lines),
    subject: all.find((step) => step.subject !== '')?.subject ?? '',
    cause: best.step.cause,
    error: best.line.fact.error,
    reason: best.line.fact.reason,
    values,
    stretches: stretchesOf(steps),
    pause: lines.count < 3 ? 0 : steps.reduce((most, { longestPause }) => Math.max(most, longestPause), 0),
    operation: best.step.signature.operation,
    success: successAfter(latest, steps),
  };
}

/** The step that ends last. */
export function latestOf<Item extends Step>(steps: readonly Item[]): Item | undefined {
  return maxBy(steps, ({ last }) => last.time);
}

/** One that also came between its failures has to last. */
function successAfter({ success, last }: Signal, steps: readonly Signal[]): Success | undefined {
  if (!success) return undefined;
  const { kind } = success.event.fact;
  const cameBefore = steps.some(
    (step) => step.success?.event.fact.kind === kind && step.success.event.time < last.time,
  );
  return cameBefore ? { ...success, isSure: false } : success;
}

/** When it was failing. A pod's episode runs on across any pause. */
export function stretchesOf(steps: readonly Signal[]): Span[] {
  return splitAtGaps(steps, 0).map((group) => ({
    from: group.reduce((least, { first }) => Math.min(least, first.happenedAt ?? first.time), Infinity),
    to: group.reduce((most, { last }) => Math.max(most, last.time), -Infinity),
  }));
}

/** Earlier than the first line where that is an Event, which is dated by the last of its repeats. */
export function beginningOf(steps: readonly Signal[]): Micros {
  const firstRepeatOf = ({ repeats, happenedAt, time }: LogEvent) =>
    repeats > 1 ? (happenedAt ?? time) : time;
  return steps.reduce((least, { first }) => Math.min(least, firstRepeatOf(first)), Infinity);
}

type Ends = Record<'first' | 'last' | 'bestEvidence', LogEvent> & Pick<Episode, 'count' | 'span'>;

export function citeEpisode({ first, last, bestEvidence, count, span }: Ends): Citation[] {
  if (count === 1 && span < SECOND) return [cite(bestEvidence, 'the failure', 'failure')];
  const causeIn = ({ fact }: LogEvent) => (fact.kind === 'signal' ? (fact.cause ?? fact.reasonKey) : null);
  const label = first.repeats > 1 ? `last of ${formatCount(first.repeats)} reports` : 'first failure';
  const evidence = [cite(first, label, 'failure')];
  const reason = causeIn(bestEvidence) === causeIn(first) ? undefined : bestEvidence;
  if (reason === last) return [...evidence, cite(last, 'last failure, with the reason', 'reason')];
  evidence.push(...citeAny(reason, 'the reason', 'reason'));
  return last === first ? evidence : [...evidence, cite(last, 'last failure', 'failure')];
}

/** The first that passes a test, from a time on. Takes them in time order. */
export function findFrom<Item extends { time: Micros }>(
  items: readonly Item[],
  from: Micros,
  test: (item: Item) => boolean,
): Item | undefined {
  let at = countWhile(items, ({ time }) => time < from);
  while (at < items.length && !test(items[at] as Item)) at++;
  return items[at];
}
