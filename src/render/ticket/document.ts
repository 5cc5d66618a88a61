// A ticket before it has a markup. No string in it is trusted: writing makes each one safe.
import type { Fact, Phrase } from '../view/phrases.js';

export type Span = Phrase | { strong: string } | { label: string; url: string };

/** Spans are set apart by spaces, so two harmless ones cannot join into markup. */
export type Line = Span[];

export type Block =
  | { type: 'title' | 'subtitle' | 'paragraph' | 'item'; line: Line }
  /** Each line starts with our own text, because bots obey a leading `/close` even in a code block. */
  | { type: 'verbatim'; lines: string[]; folded?: boolean };

/** What is kept first when the ticket is too long. An `extra` part is shown only with `--all`. */
export const RANKS = ['essential', 'leading', 'context', 'detail', 'filler', 'extra'] as const;
type Rank = (typeof RANKS)[number];

const FEW = 5;

/** What is kept or dropped as a whole. */
export interface Part {
  rank: Rank;
  /** How the note on what was dropped counts it, such as `pod timeline`. */
  noun: string;
  count: number;
  /** Called only while there is room, so a huge report costs little more than a small one. */
  blocks: () => Block[];
}

export interface Section {
  /** Shown above the parts, if any is kept. */
  opening: Block[];
  /** Without the first, the rest make no sense. */
  parts: Part[];
}

export function section(title: string, parts: Part[], introduction?: string): Section {
  const heading: Block = { type: 'title', line: [title] };
  return { opening: introduction ? [heading, paragraph(introduction)] : [heading], parts };
}

export function part(rank: Rank, noun: string, blocks: Part['blocks'], count = 1): Part {
  return { rank, noun, blocks, count };
}

/** A part for each of some things. The first few have the rank, and the rest need `--all`. */
export function firstFew<Thing>(things: Thing[], rank: Rank, noun: string, blockOf: (each: Thing) => Block) {
  return things.map((thing, at) => part(at < FEW ? rank : 'extra', noun, () => [blockOf(thing)]));
}

export function paragraph(...line: Line): Block {
  return { type: 'paragraph', line };
}

export function item(...line: Line): Block {
  return { type: 'item', line };
}

export function factItem([label, ...phrases]: Fact): Block {
  return item({ strong: `${label}:` }, ...phrases);
}
