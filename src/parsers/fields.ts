// The `key=value` pairs of a structured message, in every era's value syntax.
import { closingQuote, endOfBrackets, unescape } from './go-quote.js';

export type Field = [key: string, value: string];

/** A block opens with `=<` at the end of a line, and closes with ` >` at the start of one. */
const BLOCK_END = /\n ?>(?= |$)/g;
const NEXT_KEY = / [\w.()/-]{1,64}=/g;
const PAIR_OR_END = /$| (?:[\w.()/-]{1,64}=|$)/y;
/** What a pager leaves of the first key. */
const CUT_KEY = / \w*(?:>|…(?:\[cut\])?|\.\.\.)$|\s+$/y;
/** JSON, or Go's `&{…}`, `map[…]` and `[…]`. */
const OPENING_BRACKET = /(?:&|map)?[{[]/y;
const SPACE = 32;
const QUOTE = 34;

/** A body's message, and its pairs, which are read once and no further than asked. A printf body is all message. */
export class TextBody {
  readonly message: string;
  readonly hasFields: boolean;
  private readonly read: Field[] = [];
  /** Where the space before the first unread pair stands, or -1. */
  private next: number;

  constructor(private readonly body: string) {
    const end = endOfMessage(body);
    this.message = end < 0 ? body : unescape(body.slice(1, end));
    this.next = end < 0 ? -1 : nextKey(body, end + 1);
    this.hasFields = this.next >= 0;
  }

  get(key: string): string | null {
    const known = this.read.find((pair) => pair[0] === key);
    if (known) return known[1];
    return this.next >= 0 && this.body.includes(key, this.next) ? this.readUpTo(key) : null;
  }

  get fields(): Field[] {
    this.readUpTo(null);
    return this.read;
  }

  private readUpTo(wanted: string | null): string | null {
    const { body } = this;
    while (this.next >= 0) {
      const start = body.indexOf('=', this.next) + 1;
      const end = endOfValue(body, start);
      const pair: Field = [body.slice(this.next + 1, start - 1), unquote(body.slice(start, end))];
      this.read.push(pair);
      this.next = nextKey(body, end);
      if (pair[0] === wanted) return pair[1];
    }
    return null;
  }
}

/** Where the quoted message of a structured body ends, or -1 for a printf body. */
function endOfMessage(body: string): number {
  if (body.charCodeAt(0) !== QUOTE) return -1;
  const end = closingQuote(body, 0);
  if (end < 0) return body.length;
  if (matchesAt(PAIR_OR_END, body, end + 1) || matchesAt(CUT_KEY, body, end + 1)) return end;
  // The message has lost its escapes, or the first key has a space in it.
  const key = nextKey(body, end);
  return key < 0 ? -1 : body.lastIndexOf('"', key);
}

/** Where the space before the next `key=` stands, or -1. */
export function nextKey(body: string, from: number): number {
  if (!matchesAt(NEXT_KEY, body, from)) return -1;
  let at = NEXT_KEY.lastIndex - 1;
  while (body.charCodeAt(at) !== SPACE) at--;
  return at;
}

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

function unquote(value: string): string {
  if (value.charCodeAt(0) === QUOTE) {
    const isClosed = value.length > 1 && closingQuote(value, value.length - 2) >= 0;
    return unescape(value.slice(1, isClosed ? -1 : undefined));
  }
  if (!value.startsWith('<\n')) return value;
  // journalctl turns the leading tab into eight spaces.
  return value
    .slice(2)
    .replace(/\n ?>$|^(?:\t| {1,8})/g, '')
    .replace(/\n(?:\t| {1,8})/g, '\n');
}

function endOfValue(body: string, start: number): number {
  if (body.charCodeAt(start) === QUOTE) return endOfString(body, start);
  if (body.startsWith('<\n', start))
    return matchesAt(BLOCK_END, body, start) ? BLOCK_END.lastIndex : body.length;
  const isBracketed = matchesAt(OPENING_BRACKET, body, start);
  const key = nextKey(body, isBracketed ? endOfBrackets(body, OPENING_BRACKET.lastIndex - 1) : start);
  return key < 0 ? body.length : key;
}

/** Pasting often loses the escapes, so a quote only ends a value where a pair or the line follows. */
function endOfString(body: string, start: number): number {
  for (let end = closingQuote(body, start); end >= 0; end = closingQuote(body, end))
    if (matchesAt(PAIR_OR_END, body, end + 1)) return end + 1;
  return body.length;
}
