// Finds the patterns that a record could match, so that only those are tried.

import { NONE, unique } from '../common/collections.js';
import type { Speaker } from '../model/record.js';
import type { Pattern } from '../model/signature.js';
import type { Message } from './message.js';
import { entriesOf, FragmentSearch, OpeningSearch } from './fragment-search.js';

interface Searches {
  starts: OpeningSearch;
  contains: FragmentSearch;
  whenFatal: number[];
}

export class PatternIndex<Item extends { pattern: Pattern }> {
  /** Each is made when it is first needed, which a short log often spares. */
  private readonly searches: Partial<Record<Speaker, Searches>> = {};

  constructor(private readonly items: readonly Item[]) {}

  /** In the order of the list. Fragments are looked for in `searched`. */
  candidates({ record: { message, speaker, level } }: Message, searched: string): readonly Item[] {
    const { starts, contains, whenFatal } = (this.searches[speaker] ??= this.searchesFor(speaker));
    const found = level === 'F' ? [...whenFatal] : [];
    starts.findAt(message, 0, found);
    if (searched !== '') contains.findAll(searched, found);
    if (found.length === 0) return NONE;
    const indexes = found.length === 1 ? found : unique(found).sort((a, b) => a - b);
    return indexes.map((index) => this.items[index] as Item);
  }

  private searchesFor(speaker: Speaker): Searches {
    const patterns = this.items.map(({ pattern }) => (listensTo(pattern, speaker) ? pattern : undefined));
    return {
      starts: new OpeningSearch(entriesOf(patterns.map((pattern) => pattern?.starts))),
      contains: new FragmentSearch(entriesOf(patterns.map((pattern) => pattern?.contains))),
      whenFatal: patterns.flatMap((pattern, index) => (pattern?.whenFatal ? index : [])),
    };
  }
}

function listensTo(pattern: Pattern, speaker: Speaker): boolean {
  return pattern.from?.includes(speaker) ?? (speaker === 'kubelet' || speaker === 'event');
}
