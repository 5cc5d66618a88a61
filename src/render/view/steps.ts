// What the renderers share about a pod's story.
import { unique } from '../../common/collections.js';
import { formatCount } from '../../common/strings.js';
import { formatDuration, SECOND } from '../../common/time.js';
import type { Durations, Finding, Pod, Report, StoryStep } from '../../model/report.js';
import { between, byTime, clock, isSameDay, moment, monthAndDay, preciseClock } from '../../report/times.js';
import { softwareOf } from './environment.js';
import { isPod, type Owner } from './owners.js';
import { joinSome } from './phrases.js';

const DURATION_WORDS: Record<keyof Durations, string> = {
  startup: 'start-up',
  running: 'all running',
  network: 'network wait',
  volumes: 'volumes',
  sandbox: 'sandbox',
  pull: 'pull',
  start: 'start',
  termination: 'termination',
};

export const DURATIONS = Object.keys(DURATION_WORDS) as (keyof Durations)[];

type Timed = Pick<StoryStep, 'time'>;

export interface PlacedStep extends StoryStep {
  /** True for a step of the pod's node. */
  ofNode: boolean;
}

/** A pod's steps among those of its node that happened during its life. */
export function withNodeSteps(pod: Pod, report: Report): PlacedStep[] {
  const own = pod.timeline.map((step) => ({ ...step, ofNode: false }));
  const { firstSeen, lastSeen } = pod;
  if (firstSeen === null || lastSeen === null) return own;
  const during = (report.nodes.find(({ name }) => name === pod.node)?.timeline ?? [])
    .filter(({ time }) => time !== null && between(firstSeen, time) >= 0 && between(time, lastSeen) >= 0)
    .map((step) => ({ ...step, ofNode: true }));
  return byTime([...own, ...during], ({ time }) => time);
}

/** A step's words, with its repeats. */
export function stepText({ text, count, time, until }: StoryStep): string {
  const day = time && until && !isSameDay(time, until) ? `${monthAndDay(until)} ` : '';
  return count > 1 ? `${text} (×${formatCount(count)}${until ? `, until ${day}${clock(until)}` : ''})` : text;
}

/** `09:51:14.520`, with the date where the report covers more than one. */
export function preciseMoment({ time }: Timed, report: Report): string {
  return time === null ? '' : moment(time, report) + preciseClock(time).slice(clock(time).length);
}

/** `+25.1s` since the step before. */
export function gapBefore({ time }: Timed, previous: Timed | undefined): string {
  return time && previous?.time ? `+${formatDuration(Math.max(between(previous.time, time), 0))}` : '';
}

/** `start-up 41.2s, volumes 311ms, …`, or nothing where the log shows none of it. */
export function describeDurations(durations: Durations): string {
  return DURATIONS.flatMap((key) => {
    const seconds = durations[key];
    return seconds === null ? [] : `${DURATION_WORDS[key]} ${formatDuration(seconds * SECOND)}`;
  }).join(', ');
}

/** ` [crash-loop] [evicted]`, for a step that these findings cite. */
export function ruleTags(findings: readonly Finding[]): string {
  return unique(findings.map(({ rule }) => ` [${rule}]`)).join('');
}

/** The lines under a pod's name at the top of its timeline: which pod it is, and where its time went. */
export function podFacts(pod: Pod): string[] {
  const identity = [
    `uid ${pod.uid ?? 'unknown'}`,
    pod.node && `node ${pod.node}`,
    pod.static && 'static pod',
  ];
  return [joinSome(identity, '  '), describeDurations(pod.durations)].filter(Boolean);
}

/** The same for either kind. Of a node it says what it runs, and its other names. */
export function factsAbout(owner: Owner): string[] {
  return isPod(owner) ? podFacts(owner) : [softwareOf(owner), ...owner.aliases.map((name) => `also ${name}`)];
}
