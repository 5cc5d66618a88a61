// Writes blocks in a tracker's markup.
import { joinSome } from '../view/phrases.js';
import type { Block, Span } from './document.js';
import { oneLine, writeWords } from './words.js';

/** What differs between trackers. Each is given text on one line, with no control characters. */
export interface Markup {
  /** In characters. */
  limit: number;
  marks: Record<Exclude<Block['type'], 'verbatim'> | 'strong', string>;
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
  const writeBlock = (block: Block): string =>
    block.type === 'verbatim'
      ? markup.verbatim(
          block.lines.map((line) => oneLine(line)),
          block.folded ?? false,
        )
      : marks[block.type] + markup.guard(joinSome(block.line.map(writeSpan), ' '));
  const isTight = (block: Block, next?: Block) => !next || (block.type === 'item' && next.type === 'item');
  return blocks
    .map((block, at) => writeBlock(block) + (isTight(block, blocks[at + 1]) ? '\n' : '\n\n'))
    .join('');
}
