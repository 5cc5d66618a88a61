// A user's rule about single lines: it counts them, or names them as noise.
import { formatCount } from '../common/strings.js';
import { formatDuration, type Micros } from '../common/time.js';
import { cite, type Failure, type StreamRule, type Watch } from '../detectors/detector.js';
import { DEFAULT_EPISODE_GAP } from '../detectors/episodes.js';
import { inWords } from '../detectors/texts.js';
import type { LogEvent } from '../model/event.js';
import type { PodSummary } from '../timeline/pod-summary.js';
import type { Match, UserRule } from './rule.js';

/** So many lines, of which the first and the last are at most `within` apart. */
type CountRule = UserRule & { count: number; within: Micros };

interface Tally extends Record<'first' | 'last', LogEvent<'watched'>> {
  lines: number;
  /** The ends of the first run of lines that met the threshold. */
  met?: Record<'from' | 'to', LogEvent>;
}

/** Its lines are listed with the harmless ones, and never watched. */
export function harmlessRule(rule: UserRule, { matches }: Match): StreamRule {
  const summary = inWords(rule.summary).replace(/[^.!?]$/, '$&.');
  return {
    ...rule,
    title: `Harmless: ${rule.title}`,
    harmlessBecause: `${summary} ${rule.explanation}`.trim(),
    filters: [{ id: rule.id, role: 'excuses', matches }],
  };
}

export function countRule(rule: CountRule, { matches }: Match): StreamRule {
  // A rule with a count may never report the line, which must not vanish for that.
  const role = rule.count === 1 ? 'explains' : 'notes';
  return { ...rule, filters: [{ id: rule.id, role, matches }], watch: () => counter(rule) };
}

function counter({ scope, summary, count, within }: CountRule): Watch {
  /** No window can reach across a pause this long. */
  const gap = Math.max(DEFAULT_EPISODE_GAP, within);
  const tallies: Tally[] = [];
  /** The window that slides over the lines: in time order, and never more than `count`. */
  let recent: LogEvent[] = [];

  function see(event: LogEvent<'watched'>): void {
    const { time, timed } = event;
    // Overlapping exports hold the same line twice.
    if (timed && recent.some((other) => other.time === time && other.body === event.body)) return;
    let tally = tallies.at(-1);
    const isApart =
      timed && tally?.first.timed && (time - tally.last.time > gap || tally.first.time - time > gap);
    // Exports may be joined in any order.
    if (isApart || (recent[0]?.time ?? time) - time > gap) recent = [];
    // A pod's matches are one finding however often they pause. A node's bursts are each their own.
    if (!tally || (isApart && scope === 'node'))
      tallies.push((tally = { first: event, last: event, lines: 0 }));
    tally.lines++;
    if (timed && (!tally.first.timed || time < tally.first.time)) tally.first = event;
    if (!tally.last.timed || (timed && time >= tally.last.time)) tally.last = event;
    recent.splice(recent.findLastIndex((other) => other.time <= time) + 1, 0, event);
    if (recent.length > count) recent.shift();
    const [from, to] = [recent[0], recent[count - 1]];
    if (from && to && to.time - from.time <= within) tally.met ??= { from, to };
  }

  function describe({ first, last, lines, met }: Tally, pod: PodSummary | null): Failure | [] {
    if (!met) return [];
    const opening =
      count === 1
        ? [cite(first, lines === 1 ? 'matches' : 'first match')]
        : [
            cite(met.from, `first of ${formatCount(count)} matches`),
            cite(met.to, `match ${formatCount(count)} within ${formatDuration(within)}`),
          ];
    return {
      // Lines without times are counted, but do not prove that they fit the window.
      confidence: count === 1 || (met.from.timed && met.to.timed) ? 'proven' : 'possible',
      // A failure is over after two pauses.
      pause: gap / 2,
      course: pod?.endedAt != null ? 'over' : last.timed ? undefined : 'holds',
      summary,
      evidence: [...opening, cite(last, 'last match')],
      error: first.fact.error,
      first,
      last,
      count: lines,
    };
  }

  return { see, check: (pod) => tallies.flatMap((tally) => describe(tally, pod)) };
}
