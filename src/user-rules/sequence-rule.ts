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
import { witnessOf } from './witness.js';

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
    watch: (node, coverage, pod) => new SequenceWatch(rule, node, pod, witness ?? witnessOf(node, coverage)),
  };
}

class SequenceWatch implements Watch {
  readonly held: LogEvent<'watched'>[] = [];
  private readonly settled: Progress;
  private settledUntil = -Infinity;
  /** Spares each report from reading a finished pod's timeline again. */
  private final: { of: PodSummary; failures: Failure[] } | undefined;

  constructor(
    private readonly rule: SequenceRule,
    private readonly node: NodeTimeline,
    private readonly pod: TrackedPod | null,
    witness: Witness,
  ) {
    // A pod's completions are one finding however often they pause.
    this.settled = new Progress(rule.steps, witness, pod ? Infinity : DEFAULT_EPISODE_GAP);
  }

  see(event: LogEvent<'watched'>): void {
    // Lines that name no pod may each be about another.
    if (this.rule.scope === 'pod' && !this.pod) return;
    this.final = undefined;
    const latest = this.held.at(-1);
    const isOfNewLine = latest?.line !== event.line || latest.source !== event.source;
    // A line that lists several pods is one line to a node.
    if (!isOfNewLine && latest.time === event.time && latest.fact.step === event.fact.step) return;
    if (isOfNewLine && this.held.length >= MOST_HELD) this.settleOlderHalf();
    this.held.push(event);
  }

  check(pod: PodSummary | null): Failure[] {
    if (this.final?.of === pod) return this.final.failures;
    const progress = this.settled.copy();
    for (const hit of this.hits(this.held, Infinity)) progress.take(hit);
    progress.expire(Infinity);
    const failures = progress.streaks.map((streak, index, all) =>
      describe(this.rule, streak, index < all.length - 1 || pod?.endedAt != null),
    );
    if (pod && pod === this.pod?.summary && !progress.awaitsDeadline) this.final = { of: pod, failures };
    return failures;
  }

  private settleOlderHalf(): void {
    const { held } = this;
    const middle = held[MOST_HELD / 2];
    const older = held.splice(0, held.findLastIndex(({ line }) => line === middle?.line) + 1);
    const until = Math.max(this.settledUntil, ...older.map(({ time }) => time));
    for (const hit of this.hits(older, until)) this.settled.take(hit);
    this.settledUntil = until;
  }

  /** These lines, among the pod's events that are not settled yet. */
  private hits(lines: readonly LogEvent<'watched'>[], until: number): Hit[] {
    const { steps } = this.rule;
    const timeline = steps.some(({ wants }) => typeof wants === 'string') ? this.pod?.read() : undefined;
    const events = steps
      .flatMap(({ wants }, step) =>
        timeline && typeof wants === 'string'
          ? sightingsOf(wants, timeline, this.node).map((sighting) => ({ ...sighting, step }))
          : [],
      )
      .filter(({ event }) => event.time > this.settledUntil && event.time <= until);
    return [...events, ...lines.map((event) => ({ event, step: event.fact.step }))].sort(inOrder);
  }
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
