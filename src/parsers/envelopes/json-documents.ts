// JSON that spans lines. An array at the top is read an element at a time, so it can be any size.
import type { Block, GiveBack } from '../block.js';
import { nestingOf } from '../json.js';
import type { Entry } from '../entry.js';

const MAX_DOCUMENT_CHARACTERS = 64 << 20;

const OPENING = /^\s*(?:\[(?:\s*\{)?|\{)\s*$/;
const JSON_LINE = /^\s*(?:["{}[\],\d-]|true|false|null|$)/;

/** `giveBack` gets lines that turned out to be no JSON, or too much of it. */
export function* jsonBlock(
  first: string,
  line: number,
  read: (rows: string[], line: number) => void,
  giveBack: GiveBack,
): Block {
  if (!OPENING.test(first)) return;
  const rows: string[] = [];
  let [depth, characters, inArray] = [0, 0, first.includes('[')];
  let text: string | null = first.replace('[', '');
  do {
    if (rows.length > 0 || /^[\s,]*[{[]/.test(text)) {
      rows.push(text);
      characters += text.length;
      depth += nestingOf(text).depth;
    } else if (text.includes(']')) inArray = false;
    if (depth <= 0) {
      const count = rows.length;
      if (count > 0) read(rows.splice(0), line);
      inArray &&= depth === 0;
      [line, characters] = [line + (count || 1), 0];
    }
    text = yield false;
  } while (
    text !== null &&
    (inArray || depth > 0) &&
    JSON_LINE.test(text) &&
    characters <= MAX_DOCUMENT_CHARACTERS
  );
  rows.forEach((row, index) => giveBack(row, line + index));
}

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
