// What changed on a node just before it failed. The order is a fact of the log; a cause is not claimed.
import { maxBy, unique } from '../../common/collections.js';
import { countWhile, type Span } from '../../common/spans.js';
import { formatCount } from '../../common/strings.js';
import { type Micros, MINUTE } from '../../common/time.js';
import type { JudgedFailure } from '../../judge/judged.js';
import type { ReadPod } from '../../judge/read-failures.js';
import type { LogEvent } from '../../model/event.js';
import type { EarlierChange } from '../../model/report.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';
import type { Run } from '../../timeline/runs.js';
import { beginningBetween } from '../../timeline/step.js';
import type { Analysis } from './analysis.js';
import type { Context } from './context.js';

const JUST_BEFORE = 10 * MINUTE;
/** So many pods within a minute are a burst. */
const BURST = 10;
/** In this time a new kubelet checks its host, and adds every pod that the node already had. */
const STARTING = MINUTE;

interface Change {
  event: LogEvent | undefined;
  text: string;
}

export function earlierChangesIn(analysis: Analysis, context: Context) {
  const { node, pods, findings } = analysis;
  // A start that fails is the fault, and not what came before it.
  const failedStarts = new Set(
    findings
      .filter(
        ({ operation, first }) => operation === 'kubelet' && node.runs.startedWithin(STARTING, first.time),
      )
      .map(({ first }) => node.runs.at(first.time)),
  );
  // The same name comes with a new UID when a static pod's manifest changes.
  const replaced = pods.filter(
    ({ summary, tracked }) => summary.isStatic && tracked.predecessor?.outline.isStatic,
  );
  let arrivals: ReadPod[] | undefined;

  return ({ pod, first, evidence, severity }: JudgedFailure): EarlierChange[] => {
    if (severity === 'info' || !first.timed) return [];
    // That the node had just started says little about one pod.
    if (pod && !node.runs.at(first.time)?.index) return [];
    const span = { from: first.time - JUST_BEFORE, to: first.time - 1 };
    const isCited = ({ source, line }: LogEvent) =>
      evidence.some(({ event }) => event.source === source && event.line === line);
    // What other pods do is seldom the matter with one pod.
    const ofPods = pod
      ? []
      : [burst((arrivals ??= arrivalsOf(analysis)), span), ...replacements(replaced, span)];
    return [...restarts(node, failedStarts, span), ...ofPods]
      .flatMap(({ event, text }) => (event?.timed && !isCited(event) ? { event, text } : []))
      .sort((a, b) => a.event.time - b.event.time)
      .map(({ event, text }) => ({
        time: context.timestamp(event.time),
        text: context.text.quote(text),
        ...context.placeOf(event),
      }));
  };
}

const addedAt = (pod?: ReadPod) => pod?.summary.lastAddedAt ?? 0;

function arrivalsOf({ node, pods }: Analysis): ReadPod[] {
  return pods
    .filter((pod) => pod.summary.lastAddedAt !== null && !node.runs.startedWithin(STARTING, addedAt(pod)))
    .sort((a, b) => addedAt(a) - addedAt(b));
}

/** The busiest minute, if it was a burst. */
function burst(arrivals: readonly ReadPod[], { from, to }: Span): Change {
  const upTo = (end: Micros) => countWhile(arrivals, (pod) => addedAt(pod) <= Math.min(end, to));
  const recent = arrivals.slice(upTo(from - 1), upTo(to));
  const countFrom = (pod?: ReadPod) => upTo(addedAt(pod) + MINUTE) - upTo(addedAt(pod) - 1);
  const first = maxBy(recent, countFrom);
  const event = countFrom(first) >= BURST ? first?.tracked.read().all('added').at(-1)?.first : undefined;
  return { event, text: `${formatCount(countFrom(first))} pods arrived within a minute` };
}

function replacements(replaced: readonly ReadPod[], { from, to }: Span): Change[] {
  return replaced
    .filter(({ summary: { firstSeen } }) => firstSeen !== null && firstSeen >= from && firstSeen <= to)
    .map(({ summary, tracked }) => ({
      event: tracked.read().first('added')?.first,
      text: `static pod ${summary.identity.name ?? ''} was replaced`,
    }));
}

/** The last of each kind. A boot stands for the first starts after it, unless the version is new. */
function restarts(node: NodeTimeline, failed: ReadonlySet<Run | undefined>, { from, to }: Span): Change[] {
  const { runs } = node;
  const boot = beginningBetween(node.all('boot'), from, to).at(-1);
  const [since, ofTheBoot] = boot ? [boot.time, 1] : [from, 0];
  const runtime = beginningBetween(node.all('runtime-started'), since, to).slice(ofTheBoot).at(-1);
  const run = runs
    .beginningBetween(since, to)
    .slice(ofTheBoot)
    .findLast(({ startSeen, index }) => startSeen || index > 0);
  const versionsOf = ({ index, version }: Run) =>
    unique([runs.all[index - 1]?.version, version].filter(Boolean));
  const upgrade = runs.beginningBetween(from, to).findLast((each) => versionsOf(each).length > 1);
  const changes: Change[] = [];
  if (boot) changes.push({ event: boot.first, text: 'the machine booted' });
  if (runtime) changes.push({ event: runtime.first, text: `${runtime.fact.runtime} started` });
  if (upgrade)
    changes.push({
      event: upgrade.opening,
      text: `the kubelet went from ${versionsOf(upgrade).join(' to ')}`,
    });
  if (run && run !== upgrade && !failed.has(run))
    changes.push({ event: run.opening, text: `the kubelet ${run.index > 0 ? 'restarted' : 'started'}` });
  return changes;
}
