// Joins a line that has no header to the line before it, where a terminal, an editor or a person broke one in two.
import { GO_CRASH, PRINTF_CONTINUATION, START_UP_OUTPUT } from '../../vocabulary/wordings.js';
import type { Entry } from '../entry.js';
import { hasOpenQuote } from '../go-quote.js';
import { parseObject } from '../json.js';
import { columnsOf } from '../kubectl/columns.js';
import { isCutInTheMiddle } from '../losses.js';
import { isProse } from '../prose.js';
import { splitGlued } from './glued.js';

const WIDEST = 400;
const USUAL_WIDTHS = [72, 80, 100, 120, 132];
const LONGEST_HEADER = 80;
const MOST_PIECES = 200;
/** This many breaks show how a paste was wrapped. The first broken lines wait for them. */
const BREAKS_TO_JUDGE = 8;
const MOST_WAITING = 30;

/** A journal's prefix or a klog header that stops before its message. */
export const PART_OF_HEADER =
  /^(?:(?:\w{3} [ \d]\d |\d{4}-\d\d-\d\dT)\d\d:[\d:.Z+-]*\d(?: +[\w.@[\]-]+){0,2}:? *(?:[IWEF]\d{0,3})?$|(?:.*: )?[IWEF]\d{4} ?(?:[\d:.]+ *(?:\d+ ?[\w./-]*(?::\d*\]? ?)?)?)?$)/;
/** Further pairs, or the rest of a quoted value. */
const LOOKS_LIKE_REST = /^ ?(?:[\w.]+=\S|\S*"(?:[,}\])]| [\w.]+=|$)|\((?:UID|UniqueName): )/;
const UNFINISHED = /(?::| (?:to|for|the|an?|of|in|on|with|from|and|or|is|not))$/;
const STANDS_ALONE = /^(?:\t| > | {8}|```|-- |==> |$)/;
/** A block follows, or a pager has cut the rest off. */
const ENDS_A_LINE = /(?:=<|\w>|…)$/;

export class Folds {
  private first = '';
  private entry: Entry | null = null;
  private line = 0;
  private rest: string[] = [];
  private waiting: { pieces: string[]; entry: Entry | null; line: number }[] = [];
  /** The columns of the latest breaks. */
  private breaks: number[] = [];

  /** `entry` is what the first line says by itself, and is only given for a line that was whole. */
  constructor(
    private readonly emit: (text: string, entry: Entry | null, line: number, lines: number) => void,
  ) {}

  /** Keeps a line until the next shows whether it goes on. */
  hold(text: string, entry: Entry | null, line: number): void {
    this.close();
    this.first = text;
    this.entry = entry;
    this.line = line;
    if (text.length > WIDEST) this.close();
  }

  /** Whether the line so far stops in its header, so that anything but a new date goes on with it. */
  get needsHeader(): boolean {
    // This settles it for the lines of a clean log.
    if (this.entry && this.entry.message.length > LONGEST_HEADER) return false;
    return this.first !== '' && this.rest.length < 4 && PART_OF_HEADER.test(this.first + this.rest.join(''));
  }

  take(text: string): boolean {
    const isRest = this.first !== '' && this.rest.length < MOST_PIECES && this.goesOnWith(text);
    if (isRest) this.rest.push(text);
    return isRest;
  }

  flush(): void {
    this.close();
    this.release();
  }

  private close(): void {
    const { first, rest, entry, line, waiting } = this;
    if (first === '') return;
    this.first = '';
    if (rest.length === 0 && waiting.length === 0) return this.emit(first, entry, line, 1);
    const pieces = [first, ...rest.splice(0)];
    waiting.push({ pieces, entry: pieces.length === 1 ? entry : null, line });
    // An editor lets a word that is longer than a line stick out, so that says nothing of the width.
    const columns = pieces.slice(0, -1).flatMap((piece) => (piece.includes(' ') ? [piece.length] : []));
    this.breaks = [...this.breaks, ...columns].slice(-BREAKS_TO_JUDGE);
    if (this.breaks.length === BREAKS_TO_JUDGE || waiting.length >= MOST_WAITING) this.release();
  }

  private release(): void {
    for (const { pieces, entry, line } of this.waiting.splice(0))
      this.emit(this.join(pieces), entry, line, pieces.length);
  }

  /** A terminal breaks every line at one column, even in mid-word; an editor breaks between words. */
  private get hardWidth(): number | null {
    const { breaks } = this;
    const width = Math.max(...breaks);
    // A space at the edge is often trimmed.
    const full = breaks.filter((column) => column === width).length;
    const isEven = full >= 0.7 * breaks.length && breaks.every((column) => column >= width - 1);
    return isEven && (full > 1 || USUAL_WIDTHS.includes(width)) ? width : null;
  }

  private goesOnWith(text: string): boolean {
    const { first, rest, entry } = this;
    const last = rest.at(-1) ?? first;
    if (STANDS_ALONE.test(text) || (text.startsWith('{"') && parseObject(text))) return false;
    if (this.needsHeader) return true;
    if (ENDS_A_LINE.test(last) || (entry && isCutInTheMiddle(entry))) return false;
    if (splitGlued(text).length > 0 || columnsOf(text)) return false;
    const isFull = last.length === (rest.length > 0 ? first.length : this.hardWidth);
    if (isFull && text.length <= last.length) return true;
    if (isProse(text) && !text.includes('"')) return false;
    const soFar = first + rest.join(' ');
    if (hasOpenQuote(soFar) || LOOKS_LIKE_REST.test(text) || soFar.endsWith('=')) return true;
    if ([GO_CRASH, PRINTF_CONTINUATION, START_UP_OUTPUT].some((opening) => opening.test(text))) return false;
    if (soFar.endsWith(',') && /^ ?[a-z]/.test(text)) return true;
    if (UNFINISHED.test(last.trimEnd())) return true;
    // The line's first word had no room on the line before.
    const width = Math.max(...this.breaks, rest.length > 0 ? first.length : 0);
    return width > 0 && this.hardWidth === null && last.length + text.search(/(?<=\S) |$/) >= width;
  }

  private join(pieces: readonly string[]): string {
    const { hardWidth } = this;
    return pieces.reduce((whole, piece, at) => {
      const before = pieces[at - 1] ?? '';
      const isBetweenPairs = /[^=\\]"$/.test(before) && /^[\w.]+=/.test(piece);
      // Any wrapper may cut a word that is longer than a line.
      const isOneWord = /^\S*[^\s")]$/.test(before) && USUAL_WIDTHS.includes(before.length);
      const hadNoSpace =
        (before.length === hardWidth && !isBetweenPairs) || isOneWord || before.endsWith(' ');
      return hadNoSpace ? whole + piece : `${whole} ${piece.trimStart()}`;
    });
  }
}
