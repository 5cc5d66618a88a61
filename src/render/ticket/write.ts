// Writes blocks in a tracker's markup.
import { joinSome } from '../view/phrases.js';
import type { Block, Line, Span } from './document.js';
import { oneLine, writeWords } from './words.js';

/** What differs between trackers. Each is given text on one line, with no control characters. */
export interface Markup {
  /** In characters. */
  limit: number;
  marks: { 2: string; 3: string; item: string; strong: string };
  prose: (text: string) => string;
  code: (text: string) => string;
  link: (label: string, url: string) => string;
  verbatim: (lines: string[], folded: boolean) => string;
  /** Keeps the start of a written line from opening a block. */
  guard: (line: string) => string;
}

export function write(blocks: readonly Block[], markup: Markup): string {
  const { marks } = markup;
  const writeSpan = (span: Span): string => {
    if (typeof span === 'string') return writeWords(span, markup.prose, markup.code);
    if ('strong' in span) return marks.strong + writeSpan(span.strong) + marks.strong;
    if ('url' in span) return markup.link(span.label, span.url);
    const code = oneLine(span.code).trim();
    return code && markup.code(code);
  };
  const writeLine = (line: Line) => markup.guard(joinSome(line.map(writeSpan), ' '));
  const writeBlock = (block: Block): string => {
    if (block.type === 'heading') return `${marks[block.level]} ${writeLine([block.text])}`;
    if (block.type !== 'verbatim')
      return (block.type === 'item' ? `${marks.item} ` : '') + writeLine(block.line);
    const lines = block.lines.map((line) => oneLine(line));
    return markup.verbatim(lines, block.folded ?? false);
  };
  const isTight = (block: Block, next?: Block) => !next || (block.type === 'item' && next.type === 'item');
  return blocks
    .map((block, at) => writeBlock(block) + (isTight(block, blocks[at + 1]) ? '\n' : '\n\n'))
    .join('');
}
