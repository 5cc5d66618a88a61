import { sumOf } from '../../common/collections.js';
import { stack } from './layout.js';
import type { Style } from './style.js';

const NARROWEST_NAME = 9;

/**
 * Columns without borders, as kubectl prints them, so that the output can be grepped. It gives the lines of the head,
 * then those of each row. The first column is names, which are never cut, so that they can be copied: one that does
 * not fit stands on a line of its own above its row.
 */
export function table(records: Record<string, string>[], style: Style): string[][] {
  const [titles, rows] = [Object.keys(records[0] ?? {}), records.map((record) => Object.values(record))];
  const [longestName = 0, ...widths] = titles.map((title, at) =>
    rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), title.length),
  );
  const room = Math.min(
    longestName,
    Math.max(style.width - sumOf(widths, (width) => width + 2), NARROWEST_NAME),
  );
  return [titles, ...rows].map(([name = '', ...cells], row) => {
    const fits = name.length <= room;
    const padded = [
      (fits ? name : '').padEnd(room),
      ...cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)),
    ];
    return stack(
      !fits && style.wrap(name),
      style.paint(padded.join('  ').trimEnd(), row === 0 ? 'dim' : undefined),
    );
  });
}
