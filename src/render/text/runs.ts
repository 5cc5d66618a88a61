// The table of a pod's container runs, with a loop folded.
import { type Group, groupsOf } from '../../common/collections.js';
import { formatCount } from '../../common/strings.js';
import { formatDuration } from '../../common/time.js';
import type { ContainerRun, Ender, Report, Timestamp } from '../../model/report.js';
import { between, clock, isSameDay, monthAndDay, spansDays } from '../../report/times.js';
import type { Style } from './style.js';
import { table } from './table.js';

const SHORT_ID = 12;

/** Any other is told by its own name. */
const ENDERS: Partial<Record<Ender, string>> = {
  probe: 'a probe',
  'oom-killer': 'OOM killer',
  kubelet: 'the kubelet',
  'failed-start': 'failed start',
};

/** Up to this many like runs in a row are shown one by one. */
const MOST_ALIKE = 5;
/** A container with more rows than this ends in ways that alternate. */
const MOST_ROWS = 12;
const LATEST_ROWS = 3;

/** One run, or several of one container that ended in the same way. */
type RunRow = Group<ContainerRun>;

export function runLines(runs: readonly ContainerRun[], report: Report, style: Style): string[] {
  const rows = groupsOf(runs, ({ container }) => container).flatMap(rowsOfContainer);
  const cells = rows
    .sort((a, b) => runs.indexOf(a[0]) - runs.indexOf(b[0]))
    .map((row) => cellsOf(row, report));
  return runs.length > 0 ? table(cells, style).flat() : [];
}

/** Every run is in exactly one row. A loop's first and last runs keep their own. */
function rowsOfContainer(runs: RunRow): RunRow[] {
  const endingOf = ({ exitCode, endedBy }: ContainerRun) => `${exitCode} ${endedBy}`;
  // A streak of like runs is known by its first.
  let first = runs[0];
  const streaks = groupsOf(runs, (run) => (first = endingOf(run) === endingOf(first) ? first : run));
  const rows = streaks.flatMap((streak) => {
    const isFolded = (run: ContainerRun) =>
      streak.length > MOST_ALIKE && run !== streak[0] && run !== streak.at(-1);
    return groupsOf(streak, (run) => isFolded(run) || run);
  });
  if (rows.length <= MOST_ROWS) return rows;
  const middle = groupsOf(rows.slice(1, -LATEST_ROWS).flat(), endingOf);
  return [...rows.slice(0, 1), ...middle, ...rows.slice(-LATEST_ROWS)];
}

function cellsOf(row: RunRow, report: Report): Record<string, string> {
  const [{ container, id, start, exitCode, signal, endedBy }] = row;
  // A status can tell of an exit from days before the log.
  const isDated = (time: Timestamp) => spansDays(report) || !isSameDay(time, report.time.end ?? time);
  const when = (time?: Timestamp | null) =>
    time ? `${isDated(time) ? `${monthAndDay(time)} ` : ''}${clock(time)}` : '-';
  const name = container ?? (row.length === 1 ? id?.slice(0, SHORT_ID) : null) ?? 'unnamed';
  return {
    CONTAINER: row.length > 1 ? `${name} ×${formatCount(row.length)}` : name,
    START: when(start),
    END: when(row.at(-1)?.end),
    RAN: lengthOf(row),
    EXIT: [exitCode ?? '-', signal ?? []].flat().join(' '),
    'ENDED BY': endedBy === null ? 'no end seen' : (ENDERS[endedBy] ?? endedBy),
  };
}

/** For several runs, the median of those that have a start and an end. */
function lengthOf(row: RunRow): string {
  const lengths = row.flatMap(({ start, end }) => (start && end ? [between(start, end)] : []));
  const median = lengths.sort((a, b) => a - b)[Math.floor(lengths.length / 2)];
  return median === undefined ? '-' : `${row.length > 1 ? '~' : ''}${formatDuration(median)}`;
}
