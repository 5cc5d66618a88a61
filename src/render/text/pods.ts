import { groupBy, unique } from '../../common/collections.js';
import type { Durations, Finding, Pod, Report, Timestamp } from '../../model/report.js';
import { podLabel, shortUid } from '../../report/names.js';
import { clock, spansDays } from '../../report/times.js';
import { Owners } from '../view/owners.js';
import { durationCell } from '../view/sort-pods.js';
import { DURATION_NAMES, DURATIONS, minuteOf } from '../view/steps.js';
import { scopeLines } from './header.js';
import { spaced, stack } from './layout.js';
import type { Style } from './style.js';
import { table } from './table.js';

/** Many logs show these for no pod, and the table is wide enough without them. */
const ONLY_IF_KNOWN = new Set<keyof Durations>(['network', 'running']);

/** With `timing`, the columns show where each pod's time went. */
export function renderPods(report: Report, style: Style, timing: boolean): string[] {
  const owners = new Owners(report);
  const durations = DURATIONS.filter(
    (key) => !ONLY_IF_KNOWN.has(key) || report.pods.some((pod) => pod.durations[key] !== null),
  );
  const seen = (time: Timestamp | null) =>
    time === null ? '-' : spansDays(report) ? minuteOf(time, report) : clock(time);
  const cellsOf = (pod: Pod) => ({
    POD: pod.name === null ? '-' : podLabel(pod),
    UID: pod.uid === null ? '-' : shortUid(pod.uid),
    ...(timing
      ? Object.fromEntries(durations.map((key) => [DURATION_NAMES[key][1], durationCell(pod, key)]))
      : { FIRST: seen(pod.firstSeen), LAST: seen(pod.lastSeen), OUTCOME: pod.outcome }),
  });
  const byNode = groupBy(report.pods, ({ node }) => (timing ? null : node));
  const tables = [...byNode].map(([node, pods]) => {
    const [head, ...rows] = table(pods.map(cellsOf), style);
    return spaced(
      byNode.size > 1 && style.paint(`Node ${node ?? '(unnamed)'}`, 'bold'),
      head,
      // Rule ids are too long for a column of their own, so they go beneath their pod.
      pods.map((pod, at) => [rows[at], findingLines(owners.findingsWith(pod.findings), style)]),
    );
  });
  return stack(
    scopeLines(report, style),
    tables.length > 0 ? tables : spaced('No line of this log names a pod.'),
  );
}

function findingLines(findings: Finding[], style: Style): string[] {
  return (['error', 'warning'] as const).flatMap((severity) => {
    const rules = unique(findings.filter((finding) => finding.severity === severity).map(({ rule }) => rule));
    return style.hang(`  ${severity}: `, rules.join(', '), severity);
  });
}
