import { append, unique } from '../common/collections.js';
import { escapeRegExp, standsAt } from '../common/strings.js';
import { bytesOf, SCATTER } from './text-bytes.js';

const KEY_LENGTH = 4;
/** A fragment is filed under its last so many keys, so only one position of a text in so many is looked up. */
const STRIDE = 7;
const SHORTEST_FILED = KEY_LENGTH + STRIDE - 1;
const KEY_SHIFT = 18;

export interface Entry {
  fragment: string;
  owner: number;
}

/** A fragment's owner is the position of its list. */
export function entriesOf(lists: readonly (readonly string[] | undefined)[]): Entry[] {
  const entries: Entry[] = [];
  lists.forEach((fragments, owner) => fragments?.forEach((fragment) => entries.push({ fragment, owner })));
  return entries;
}

function bucketOf(key: number): number {
  return Math.imul(key, SCATTER) >>> KEY_SHIFT;
}

/**
 * Looks for hundreds of fragments at once, by a table of their last letters: too many begin with "Failed to".
 * One regular expression of them all is several times slower.
 */
export class FragmentSearch {
  private readonly long: Entry[];
  /** Those that are too short to be filed: a pattern finds where one stands, and this tells which. */
  private readonly short: OpeningSearch;
  private readonly anyShort: RegExp | null;
  /** A filing's number is `STRIDE` times its entry's position in `long`, plus the letters that follow its key. */
  private readonly keys: Int32Array;
  /** The first filing of each bucket, and the one after each filing. A chain ends in -1. */
  private readonly first = new Int32Array(1 << (32 - KEY_SHIFT)).fill(-1);
  private readonly next: Int32Array;
  /** Each entry's length and first letters, by which near misses are told without a look at it. */
  private readonly lengths: Int32Array;
  private readonly openings: Int32Array;

  constructor(entries: readonly Entry[]) {
    this.long = entries.filter(({ fragment }) => fragment.length >= SHORTEST_FILED);
    const short = entries.filter(({ fragment }) => fragment.length < SHORTEST_FILED);
    const sources = unique(short.map(({ fragment }) => escapeRegExp(fragment)));
    this.short = new OpeningSearch(short);
    this.anyShort = sources.length > 0 ? new RegExp(sources.join('|'), 'g') : null;
    this.keys = new Int32Array(this.long.length * STRIDE);
    this.next = new Int32Array(this.keys.length);
    this.lengths = new Int32Array(this.long.length);
    this.openings = new Int32Array(this.long.length);
    this.long.forEach(({ fragment }, position) => this.file(fragment, position));
  }

  /** Adds the owners of the fragments that the text holds, in no order and perhaps several times. */
  findAll(text: string, found: number[]): void {
    const { first, next, keys, lengths, openings, anyShort } = this;
    const { length } = text;
    const bytes = bytesOf(text);
    for (let at = 0; at + KEY_LENGTH <= length; at += STRIDE) {
      const key = bytes.getInt32(at);
      for (let filing = first[bucketOf(key)] ?? -1; filing >= 0; filing = next[filing] ?? -1) {
        if (keys[filing] !== key) continue;
        const position = (filing / STRIDE) | 0;
        const start = at + KEY_LENGTH + (filing % STRIDE) - (lengths[position] ?? 0);
        if (start < 0 || bytes.getInt32(start) !== openings[position]) continue;
        const { fragment, owner } = this.long[position] as Entry;
        if (standsAt(text, fragment, start)) found.push(owner);
      }
    }
    for (let match; anyShort && (match = anyShort.exec(text)); anyShort.lastIndex = match.index + 1)
      this.short.findAt(text, match.index, found);
  }

  private file(fragment: string, position: number): void {
    const bytes = bytesOf(fragment);
    this.lengths[position] = fragment.length;
    this.openings[position] = bytes.getInt32(0);
    for (let following = 0; following < STRIDE; following++) {
      const filing = position * STRIDE + following;
      const key = (this.keys[filing] = bytes.getInt32(fragment.length - KEY_LENGTH - following));
      const bucket = bucketOf(key);
      this.next[filing] = this.first[bucket] ?? -1;
      this.first[bucket] = filing;
    }
  }
}

/** The same for fragments that must stand at one position. */
export class OpeningSearch {
  private readonly byFirstLetters = new Map<number, Entry[]>();

  constructor(entries: readonly Entry[]) {
    for (const entry of entries.toSorted((a, b) => b.fragment.length - a.fragment.length))
      append(this.byFirstLetters, firstLetters(entry.fragment, 0), entry);
  }

  /** Adds the owners of the fragments that stand there, the longest first. */
  findAt(text: string, at: number, found: number[]): void {
    const entries = at + 3 <= text.length && this.byFirstLetters.get(firstLetters(text, at));
    if (!entries) return;
    for (const { fragment, owner } of entries) {
      // Many begin alike, and the last letter tells most of them apart.
      const last = fragment.length - 1;
      if (
        at + last < text.length &&
        text.charCodeAt(at + last) === fragment.charCodeAt(last) &&
        standsAt(text, fragment, at)
      )
        found.push(owner);
    }
  }
}

/** No fragment may be shorter than three letters. */
function firstLetters(text: string, at: number): number {
  return (text.charCodeAt(at) << 14) ^ (text.charCodeAt(at + 1) << 7) ^ text.charCodeAt(at + 2);
}
