// A pod's runs as rows, with a loop folded.
import { type Group, groupsOf } from '../../common/collections.js';
import type { ContainerRun } from '../../model/report.js';

/** Up to this many like runs in a row are shown one by one. */
const MOST_ALIKE = 5;
/** A container with more rows than this ends in ways that alternate. */
const MOST_ROWS = 12;
const LATEST_ROWS = 3;

/** One run, or several of one container that ended in the same way. */
export type RunRow = Group<ContainerRun>;

const endingOf = ({ exitCode, endedBy }: ContainerRun) => `${exitCode} ${endedBy}`;

/** Every run is in exactly one row. A loop's first and last runs keep their own. */
export function runRows(runs: readonly ContainerRun[]): RunRow[] {
  const rows = groupsOf(runs, ({ container }) => container).flatMap(rowsOfContainer);
  return rows.sort((a, b) => runs.indexOf(a[0]) - runs.indexOf(b[0]));
}

function rowsOfContainer(runs: RunRow): RunRow[] {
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
