import Table from 'cli-table3';
import { sumOf } from '../../common/collections.js';
import type { Style } from './style.js';

const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';
const NO_BORDERS = Object.fromEntries(BORDERS.split(' ').map((name) => [name, '']));
/** cli-table3 takes quadratic time to lay rows out, so a long table is drawn in parts. */
const ROWS_AT_ONCE = 40;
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
  const room = Math.max(style.width - sumOf(widths, (width) => width + 2), NARROWEST_NAME);
  const overlong = rows.map(([name = '']) => (name.length > room ? name : ''));
  const head = titles.map((title) => style.paint(title, 'dim'));
  const all = [head, ...rows.map((row, at) => (overlong[at] ? row.with(0, '') : row))];
  const lines: string[] = [];
  for (let start = 0; start < all.length; start += ROWS_AT_ONCE) {
    const part = new Table({
      colWidths: [Math.min(longestName, room), ...widths],
      chars: { ...NO_BORDERS, middle: '  ' },
      style: { border: [], 'padding-left': 0, 'padding-right': 0 },
    });
    part.push(...all.slice(start, start + ROWS_AT_ONCE));
    lines.push(...part.toString().split('\n'));
  }
  return lines.map((line, at) => [...style.wrap(overlong[at - 1] ?? ''), line.trimEnd()]);
}
