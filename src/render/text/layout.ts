// Fitting text to a terminal, where some characters are two columns wide and some none.
import { eastAsianWidth } from 'get-east-asian-width';
import type { Absent } from '../view/phrases.js';

const NARROW = /^[ -~…×]*$/;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;

type Lines = string | Absent | readonly Lines[];

/** The lines that are there, in one list. */
export function stack(...lines: Lines[]): string[] {
  return (lines as unknown[]).flat(Infinity).filter((line) => typeof line === 'string');
}

/** The same after an empty line, if there are any. */
export function spaced(...lines: Lines[]): string[] {
  const all = stack(lines);
  return all.length > 0 ? ['', ...all] : [];
}

export function columns(text: string): number {
  if (NARROW.test(text)) return text.length;
  let total = 0;
  for (const character of text)
    total += ZERO_WIDTH.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);
  return total;
}

/** The longest start of a text that fits. */
export function head(text: string, width: number): string {
  if (NARROW.test(text)) return text.slice(0, Math.max(width, 0));
  let [kept, used] = ['', 0];
  for (const character of text) {
    used += columns(character);
    if (used > width) break;
    kept += character;
  }
  return kept;
}

export function clip(text: string, width: number): string {
  return columns(text) <= width ? text : `${head(text, width - 1)}…`;
}

/** Breaks at spaces, and inside a word only when it is longer than a line. */
export function wrap(text: string, width: number, firstWidth = width): string[] {
  const lines: string[] = [];
  let rest = text.replace(/[\n\t]\s*/g, ' ').trim();
  let room = Math.max(firstWidth, 2);
  while (columns(rest.slice(0, 4 * room)) > room) {
    const fitting = head(rest.slice(0, 4 * room), room);
    const space = rest.lastIndexOf(' ', fitting.length);
    const wordEnd = rest.indexOf(' ', space + 1);
    const wordFitsALine = (wordEnd < 0 ? rest.length : wordEnd) - space - 1 <= width;
    const end = space > 0 && wordFitsALine ? space : fitting.length;
    lines.push(rest.slice(0, end).trimEnd());
    rest = rest.slice(end).trimStart();
    room = Math.max(width, 2);
  }
  return [...lines, rest];
}

/** A label, with its text wrapped beside it. */
export function hang(label: string, text: string, width: number): string[] {
  return beside(label, wrap(text, width - columns(label)));
}

/** The same for rows that are already wrapped. */
export function beside(label: string, rows: readonly string[], painted = label): string[] {
  return rows.map((row, at) => (at === 0 ? painted : ' '.repeat(columns(label))) + row);
}

/** Puts as many whole parts on each line as fit. */
export function pack(indent: string, parts: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    const line = lines.pop();
    if (line !== undefined && columns(`${line}  ${part}`) <= width) lines.push(`${line}  ${part}`);
    else lines.push(...(line === undefined ? [] : [line]), ...hang(indent, part, width));
  }
  return lines;
}

/** Breaks a command between its words with backslashes, so that it can still be pasted. */
export function wrapCommand(command: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of command.match(/(?:[^\s'"]|'[^']*'|"[^"]*"|['"])+/g) ?? []) {
    const line = lines.pop();
    if (line === undefined) lines.push(word);
    else if (columns(`${line} ${word} \\`) <= width) lines.push(`${line} ${word}`);
    else lines.push(`${line} \\`, `  ${word}`);
  }
  return lines;
}
