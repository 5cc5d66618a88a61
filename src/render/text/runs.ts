// The table of a pod's container runs.
import { formatCount } from '../../common/strings.js';
import { formatDuration } from '../../common/time.js';
import type { ContainerRun, Ender, Report, Timestamp } from '../../model/report.js';
import { between, clock, isSameDay, monthAndDay, spansDays } from '../../report/times.js';
import { type RunRow, runRows } from '../view/run-rows.js';
import type { Style } from './style.js';
import { table } from './table.js';

const TITLES = ['CONTAINER', 'START', 'END', 'RAN', 'EXIT', 'ENDED BY'];
const SHORT_ID = 12;

/** Any other is told by its own name. */
const ENDERS: Partial<Record<Ender, string>> = {
  probe: 'a probe',
  'oom-killer': 'OOM killer',
  kubelet: 'the kubelet',
  'failed-start': 'failed start',
};

export function runLines(runs: readonly ContainerRun[], report: Report, style: Style): string[] {
  const cells = runRows(runs).map((row) => cellsOf(row, report));
  return runs.length > 0 ? table(TITLES, cells, style).flat() : [];
}

function cellsOf(row: RunRow, report: Report): string[] {
  const [{ container, id, start, exitCode, signal, endedBy }] = row;
  // A status can tell of an exit from days before the log.
  const isDated = (time: Timestamp) => spansDays(report) || !isSameDay(time, report.time.end ?? time);
  const when = (time?: Timestamp | null) =>
    time ? `${isDated(time) ? `${monthAndDay(time)} ` : ''}${clock(time)}` : '-';
  return [
    row.length > 1
      ? `${container ?? 'unnamed'} ×${formatCount(row.length)}`
      : (container ?? id?.slice(0, SHORT_ID) ?? 'unnamed'),
    when(start),
    when(row.at(-1)?.end),
    lengthOf(row),
    [exitCode ?? '-', signal ?? []].flat().join(' '),
    endedBy === null ? 'no end seen' : (ENDERS[endedBy] ?? endedBy),
  ];
}

/** For several runs, the median of those that have a start and an end. */
function lengthOf(row: RunRow): string {
  const lengths = row.flatMap(({ start, end }) => (start && end ? [between(start, end)] : []));
  const median = lengths.sort((a, b) => a - b)[Math.floor(lengths.length / 2)];
  return median === undefined ? '-' : `${row.length > 1 ? '~' : ''}${formatDuration(median)}`;
}
