// A row of the screen is a text with the codes that `paint` writes. The log's own codes are gone before that.
import { clamp } from '../common/clamp.js';
import { stripControls } from '../common/plain-text.js';
import { escapeRegExp } from '../common/strings.js';
import { clip, columns, hang } from '../render/text/layout.js';
import { paint, type Style } from '../render/text/style.js';

const CODE = /(\x1b\[\d+m)/g;
/** Dim, inverse and the colours. They only ever repeat what a word or a glyph says. */
const COLOUR = /\x1b\[(?:2|2?7|3\d)m/g;

function betweenCodes(line: string, change: (text: string) => string): string {
  return line
    .split(CODE)
    .map((part, at) => (at % 2 === 0 ? change(part) : part))
    .join('');
}

export function textOf(line: string): string {
  return line.replace(CODE, '');
}

export function widthOf(line: string): number {
  return columns(textOf(line));
}

export function withoutColour(line: string): string {
  return line.replace(COLOUR, '');
}

export function highlight(line: string, query: string): string {
  const pattern = new RegExp(escapeRegExp(query), 'gi');
  return query ? betweenCodes(line, (text) => text.replace(pattern, (match) => paint(match, 'match'))) : line;
}

/** `right` at the right edge, and as much of `left` as fits. */
export function spread(left: string, right: string, width: number): string {
  let room = width - widthOf(right);
  if (room < 0 && right) return spread(right, '', width);
  const fitted = betweenCodes(left, (text) => {
    const shown = room > 0 ? clip(stripControls(text.slice(0, 4 * width)).replace(/[\t\n]/g, ' '), room) : '';
    room -= columns(shown);
    return shown;
  });
  return fitted + ' '.repeat(Math.max(room, 0)) + right;
}

/** Wraps each line that is too long, beneath its own indentation. */
export function wrapLines(text: string, width: number): string[] {
  return text
    .split('\n')
    .flatMap((line) => hang(' '.repeat(clamp(line.search(/\S/), 0, width >> 1)), line, width));
}

export function divider(label: string, { width }: Style): string {
  return paint(clip(`── ${label} `, width).padEnd(width, '─'), 'dim');
}

/** The middle goes: replicas differ only in how their names end. */
export function clipName(name: string, width: number): string {
  const tail = Math.ceil(width / 4);
  return name.length > width ? `${name.slice(0, width - tail - 1)}…${name.slice(-tail)}` : name;
}

/** Exactly this wide. */
export function cell(name: string, width: number): string {
  return spread(clipName(name, width), '', width);
}
