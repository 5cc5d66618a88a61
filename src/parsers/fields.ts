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

/** A structured body's message and pairs. A printf body is all message. */
export function parseBody(body: string): { message: string; fields: Field[] } {
  const end = endOfMessage(body);
  if (end < 0) return { message: body, fields: [] };
  return { message: unescape(body.slice(1, end)), fields: new Pairs(body, end + 1).all() };
}

/** Where the quoted message of a structured body ends, or -1 for a printf body. */
export function endOfMessage(body: string): number {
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

/** Reads each pair once, and no further into the body than it is asked to. */
export class Pairs {
  private readonly read: { key: string; start: number; end: number; value: string | null }[] = [];

  constructor(
    private readonly body: string,
    private at: number,
  ) {}

  get(key: string): string | null {
    let pair = this.read.find((each) => each.key === key);
    if (!pair && this.body.includes(key, this.at)) {
      do pair = this.readNext();
      while (pair && pair.key !== key);
    }
    return pair ? (pair.value ??= unquote(this.body.slice(pair.start, pair.end))) : null;
  }

  all(): Field[] {
    while (this.readNext());
    return this.read.map(({ key, start, end }) => [key, unquote(this.body.slice(start, end))]);
  }

  private readNext(): (typeof this.read)[number] | undefined {
    const { body } = this;
    const space = nextKey(body, this.at);
    if (space < 0) {
      this.at = body.length;
      return undefined;
    }
    const start = body.indexOf('=', space) + 1;
    this.at = endOfValue(body, start);
    const pair = { key: body.slice(space + 1, start - 1), start, end: this.at, value: null };
    this.read.push(pair);
    return pair;
  }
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
