// What the renderers share about a pod's story.
import { unique } from '../../common/collections.js';
import { formatCount } from '../../common/strings.js';
import { formatDuration, SECOND } from '../../common/time.js';
import type { Durations, Finding, Report, StoryStep, Timestamp } from '../../model/report.js';
import { between, byTime, clock, isSameDay, moment, monthAndDay, preciseClock } from '../../report/times.js';
import { softwareOf } from './environment.js';
import { isPod, type Owner } from './owners.js';
import { joinSome } from './phrases.js';

/** Each has words for a sentence, and a title for a column. The stages come in their order. */
export const DURATION_NAMES: Record<keyof Durations, [words: string, title: string]> = {
  network: ['network wait', 'NET'],
  volumes: ['volumes', 'VOLS'],
  sandbox: ['sandbox', 'SANDBOX'],
  pull: ['pull', 'PULL'],
  start: ['start', 'START'],
  startup: ['start-up', 'STARTUP'],
  running: ['all running', 'RUNNING'],
  termination: ['termination', 'TERM'],
};
export const DURATIONS = Object.keys(DURATION_NAMES) as (keyof Durations)[];

/** A pod's steps among those of its node that happened during its life. A node has only its own. */
export function withNodeSteps(owner: Owner, report: Report): (StoryStep & { ofNode?: true })[] {
  const { timeline, firstSeen, lastSeen } = owner;
  if (!isPod(owner) || firstSeen === null || lastSeen === null) return timeline;
  const during = (report.nodes.find(({ name }) => name === owner.node)?.timeline ?? [])
    .filter(({ time }) => time !== null && between(firstSeen, time) >= 0 && between(time, lastSeen) >= 0)
    .map((step) => ({ ...step, text: `(node) ${step.text}`, ofNode: true }));
  return byTime([...timeline, ...during], ({ time }) => time);
}

/** A step's words, with its repeats. */
export function stepText({ text, count, time, until }: StoryStep): string {
  const day = time && until && !isSameDay(time, until) ? `${monthAndDay(until)} ` : '';
  return count > 1 ? `${text} (×${formatCount(count)}${until ? `, until ${day}${clock(until)}` : ''})` : text;
}

/** `09:51:14.520`, with the date where the report covers more than one. */
export function preciseMoment({ time }: StoryStep, report: Report): string {
  return time === null ? '' : moment(time, report) + preciseClock(time).slice(clock(time).length);
}

/** `09:51`, likewise. */
export function minuteOf(time: Timestamp, report: Report): string {
  return moment(time, report).slice(0, -':00'.length);
}

/** `+25.1s` since the step before. */
export function gapBefore({ time }: StoryStep, previous: StoryStep | undefined): string {
  return time && previous?.time ? `+${formatDuration(Math.max(between(previous.time, time), 0))}` : '';
}

/** ` [crash-loop] [evicted]`, for a step that these findings cite. */
export function ruleTags(findings: readonly Finding[]): string {
  return unique(findings.map(({ rule }) => ` [${rule}]`)).join('');
}

/** The lines under the name in a timeline: which pod it is and where its time went, or what a node runs. */
export function factsAbout(owner: Owner): string[] {
  if (!isPod(owner)) return [softwareOf(owner), ...owner.aliases.map((name) => `also ${name}`)];
  const { uid, node, durations } = owner;
  const identity = [`uid ${uid ?? 'unknown'}`, node && `node ${node}`, owner.static && 'static pod'];
  const times = unique(['startup', 'running', ...DURATIONS] as const).map(
    (key) =>
      durations[key] !== null && `${DURATION_NAMES[key][0]} ${formatDuration(durations[key] * SECOND)}`,
  );
  return [joinSome(identity, '  '), joinSome(times)].filter(Boolean);
}
