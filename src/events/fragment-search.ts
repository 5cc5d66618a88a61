import { append, NONE, unique } from '../common/collections.js';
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

/** A fragment under the key that stands `offset` letters into it. Its first letters tell near misses without a look at it. */
interface Filing extends Entry {
  offset: number;
  opening: number;
  next: Filing | undefined;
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
  private readonly buckets = new Array<Filing | undefined>(1 << (32 - KEY_SHIFT)).fill(undefined);
  /** Those that are too short to be filed: a pattern finds where one stands, and this tells which. */
  private readonly short: OpeningSearch;
  private readonly anyShort: RegExp | null;

  constructor(entries: readonly Entry[]) {
    const short = entries.filter(({ fragment }) => fragment.length < SHORTEST_FILED);
    const sources = unique(short.map(({ fragment }) => escapeRegExp(fragment)));
    this.short = new OpeningSearch(short);
    this.anyShort = sources.length > 0 ? new RegExp(sources.join('|'), 'g') : null;
    for (const entry of entries) if (entry.fragment.length >= SHORTEST_FILED) this.file(entry);
  }

  /** Adds the owners of the fragments that the text holds, in no order and perhaps several times. */
  findAll(text: string, found: number[]): void {
    const { buckets, anyShort } = this;
    const bytes = bytesOf(text);
    for (let at = 0; at + KEY_LENGTH <= text.length; at += STRIDE) {
      for (let filing = buckets[bucketOf(bytes.getInt32(at))]; filing; filing = filing.next) {
        const start = at - filing.offset;
        if (start >= 0 && bytes.getInt32(start) === filing.opening && standsAt(text, filing.fragment, start))
          found.push(filing.owner);
      }
    }
    for (let match; anyShort && (match = anyShort.exec(text)); anyShort.lastIndex = match.index + 1)
      this.short.findAt(text, match.index, found);
  }

  private file({ fragment, owner }: Entry): void {
    const bytes = bytesOf(fragment);
    for (let offset = fragment.length - SHORTEST_FILED; offset <= fragment.length - KEY_LENGTH; offset++) {
      const bucket = bucketOf(bytes.getInt32(offset));
      this.buckets[bucket] = {
        fragment,
        owner,
        offset,
        opening: bytes.getInt32(0),
        next: this.buckets[bucket],
      };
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
    for (const { fragment, owner } of this.byFirstLetters.get(firstLetters(text, at)) ?? NONE)
      if (standsAt(text, fragment, at)) found.push(owner);
  }
}

/** No fragment may be shorter than three letters. */
function firstLetters(text: string, at: number): number {
  return (text.charCodeAt(at) << 14) ^ (text.charCodeAt(at + 1) << 7) ^ text.charCodeAt(at + 2);
}
