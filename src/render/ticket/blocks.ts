// The blocks of a ticket, which write themselves in a tracker's markup. No string in them is trusted.
import { type Fact, joinSome, type Phrase } from '../view/phrases.js';
import { oneLine, writeWords } from './words.js';

/** What differs between trackers. Each is given text on one line, with no control characters. */
export interface Markup {
  /** In characters. */
  limit: number;
  marks: Record<'title' | 'subtitle' | 'paragraph' | 'item' | 'strong', string>;
  prose: (text: string) => string;
  code: (text: string) => string;
  link: (label: string, url: string) => string;
  verbatim: (lines: string[], folded: boolean) => string;
  /** Keeps the start of a written line from opening a block. */
  guard: (line: string) => string;
}

/** Spans are set apart by spaces, so two harmless ones cannot join into markup. */
export type Span = Phrase | { strong: string } | { label: string; url: string };
/** Any but an item has an empty line on both sides. */
export type Block = (markup: Markup) => string;

export const title = lineOf('title');
export const subtitle = lineOf('subtitle');
export const paragraph = lineOf('paragraph');
export const item = lineOf('item');

export function factItem([label, ...phrases]: Fact): Block {
  return item({ strong: `${label}:` }, ...phrases);
}

/** Each line must start with our own text, because bots obey a leading `/close` even in a code block. */
export function verbatim(lines: readonly string[], folded = false): Block {
  const safe = lines.map((line) => oneLine(line));
  return (markup) => (safe.length > 0 ? `\n${markup.verbatim(safe, folded)}\n\n` : '');
}

function lineOf(kind: keyof Markup['marks']): (...spans: Span[]) => Block {
  return (...spans) =>
    (markup) => {
      const written = spans.map((span) => writeSpan(span, markup));
      const line = markup.marks[kind] + markup.guard(joinSome(written, ' '));
      return kind === 'item' ? `${line}\n` : `\n${line}\n\n`;
    };
}

function writeSpan(span: Span, markup: Markup): string {
  if (typeof span === 'string') return writeWords(span, markup.prose, markup.code);
  if ('strong' in span) return markup.marks.strong + writeSpan(span.strong, markup) + markup.marks.strong;
  if ('url' in span) return markup.link(span.label, span.url);
  const code = oneLine(span.code).trim();
  return code && markup.code(code);
}
