// A user's rule about order and absence.
import { formatDuration } from '../common/time.js';
import { cite, citeAny, proofAt, type Failure, type StreamRule, type Watch } from '../detectors/detector.js';
import { DEFAULT_EPISODE_GAP } from '../detectors/episodes.js';
import type { LogEvent } from '../model/event.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import type { PodSummary } from '../timeline/pod-summary.js';
import type { TrackedPod } from '../timeline/tracked-pod.js';
import { sightingsOf } from './pod-events.js';
import { type Hit, Progress, type Streak, type Witness } from './progress.js';
import type { SequenceStep, UserRule } from './rule.js';

/** Matching lines are held for a while, since a pod's events can be told late. Then the older half is settled. */
const MOST_HELD = 32;

export type SequenceRule = UserRule & { steps: SequenceStep[] };

/** `witness` takes the place of what the log itself can vouch for. */
export function sequenceRule(rule: SequenceRule, witness?: Witness): StreamRule {
  return {
    ...rule,
    needsVerbosity: Math.max(...rule.steps.map(({ verbosity }) => verbosity)),
    isSequence: true,
    filters: rule.steps.flatMap(({ wants }, step) =>
      typeof wants === 'string' ? [] : [{ id: rule.id, role: 'notes', step, matches: wants.matches }],
    ),
    watch: (node, coverage, pod) => follower(rule, node, pod, witness ?? coverage),
  };
}

function follower(
  rule: SequenceRule,
  node: NodeTimeline,
  tracked: TrackedPod | null,
  witness: Witness,
): Watch {
  const { steps } = rule;
  const held: LogEvent<'watched'>[] = [];
  // A pod's completions are one finding however often they pause.
  const settled = new Progress(steps, witness, tracked ? Infinity : DEFAULT_EPISODE_GAP);
  let settledUntil = -Infinity;
  /** Spares each report from reading a finished pod's timeline again. */
  let final: { of: PodSummary; failures: Failure[] } | undefined;

  function see(event: LogEvent<'watched'>): void {
    // Lines that name no pod may each be about another.
    if (rule.scope === 'pod' && !tracked) return;
    final = undefined;
    const latest = held.at(-1);
    const isOfNewLine = latest?.line !== event.line || latest.source !== event.source;
    // A line that lists several pods is one line to a node.
    if (!isOfNewLine && latest.time === event.time && latest.fact.step === event.fact.step) return;
    if (isOfNewLine && held.length >= MOST_HELD) settleOlderHalf();
    held.push(event);
  }

  function check(pod: PodSummary | null): Failure[] {
    if (final?.of === pod) return final.failures;
    const progress = settled.copy();
    for (const hit of hits(held, Infinity)) progress.take(hit);
    progress.expire(Infinity);
    const failures = progress.streaks.map((streak, index, all) =>
      describe(rule, streak, index < all.length - 1 || pod?.endedAt != null),
    );
    if (pod && pod === tracked?.summary && !progress.awaitsDeadline) final = { of: pod, failures };
    return failures;
  }

  function settleOlderHalf(): void {
    const middle = held[MOST_HELD / 2];
    const older = held.splice(0, held.findLastIndex(({ line }) => line === middle?.line) + 1);
    const until = Math.max(settledUntil, ...older.map(({ time }) => time));
    for (const hit of hits(older, until)) settled.take(hit);
    settledUntil = until;
  }

  /** These lines, among the pod's events that are not settled yet. */
  function hits(lines: readonly LogEvent<'watched'>[], until: number): Hit[] {
    const timeline = steps.some(({ wants }) => typeof wants === 'string') ? tracked?.read() : undefined;
    const events = steps
      .flatMap(({ wants }, step) =>
        timeline && typeof wants === 'string'
          ? sightingsOf(wants, timeline, node).map((sighting) => ({ ...sighting, step }))
          : [],
      )
      .filter(({ event }) => event.time > settledUntil && event.time <= until);
    return [...events, ...lines.map((event) => ({ event, step: event.fact.step }))].sort(inOrder);
  }

  return { held, see, check };
}

/** Of one line's hits the later step goes first, so that the line cannot follow itself. */
function inOrder({ event: a, step: ofA }: Hit, { event: b, step: ofB }: Hit): number {
  return a.time - b.time || a.source - b.source || a.line - b.line || ofB - ofA;
}

function describe(rule: SequenceRule, { first, last, count, late }: Streak, isOver: boolean): Failure {
  const { steps, summary } = rule;
  const labels = new Map<LogEvent, string>();
  for (const [index, step] of steps.entries()) {
    const line = first.lines[index];
    if (line) labels.set(line, [labels.get(line), labelOf(step, index)].filter(Boolean).join(', '));
  }
  const lines = [...labels.keys()];
  // PLEG tells of a start late, and no line states an absence.
  const isInferred =
    lines.some(({ fact }) => fact.kind === 'seen-running') || steps.some(({ isAbsence }) => isAbsence);
  const lacksTimes = lines.some(({ timed }) => !timed) && steps.some(({ within }) => within < Infinity);
  const staysMissing = steps.at(-1)?.isAbsence && !isOver;
  return {
    confidence: lacksTimes ? 'possible' : isInferred ? 'likely' : 'proven',
    course: staysMissing ? 'holds' : 'over',
    proof: proofAt(late, `comes ${formatDuration((late?.time ?? 0) - last.since)} too late`),
    summary,
    evidence: [
      ...Array.from(labels, ([line, label]) => cite(line, label)),
      ...citeAny(count > 1 ? last.lines.at(-1) : undefined, 'the last time'),
    ],
    error: lines.map(({ fact }) => (fact.kind === 'watched' ? fact.error : '')).findLast(Boolean) ?? '',
    count,
  };
}

function labelOf({ wants, isAbsence, within }: SequenceStep, index: number): string {
  const name = typeof wants === 'string' ? wants : `step ${index + 1}`;
  return isAbsence ? `then no ${name} within ${formatDuration(within)}` : name;
}
