// An incident as every format tells it. No format groups or orders findings by itself.

import { groupsOf, maxBy, unique } from '../../common/collections.js';
import { plural } from '../../common/strings.js';
import { MINUTE, SECOND, formatDuration } from '../../common/time.js';
import type { Finding, ImpactKind, Incident, IncidentImpact, Report, Timestamp } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { podLabel } from '../../report/names.js';
import { between, isSameSecond, moment } from '../../report/times.js';
import { noveltyOf, statusOf } from './finding.js';
import { spanOf } from './groups.js';
import { joinSome } from './phrases.js';
import { describePlaces, nodesOf } from './places.js';

export interface IncidentView extends Omit<Incident, 'findings'> {
  /** `Incident 3`. A minor one has no number, as the verdict does not count it. */
  title: string;
  root: Finding;
  /** The root first, and each cause before its symptoms. */
  findings: Finding[];
  first: Timestamp | null;
  /** When the last harm ended, or was last seen. */
  last: Timestamp | null;
  /** Whether its advice is to be shown. No fix is advised for what is over, unless `--rule` asks about it. */
  needsAction: boolean;
}

const QUIET_ENOUGH = 30 * MINUTE;

/** In the order in which they are told. */
const HARMS: Record<ImpactKind, [over: string, open: string]> = {
  'not-ready': ['impaired', 'impaired'],
  'work-lost': ['hit', 'hit'],
  'not-started': ['could not start', 'cannot start'],
  'not-up': ['went down', 'down'],
  'not-stopped': ['could not stop', 'cannot stop'],
  'at-risk': ['at risk', 'at risk'],
};

/** Worst first. Those of severity `info` come last. */
export function incidentsIn(report: Report): IncidentView[] {
  const byId = new Map(report.findings.map((finding) => [finding.id, finding]));
  return report.incidents.flatMap((incident, at) => {
    const findings = incident.findings.flatMap((id) => byId.get(id) ?? []);
    const [root] = findings;
    if (!root) return [];
    const alarms = findings.filter((each) => each.rule === root.rule || isErrorOrWarning(each));
    const { first, last } = spanOfHarm(alarms);
    const isAskedAbout = report.filters.rules.includes(root.rule);
    const needsAction =
      incident.status === 'ongoing' ||
      (incident.status === 'ended' && (isAskedAbout || mayRecur(incident, last, report)));
    const title = isErrorOrWarning(incident) ? `Incident ${at + 1}` : 'Minor incident';
    return { ...incident, title, root, findings, first, last, needsAction };
  });
}

/** From the first failure until the last harm ended. */
export function spanOfHarm(findings: readonly Finding[]): Pick<Finding, 'first' | 'last'> {
  return spanOf(findings.flatMap((each) => [each, { first: null, last: each.impact?.to ?? null }]));
}

/** `3 of 5 nodes`, `all 3 nodes` or a name. Empty where the report has one node. */
export function whichNodes(names: readonly string[], { nodes }: Report, most = 1): string {
  const total = nodes.filter(({ name }) => name !== null).length;
  if (total < 2 || names.length === 0) return '';
  if (names.length === total) return total === 2 ? 'both nodes' : `all ${plural(total, 'node')}`;
  return names.length <= most ? names.join(', ') : `${names.length} of ${plural(total, 'node')}`;
}

/** Nothing shows that lost work or a risk is over, until the log has gone on without it. */
function mayRecur({ impacts }: Incident, last: Timestamp | null, { time }: Report): boolean {
  const isRecent = last === null || time.end === null || between(last, time.end) < QUIET_ENOUGH;
  return (
    isRecent &&
    impacts.every(({ kind, basis }) => kind === 'work-lost' || kind === 'at-risk' || basis === 'unmeasured')
  );
}

/** Whom it hit, and how it went, on one line. */
export function outlineOf(incident: IncidentView, report: Report): string {
  return joinSome([whoSuffered(incident, report), howItWent(incident, report)], '; ');
}

/** How and when it ended, when it began, and how sure its cause is. */
export function howItWent(incident: IncidentView, report: Report): string {
  const { root, first, status } = incident;
  const isLeftOpen = status === 'ongoing' && !isErrorOrWarning(incident);
  // The harm can outlast the lines that tell of it.
  const unrepaired = incident.findings.filter((each) => each.status !== 'recovered');
  // Nothing repairs a loss itself, only what follows from it.
  const isMadeGood =
    unrepaired.length < incident.findings.length &&
    unrepaired.every(({ impact }) => impact?.kind === 'work-lost');
  const ending = statusOf(incident) || (isMadeGood ? 'its effects ended' : 'no repair seen; last logged');
  const { last } = (status === 'ended' && !isMadeGood) || isLeftOpen ? spanOf(unrepaired) : incident;
  return joinSome([
    last === null ? ending : `${ending}${isLeftOpen ? ', last' : ''} at ${moment(last, report)}`,
    first !== null && !isSameSecond(first, last ?? first) && `first seen ${moment(first, report)}`,
    root.confidence !== 'proven' && root.confidence,
    noveltyOf(root),
  ]);
}

/** Empty where it hit nobody, on the report's only node. */
export function whoSuffered({ root, impacts, findings, nodes }: IncidentView, report: Report): string {
  const where = whichNodes(nodes, report, 2);
  const who = impacts.length > 0 ? harmsOf(impacts, report) : root.pod ? [describePlaces(findings, 1)] : [];
  return joinSome([...who, where && !who.some((phrase) => phrase.startsWith(where)) && `on ${where}`], '; ');
}

/** Who suffered and for how long: one phrase for each kind of harm. */
function harmsOf(all: readonly IncidentImpact[], report: Report): string[] {
  const harms = all.filter(({ kind }) => kind !== 'at-risk');
  const impacts = harms.length > 0 ? harms : all;
  return Object.entries(HARMS).flatMap(([kind, [over, open]]) => {
    const ofKind = impacts.filter((impact) => impact.kind === kind);
    return groupsOf(ofKind, (impact) => `${impact.pod === null} ${impact.open}`).map(
      (same) => `${whoIn(same, report)} ${same[0].open ? open : over}${howLong(same)}`,
    );
  });
}

function whoIn(impacts: readonly IncidentImpact[], report: Report): string {
  const pods = unique(impacts.flatMap(({ pod }) => (pod ? podLabel(pod) : [])));
  if (pods.length === 0) return whichNodes(nodesOf(impacts), report) || 'the node';
  return pods.length <= 2
    ? `${pods.length === 1 ? 'pod' : 'pods'} ${pods.join(' and ')}`
    : plural(pods.length, 'pod');
}

function howLong(impacts: readonly IncidentImpact[]): string {
  const timed = impacts.filter(
    ({ kind, basis, seconds }) =>
      kind !== 'at-risk' && kind !== 'work-lost' && basis !== 'unmeasured' && seconds >= 1,
  );
  const longest = maxBy(timed, ({ seconds }) => seconds);
  if (!longest) return '';
  const bound = impacts.length > 1 ? 'up to ' : longest.basis === 'at-least' ? 'at least ' : '';
  return ` for ${bound}${formatDuration(longest.seconds * SECOND)}`;
}
