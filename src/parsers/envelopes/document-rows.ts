import type { Entry } from '../entry.js';

const QUOTED_START = 60;
const FARTHEST = 500;

/** Gives each entry of a JSON document the row on which it stands. They are in the order of the document. */
export function findRows(entries: readonly Entry[], rows: readonly string[]): void {
  const search = (text: string, after: number, count = Infinity) => {
    for (let row = after + 1; row < rows.length && row <= after + count; row++)
      if (rows[row]?.includes(text)) return row;
    return after;
  };
  let [row, objectRow, objectName] = [-1, -1, ''];
  for (const entry of entries) {
    const status = entry.event?.site === 'status' ? entry.event : undefined;
    if (status?.name && status.name !== objectName) {
      objectName = status.name;
      const found = search(`"name": ${JSON.stringify(objectName)}`, objectRow);
      if (found > objectRow) row = objectRow = found;
    }
    // A status is quoted in our own words, of which the second part is the document's.
    const said = status ? (entry.text.split(': ')[1] ?? entry.text) : entry.text;
    // Writers differ in how they escape anything but plain ASCII.
    const start = /^[^\n<>&\u007f-\uffff]*/.exec(said.slice(0, QUOTED_START))?.[0] ?? '';
    row = search(JSON.stringify(start).slice(0, -1), row, FARTHEST);
    entry.line = Math.max(row, 0);
  }
}
