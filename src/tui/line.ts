// One row of the screen, as runs of text that each have a look.
import { styleText } from 'node:util';
import { sumOf } from '../common/collections.js';
import { stripControls } from '../common/plain-text.js';
import { escapeRegExp } from '../common/strings.js';
import { clip, columns, head } from '../render/text/layout.js';
import { Style } from '../render/text/style.js';

type Format = Extract<Parameters<typeof styleText>[0], string>;

/** Each look with colour, and without. Colour only ever repeats what a word or a glyph says. */
const LOOKS = {
  plain: [[], []],
  strong: [['bold'], ['bold']],
  faint: [['dim'], []],
  accent: [['cyan'], []],
  key: [['bold', 'cyan'], ['bold']],
  current: [['bold', 'inverse'], ['bold']],
  match: [['inverse', 'yellow'], ['underline']],
  error: [['bold', 'red'], ['bold']],
  warning: [['bold', 'yellow'], ['bold']],
  info: [['cyan'], []],
  pending: [['yellow'], []],
  pulling: [['blue'], []],
  running: [['green'], []],
  terminating: [['magenta'], []],
} satisfies Record<string, [Format[], Format[]]>;

type Look = keyof typeof LOOKS;
export type Span = [text: string, look?: Look];
export type Line = Span[];

/** The terminal's codes that `Style` writes. */
const LOOK_OF_CODE: Record<number, Look> = {
  1: 'strong',
  2: 'faint',
  31: 'error',
  33: 'warning',
  36: 'info',
};

export function textOf(line: Line): string {
  return line.map(([text]) => text).join('');
}

export function widthOf(line: Line): number {
  return sumOf(line, ([text]) => columns(text));
}

export function linesOf(texts: readonly string[], look?: Look): Line[] {
  return texts.map((text) => [[text, look]]);
}

/** Rows of the text output. A command or an address, which that leaves whole, is broken at the edge. */
export function fromText(width: number, render: (style: Style) => string[]): Line[] {
  return render(new Style(width, true)).flatMap((row): Line[] => {
    const [start = '', ...painted] = row.split('\x1b[');
    if (painted.length === 0) return linesOf(breakAtEdge(row, width));
    const spans = painted.map((part): Span => [
      part.slice(part.indexOf('m') + 1),
      LOOK_OF_CODE[parseInt(part)],
    ]);
    return [[[start], ...spans]];
  });
}

/** Not at spaces, so that the text stays exactly as it is. */
export function breakAtEdge(text: string, width: number): string[] {
  const room = Math.max(width, 2);
  return text.split('\n').flatMap((line) => {
    const rows: string[] = [];
    for (let rest = line; rest !== '' || rows.length === 0; rest = rest.slice(rows.at(-1)?.length))
      rows.push(head(rest.slice(0, 4 * room), room));
    return rows;
  });
}

export function divider(label: string, width: number): Line {
  return [[clip(`── ${label} `, width).padEnd(width, '─'), 'faint']];
}

/** Exactly this wide. */
export function cell(text: string, width: number): string {
  const clipped = clip(text, width);
  return clipped + ' '.repeat(Math.max(width - columns(clipped), 0));
}

/** The middle goes: replicas differ only in how their names end. */
export function clipName(name: string, width: number): string {
  const tail = Math.ceil(width / 4);
  return name.length > width ? `${name.slice(0, width - tail - 1)}…${name.slice(-tail)}` : name;
}

/** Cuts to a width. Unescaping a field can bring control characters back, so they go here too. */
export function fit(line: Line, width: number): Line {
  const fitted: Line = [];
  let room = width;
  for (const [text, look] of line) {
    if (room <= 0) break;
    const shown = clip(stripControls(text.slice(0, 4 * width)).replace(/[\t\n]/g, ' '), room);
    fitted.push([shown, look]);
    room -= columns(shown);
  }
  return fitted;
}

/** `right` at the right edge, and as much of `left` as fits. */
export function spread(left: Line, right: Line, width: number): Line {
  const room = width - widthOf(right);
  const fitted = fit(left, room);
  return [...fitted, [' '.repeat(Math.max(room - widthOf(fitted), 0))], ...right];
}

export function highlight(line: Line, query: string): Line {
  if (query === '') return line;
  const pattern = new RegExp(`(${escapeRegExp(query)})`, 'i');
  return line.flatMap(([text, look]) =>
    text.split(pattern).map((part, index): Span => [part, index % 2 === 1 ? 'match' : look]),
  );
}

export function paint(line: Line, colour: boolean, selected = false): string {
  return line
    .map(([text, look = 'plain']) => {
      // Inverted colours would break the selection's bar into patches.
      const own: Format[] = LOOKS[look][colour && !selected ? 0 : 1];
      const formats: Format[] = selected ? ['inverse', ...own] : own;
      return text === '' || formats.length === 0 ? text : styleText(formats, text, { validateStream: false });
    })
    .join('');
}
