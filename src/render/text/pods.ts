import { groupBy, unique } from '../../common/collections.js';
import type { Durations, Finding, Pod, Report } from '../../model/report.js';
import { podLabel, shortUid } from '../../report/names.js';
import { clock, monthAndDay, spansDays } from '../../report/times.js';
import { Owners } from '../view/owners.js';
import { durationCell } from '../view/sort-pods.js';
import { DURATION_NAMES, DURATIONS } from '../view/steps.js';
import { scopeLines } from './header.js';
import { spaced, stack } from './layout.js';
import type { Style } from './style.js';
import { table } from './table.js';

type Column = [title: string, cell: (pod: Pod) => string];

const IDENTITY: Column[] = [
  ['POD', (pod) => (pod.name === null ? '-' : podLabel(pod))],
  ['UID', ({ uid }) => (uid === null ? '-' : shortUid(uid))],
];
/** Many logs show these for no pod, and the table is wide enough without them. */
const ONLY_IF_KNOWN = new Set<keyof Durations>(['network', 'running']);

/** With `timing`, the columns show where each pod's time went. */
export function renderPods(report: Report, style: Style, timing: boolean): string[] {
  const owners = new Owners(report);
  const columns = [...IDENTITY, ...(timing ? timingColumns(report) : lifeColumns(report))];
  const titles = columns.map(([title]) => title);
  const byNode = groupBy(report.pods, ({ node }) => (timing ? null : node));
  const tables = [...byNode].map(([node, pods]) => {
    const cells = pods.map((pod) => columns.map(([, cell]) => cell(pod)));
    const [head, ...rows] = table(titles, cells, style);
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

function lifeColumns(report: Report): Column[] {
  const seen = (time: string | null) =>
    time === null ? '-' : spansDays(report) ? `${monthAndDay(time)} ${clock(time).slice(0, 5)}` : clock(time);
  return [
    ['FIRST', ({ firstSeen }) => seen(firstSeen)],
    ['LAST', ({ lastSeen }) => seen(lastSeen)],
    ['OUTCOME', ({ outcome }) => outcome],
  ];
}

function timingColumns({ pods }: Report): Column[] {
  const shown = DURATIONS.filter(
    (key) => !ONLY_IF_KNOWN.has(key) || pods.some(({ durations }) => durations[key] !== null),
  );
  return shown.map((key) => [DURATION_NAMES[key][1], (pod) => durationCell(pod, key)]);
}
