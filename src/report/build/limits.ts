// What this log cannot show, and how to collect one that can.
import { maxBy, sumOf } from '../../common/collections.js';
import { limit } from '../../model/limit.js';
import { LOSSES, type Loss, type Losses } from '../../model/losses.js';
import type { Limit, Report } from '../../model/report.js';
import { formatCount, plural } from '../../common/strings.js';
import { formatDuration } from '../../common/time.js';
import { MOST_KINDS_OF_ERROR } from '../../timeline/node-timeline.js';
import { clock } from '../times.js';
import { lowVerbosity, noKubelet } from './blind-spots.js';
import type { Context } from './context.js';
import type { Analysis } from './analysis.js';

/** From here on an idle kubelet still logs every few seconds, so a silence is a hole in the log. */
const CHATTY = 4;
const MANY_SKIPPED = { lines: 20, share: 0.1 };
/** Not every piece of a wrapped line shows that it is one. */
const WRAPPED_SHARE = 1 / 3;

export function* limitsOf(analysis: Analysis, context: Context): Generator<Limit> {
  const { node, isExcerpt } = analysis;
  const restarts = node.runs.all.length - 1;
  yield* restarts < 0 ? [noKubelet(analysis)] : lowVerbosity(analysis);
  if (restarts > 0) {
    const text = `The kubelet restarted ${restarts === 1 ? 'once' : plural(restarts, 'time')}; what pods did while it was down is not logged.`;
    yield limit('restarts', node.name, text);
  }
  if (node.retiredPods > 0) {
    const text = `${plural(node.retiredPods, 'finished pod')} with no finding were let go, to keep memory flat.`;
    yield limit('retired-pods', node.name, text, 'Read the log without --follow to see them all.');
  }
  const silences = node.runs.all.flatMap(({ silence, verbosity }) => (verbosity >= CHATTY && silence) || []);
  const gap = maxBy(silences, ({ from, to }) => to - from);
  if (gap && !isExcerpt) {
    const text = `The kubelet has no lines for ${formatDuration(gap.to - gap.from)} from ${clock(context.timestamp(gap.from))}, so lines were filtered out or lost, or it hung.`;
    yield limit('gap', node.name, text);
  }
  if (node.uncountedErrors > 0) {
    const text = `${plural(node.uncountedErrors, 'more error line is', 'more error lines are')} not listed: past ${formatCount(MOST_KINDS_OF_ERROR)} kinds of error, the rarest are only counted.`;
    yield limit('uncounted-errors', node.name, text, 'Give a shorter stretch of the log.');
  }
}

/** What the sources lost, whichever machines they are of. */
export function* limitsOfSources(input: Report['input'], losses: readonly Losses[]): Generator<Limit> {
  for (const [kind, { noun, fate, advice }] of Object.entries(LOSSES)) {
    const count = sumOf(losses, ({ counts }) => counts[kind as Loss]);
    if (count > 0)
      yield limit(kind, null, `${plural(count, `${noun} was`, `${noun}s were`)} ${fate}.`, advice);
  }
  for (const [index, each] of losses.entries())
    yield* clockSteps(each, losses.length > 1 ? ` of ${input.sources[index]?.name ?? ''}` : '');
  if (losses.every(({ counts }) => counts.excerpt === 0)) yield* skippedLines(input, losses);
}

function clockSteps({ clockSteps: steps }: Losses, ofSource: string): Limit[] {
  const largest = maxBy(steps, ({ by }) => by);
  if (!largest) return [];
  const how = steps.length === 1 ? 'by' : `${plural(steps.length, 'time')}, at most by`;
  const text = `The node's clock steps back ${how} ${formatDuration(largest.by)} (line ${largest.line}${ofSource}), so times around it are out of order, and durations across it may be wrong.`;
  return [limit('clock-step', null, text, 'Check its time service: timedatectl, or chronyc tracking.')];
}

/** A ticket has prose between its lines, but so has a log that was damaged beyond repair. */
function skippedLines({ lines, skipped }: Report['input'], losses: readonly Losses[]): Limit[] {
  if (skipped < MANY_SKIPPED.lines || skipped < lines * MANY_SKIPPED.share) return [];
  const text = `${plural(skipped, 'line')} of ${formatCount(lines)} did not look like log lines.`;
  const wrapped = sumOf(losses, ({ pieces }) => pieces) >= skipped * WRAPPED_SHARE;
  const advice = 'Many look like pieces of the line above: export the log again without wrapping.';
  return [limit('skipped-lines', null, text, wrapped ? advice : null)];
}
