// What changed on a node just before it failed. The order is a fact of the log; a cause is not claimed.
import { countWhile } from '../../common/spans.js';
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
/** A kubelet that has just started adds every pod that the node already had. */
const REPLAY = MINUTE;

interface Change {
  event: LogEvent;
  text: string;
}

export class EarlierChanges {
  private arrivals: ReturnType<typeof arrivalsOf> | undefined;
  private replaced: ReadPod[] | undefined;

  constructor(
    private readonly analysis: Analysis,
    private readonly context: Context,
  ) {}

  before({ node, pod, first, evidence, severity }: JudgedFailure): EarlierChange[] {
    if (severity === 'info' || !first.timed) return [];
    // That the node had just started says little about one pod.
    if (pod && !node.runs.at(first.time)?.index) return [];
    const [from, to] = [first.time - JUST_BEFORE, first.time - 1];
    const isCited = ({ source, line }: LogEvent) =>
      evidence.some(({ event }) => event.source === source && event.line === line);
    // What other pods do is seldom the matter with one pod.
    const ofPods = pod ? [] : [...this.burst(from, to), ...this.replacements(from, to)];
    return [...restarts(node, from, to), ...ofPods]
      .filter(({ event }) => event.timed && !isCited(event))
      .sort((a, b) => a.event.time - b.event.time)
      .map(({ event, text }) => ({
        time: this.context.timestamp(event.time),
        text: this.context.text.quote(text),
        source: this.context.sourceOf(event),
        line: event.line,
      }));
  }

  /** The busiest minute, if it was a burst. */
  private burst(from: Micros, to: Micros): Change[] {
    const all = (this.arrivals ??= arrivalsOf(this.analysis));
    const upTo = (end: Micros) => countWhile(all, ({ time }) => time <= Math.min(end, to));
    let busiest = { start: 0, count: 0 };
    for (let start = upTo(from - 1); start < upTo(to); start++) {
      const count = upTo((all[start]?.time ?? 0) + MINUTE) - start;
      if (count > busiest.count) busiest = { start, count };
    }
    if (busiest.count < BURST) return [];
    const event = all[busiest.start]?.pod.tracked.read().all('added').at(-1)?.first;
    return event ? [{ event, text: `${formatCount(busiest.count)} pods arrived within a minute` }] : [];
  }

  /** A static pod is replaced when its manifest changes: the same name comes with a new UID. */
  private replacements(from: Micros, to: Micros): Change[] {
    this.replaced ??= this.analysis.pods.filter(
      ({ summary, tracked }) => summary.isStatic && tracked.predecessor?.outline.isStatic,
    );
    return this.replaced.flatMap(({ summary, tracked }) => {
      const time = summary.firstSeen ?? -Infinity;
      const event = time >= from && time <= to ? tracked.read().all('added')[0]?.first : undefined;
      return event ? [{ event, text: `static pod ${summary.identity.name ?? ''} was replaced` }] : [];
    });
  }
}

function arrivalsOf({ node, pods }: Analysis) {
  return pods
    .flatMap((pod) => {
      const time = pod.summary.lastAddedAt;
      return time === null || node.runs.startedWithin(REPLAY, time) ? [] : [{ time, pod }];
    })
    .sort((a, b) => a.time - b.time);
}

/** The last of each kind. A boot stands for the first starts after it, unless the version is new. */
function restarts(node: NodeTimeline, from: Micros, to: Micros): Change[] {
  const boot = beginningBetween(node.all('boot'), from, to).at(-1);
  const { runs } = node;
  const [since, ofTheBoot] = boot ? [boot.time, 1] : [from, 0];
  const runtime = beginningBetween(node.all('runtime-started'), since, to).slice(ofTheBoot).at(-1);
  const run = runs
    .beginningBetween(since, to)
    .slice(ofTheBoot)
    .findLast(({ startSeen, index }) => startSeen || index > 0);
  const versionBefore = ({ index }: Run) => runs.all[index - 1]?.version;
  const isUpgrade = (each: Run) =>
    each.version && versionBefore(each) && each.version !== versionBefore(each);
  const upgrade = runs.beginningBetween(from, to).findLast(isUpgrade);
  const changes: Change[] = [];
  if (boot) changes.push({ event: boot.first, text: 'the machine booted' });
  if (runtime) changes.push({ event: runtime.first, text: `${runtime.fact.runtime} started` });
  if (upgrade) {
    const text = `the kubelet went from ${versionBefore(upgrade) ?? ''} to ${upgrade.version ?? ''}`;
    changes.push({ event: upgrade.opening, text });
  }
  if (run && run !== upgrade)
    changes.push({ event: run.opening, text: `the kubelet ${run.index > 0 ? 'restarted' : 'started'}` });
  return changes;
}
