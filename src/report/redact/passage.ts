// A text as it was before it was quoted, however many times, so that no pattern has to know about escapes.
import { countWhile } from '../../common/spans.js';
import { mark, type SecretKind } from './marks.js';

/** A part of a passage's plain text. */
export interface Secret {
  start: number;
  end: number;
  kind: SecretKind;
}

/** An earlier mark reads as `«`. A colour code is no part of the word after it. */
const ESCAPE =
  /\\+(?:(["'nrt])|u00([2-7][\da-f])|(?:x1b|u001b|033)\[[\d;]{0,20}m)?|«redacted [\w ]{1,20}»|#012/g;
const LETTERS: Record<string, string> = { n: '\n', r: '\n', t: '\t' };

export class Passage {
  readonly plain: string;
  /** From each of `shiftsAt` on, the text is so many characters ahead of `plain`. */
  private readonly shiftsAt = [0];
  private readonly shifts = [0];
  /** From each of `stringsAt` on, the innermost string in double quotes ends at this index. */
  private readonly stringsAt = [0];
  /** Found when first asked for, which for most texts is never. */
  private strings: { end: number }[] | undefined;

  constructor(private readonly text: string) {
    let shift = 0;
    this.plain = text.replace(ESCAPE, (escape, letter?: string, code?: string, index: number = 0) => {
      const plain = meaningOf(escape, letter, code);
      this.shiftsAt.push(index - shift + plain.length);
      this.shifts.push((shift += escape.length - plain.length));
      return plain;
    });
  }

  /** From here to the end of the string that this place is in, or of a text that was cut short. */
  rest(from: number): string {
    this.strings ??= this.findStrings();
    return this.plain.slice(from, this.strings[lastUpTo(this.stringsAt, from)]?.end);
  }

  before(index: number, length: number): string {
    return this.plain.slice(Math.max(index - length, 0), index);
  }

  /** What is between the quotation mark at this place and its partner, if there is one here. */
  quoted(at: number): string | null {
    const quote = this.plain[at];
    if (quote === '"') return this.rest(at + 1);
    return quote === "'" || quote === '`'
      ? upTo(this.rest(at + 1), quote === '`' ? /`/ : /'(?![\w'])/)
      : null;
  }

  /** The text with a mark for each secret. Those that overlap share one. */
  without(secrets: Secret[]): string {
    const parts = [];
    let done = 0;
    for (const { start, end, kind } of secrets.sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (end <= done || /^[«"' ]*$/.test(this.plain.slice(start, end))) continue;
      if (start > done || parts.length === 0) {
        // A JSON line stays valid when a number or an object is taken out of it.
        const quote = this.before(start, 2) === '":' ? this.original(start - 2, start - 1) : '';
        parts.push(this.original(done, start), quote + mark(kind) + quote);
      }
      done = end;
    }
    return parts.length === 0 ? this.text : parts.join('') + this.original(done, this.plain.length);
  }

  private original(start: number, end: number): string {
    const inText = (index: number) => index + (this.shifts[lastUpTo(this.shiftsAt, index)] ?? 0);
    return this.text.slice(inText(start), inText(end));
  }

  /** Where the escapes are lost, a mark before a word or a path closes nothing. */
  private opensWord(at: number): boolean {
    const next = this.plain.slice(at + 1, at + 5);
    return /^\w/.test(next) || (this.before(at, 1) === ' ' && /^\.{0,2}\/[\w.]/.test(next));
  }

  /** Each level of quoting doubles a quotation mark's backslashes and adds one. */
  private findStrings(): { end: number }[] {
    const { plain } = this;
    const strings = [{ end: plain.length }];
    const open: { end: number; depth: number }[] = [];
    for (let at = plain.indexOf('"'); at >= 0; at = plain.indexOf('"', at + 1)) {
      const { length } = this.original(at, at + 1);
      const depth = length & -length;
      const isOpen = open.some((each) => each.depth === depth);
      if (isOpen ? this.opensWord(at) : /\w\w/.test(this.before(at, 2))) continue;
      for (let last = open.at(-1); last && last.depth >= depth; last = open.at(-1)) {
        last.end = at;
        open.pop();
      }
      if (!isOpen) open.push({ end: plain.length, depth });
      this.stringsAt.push(at + 1);
      strings.push(open.at(-1) ?? { end: plain.length });
    }
    return strings;
  }
}

function meaningOf(escape: string, letter?: string, code?: string): string {
  if (letter) return LETTERS[letter] ?? letter;
  if (code) return code === '22' ? "'" : String.fromCharCode(parseInt(code, 16));
  return escape === '#012' ? '\n' : escape.endsWith('m') ? ' ' : escape.charAt(0);
}

function lastUpTo(sorted: number[], value: number): number {
  return countWhile(sorted, (each) => each <= value) - 1;
}

/** All of the text where the end is not found. */
export function upTo(text: string, end: RegExp): string {
  const at = text.search(end);
  return at < 0 ? text : text.slice(0, at);
}

/** For a value that may itself hold what ends it. The pattern is global. */
export function upToLast(text: string, end: RegExp): string | null {
  let last = null;
  for (const { index } of text.matchAll(end)) last = index;
  return last === null ? null : text.slice(0, last);
}

/**
 * Reads the secret, if any, that a match of a global pattern leads to. A pattern that is slow to rule out has
 * `cues`, which are quick to look for: every text with such a secret has one of them.
 */
export type Finder = [
  lead: RegExp,
  read: (passage: Passage, from: number, lead: RegExpExecArray) => Secret | null,
  cues?: RegExp[],
];

export function secret(kind: SecretKind, start: number, value: string): Secret {
  return { start, end: start + value.length, kind };
}
