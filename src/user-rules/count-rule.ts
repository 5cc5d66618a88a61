// A user's rule that counts matching lines, already checked.
import { sumOf } from '../common/collections.js';
import { formatCount } from '../common/strings.js';
import { formatDuration, type Micros } from '../common/time.js';
import { cite, type Failure, type StreamRule, type Watch } from '../detectors/detector.js';
import { DEFAULT_EPISODE_GAP } from '../detectors/episodes.js';
import type { LogEvent } from '../model/event.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import type { PodSummary } from '../timeline/pod-summary.js';
import { Burst, type Threshold } from './burst.js';
import { type Match, matches, type UserRule } from './rule.js';

type CountRule = UserRule & { threshold: Threshold };

export function countRule(rule: CountRule, match: Match): StreamRule {
  // A rule with a count may never report the line, which must not vanish for that.
  const role = rule.threshold.count === 1 ? 'explains' : 'notes';
  return {
    ...rule,
    filters: [{ id: rule.id, role, matches: (text) => matches(match, text) }],
    watch: () => new Counter(rule),
  };
}

class Counter implements Watch {
  private readonly bursts: Burst[] = [];
  /** No window can reach across a pause this long. */
  private readonly gap: Micros;

  constructor(private readonly rule: CountRule) {
    this.gap = Math.max(DEFAULT_EPISODE_GAP, rule.threshold.within);
  }

  see(event: LogEvent): void {
    const burst = this.bursts.at(-1);
    if (burst?.isWithin(this.gap, event)) burst.add(event);
    else this.bursts.push(new Burst(this.rule.threshold, event));
  }

  /** A pod's matches are one finding however often they pause. A node's bursts are each their own. */
  check(_node: NodeTimeline, pod: PodSummary | null): Failure[] {
    const episodes = this.rule.scope === 'pod' ? [this.bursts] : this.bursts.map((burst) => [burst]);
    return episodes.flatMap((bursts) => this.describe(bursts, pod) ?? []);
  }

  private describe(bursts: readonly Burst[], pod: PodSummary | null): Failure | undefined {
    const { summary, threshold } = this.rule;
    const [first, last] = [bursts[0]?.first, bursts.at(-1)?.last];
    const met = bursts.find((burst) => burst.met)?.met;
    if (!first || !last || !met) return undefined;
    const lines = sumOf(bursts, (burst) => burst.lines);
    const count = formatCount(threshold.count);
    const opening =
      threshold.count === 1
        ? [cite(first, lines === 1 ? 'matches' : 'first match')]
        : [
            cite(met.from, `first of ${count} matches`),
            cite(met.to, `match ${count} within ${formatDuration(threshold.within)}`),
          ];
    return {
      // Lines without times are counted, but do not prove that they fit the window.
      confidence: threshold.count === 1 || (met.from.timed && met.to.timed) ? 'proven' : 'possible',
      // A failure is over after two pauses.
      pause: this.gap / 2,
      course: pod?.endedAt != null ? 'over' : last.timed ? undefined : 'holds',
      summary,
      evidence: [...opening, cite(last, 'last match')],
      error: first.fact.kind === 'watched' ? first.fact.error : '',
      first,
      last,
      count: lines,
    };
  }
}
