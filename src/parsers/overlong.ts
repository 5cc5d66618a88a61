// One bound on a line's length, so that no later stage pays for a line of many megabytes.
import { copy } from '../common/strings.js';
import { MAX_RECORD_CHARACTERS } from '../input/limits.js';
import type { Entry } from './entry.js';

const LONGEST_ENDING = 1000;
/**
 * The quote that closes the long value, and the keys that tell the line's pod and level. No other end is
 * kept: it could hold a secret whose name went with the middle.
 */
const ENDING = /"(?: pod=".*|,"(?:pod|v)":.*|\}?)$/s;

/** Gives the same entry back unless it is too long. */
export function shortened(entry: Entry): Entry {
  if ((entry.event?.message ?? entry.message).length <= MAX_RECORD_CHARACTERS) return entry;
  return { ...entry, text: cut(entry.text), message: cut(entry.message) };
}

export function cut(text: string): string {
  if (text.length <= MAX_RECORD_CHARACTERS) return text;
  // Half of an escape would spoil a JSON line.
  let end = MAX_RECORD_CHARACTERS - LONGEST_ENDING - 1;
  const escape = text.slice(end - 6, end).search(/\\/);
  if (escape >= 0) for (end += escape - 6; text[end - 1] === '\\';) end--;
  return copy(`${text.slice(0, end)}…${ENDING.exec(text.slice(-LONGEST_ENDING))?.[0] ?? ''}`);
}
