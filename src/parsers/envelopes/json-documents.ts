// JSON that spans lines. An array at the top is read an element at a time, so it can be any size.
import type { Block, GiveBack } from '../block.js';
import { nestingOf } from '../json.js';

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
