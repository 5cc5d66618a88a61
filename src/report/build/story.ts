import { isStreamRule } from '../../detectors/detector.js';
import { append, groupBy, maxBy, unique } from '../../common/collections.js';
import type { Kind, LogEvent } from '../../model/event.js';
import type { StoryStep } from '../../model/report.js';
import { containerIdOf, containerOf } from '../../model/facts.js';
import { inWords } from '../../detectors/texts.js';
import { occurrences } from '../../timeline/step.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';
import type { PodTimeline } from '../../timeline/pod-timeline.js';
import type { Context } from './context.js';
import { phraseOf } from './phrases.js';
import { partInWindow, type StepPart } from './step-part.js';
import type { JudgedFailure } from '../../judge/judged.js';

/** Repeats are not folded across these. */
const TURNING_POINTS = new Set<Kind>([
  'added',
  'delete-requested',
  'removed',
  'boot',
  'kubelet-started',
  'runtime-started',
]);
/** The kubelet says these again at every sync, though they happened once. */
const RESTATED = new Set<Kind>([
  'boot',
  'volume-mounted',
  'delete-requested',
  'phase',
  'seen-running',
  'seen-dead',
  'container-exited',
  'container-stopped',
  'pull-finished',
  'runtime-stopping',
  'runtime-started',
  'node-registered',
  'node-ready',
]);
const OF_CONTAINER = /^(?:container|seen)-/;
const LONGEST_PHRASE = 300;
/** Whoever asks about a stretch of time wants to see each start and exit in it. */
const UNFOLDED_IN_A_WINDOW = 5;

interface Row {
  text: string;
  first: LogEvent;
  last: LogEvent | undefined;
  count: number;
  events: LogEvent[];
}

/** An event that comes back from the shelf is another object, and one line can hold several. */
function keyOf({ source, line, fact }: LogEvent): string {
  return `${source} ${line} ${fact.kind} ${fact.kind === 'signal' ? fact.signature : ''} ${containerIdOf(fact)} ${containerOf(fact)}`;
}

/** A timeline in words. Steps that read the same are one, so a crash loop takes a few lines. */
export function tellStory(
  timeline: PodTimeline | NodeTimeline,
  findings: readonly JudgedFailure[],
  context: Context,
): StoryStep[] {
  // The ids of the findings that cite each event.
  const citations = new Map<string, string[]>();
  const lines = new Set(timeline.steps.flatMap(({ first, last }) => [first.line, last.line]));
  for (const { id, evidence, detector } of findings)
    for (const { event } of evidence)
      if (lines.has(event.line) || isStreamRule(detector)) append(citations, keyOf(event), id);
  const entries: { text: string; steps: StepPart[] }[] = [];
  const inChapter = new Map<string, StepPart[]>();
  for (const step of timeline.steps) {
    const part = partInWindow(step, RESTATED.has(step.fact.kind), context);
    if (!part) continue;
    const text =
      phraseOf(step, timeline, context.text, { from: part.first.time, to: part.last.time }) ??
      (citations.has(keyOf(step.first)) && step.fact.kind === 'seen-dead' ? 'container exited' : null);
    if (text === null) continue;
    if (TURNING_POINTS.has(step.fact.kind) && entries.at(-1)?.text !== text) inChapter.clear();
    const same = inChapter.get(text);
    if (same) same.push(part);
    else entries.push({ text, steps: inChapter.set(text, [part]).get(text) ?? [] });
  }
  return [
    ...entries.flatMap(({ text, steps }) => rowsOf(text, steps, context.window !== undefined)),
    ...findings.flatMap(rowOfUserRule),
  ]
    .filter(({ first }) => context.isInWindow(first.time))
    .sort((a, b) => a.first.time - b.first.time)
    .map(({ text, first, last, count, events }) => ({
      time: context.timeOf(first),
      until: count > 1 && last ? context.timeOf(last) : null,
      count,
      text: context.text.quote(text, LONGEST_PHRASE),
      ...context.placeOf(first),
      findings: unique(events.flatMap((event) => citations.get(keyOf(event)) ?? [])),
    }));
}

/** A user's rule adds no step to a timeline, so its finding is told instead. */
function rowOfUserRule({ detector, summary, first, last, count = 1, evidence }: JudgedFailure): Row[] {
  if (!isStreamRule(detector)) return [];
  return [{ text: inWords(summary), first, last, count, events: evidence.map(({ event }) => event) }];
}

/** A container's last start or exit keeps a row of its own, so that the story ends where the pod did. */
function rowsOf(text: string, steps: StepPart[], isCloseUp: boolean): Row[] {
  const [step] = steps;
  if (!step) return [];
  const restated = RESTATED.has(step.fact.kind);
  const apart = isCloseUp && OF_CONTAINER.test(step.fact.kind) ? rowForEachContainer(text, steps) : null;
  if (apart) return apart;
  const count = restated ? unique(steps.map(({ fact }) => containerIdOf(fact))).length : occurrences(steps);
  const last = restated
    ? (steps.at(-1) ?? step).first
    : (maxBy(steps, (each) => each.last.time) ?? step).last;
  const events = steps.flatMap(({ whole }) => [whole.first, whole.last]);
  if (count === 1 || last === step.first || !OF_CONTAINER.test(step.fact.kind))
    return [{ text, first: step.first, last, count, events }];
  const earlier = {
    text,
    first: step.first,
    last: steps.length > 2 ? steps.at(-2)?.first : undefined,
    count: count - 1,
    events: events.filter((event) => event !== last),
  };
  return [earlier, { text, first: last, last, count: 1, events: [last] }];
}

/** An Event repeats the runtime's line without its id, and joins the nearest row. Null where the steps must stay folded. */
function rowForEachContainer(text: string, steps: StepPart[]): Row[] | null {
  const byId = groupBy(steps, ({ fact }) => containerIdOf(fact));
  const echoes = byId.get('') ?? [];
  byId.delete('');
  if (byId.size > UNFOLDED_IN_A_WINDOW || occurrences(echoes) > byId.size) return null;
  const rows = [...byId.values()].flatMap((own) => rowsOf(text, own, false));
  for (const echo of echoes.flatMap(({ whole }) => [whole.first, whole.last]))
    maxBy(rows, ({ first }) => -Math.abs(first.time - echo.time))?.events.push(echo);
  return rows;
}
