// Finds the patterns that a record could match, so that only those are tried.

import { NONE } from '../common/collections.js';
import type { Speaker } from '../model/record.js';
import type { Pattern } from '../model/signature.js';
import type { Message } from './message.js';
import { entriesOf, type Entry, FragmentSearch, OpeningSearch } from './fragment-search.js';

export class PatternIndex<Item extends { pattern: Pattern }> {
  /** Each is made when it is first needed, which a short log often spares. */
  private readonly starts: Partial<Record<Speaker, OpeningSearch>> = {};
  private readonly contains: Partial<Record<Speaker, FragmentSearch>> = {};
  private readonly openings: Partial<Record<Speaker, OpeningSearch>> = {};

  constructor(private readonly items: readonly Item[]) {}

  /** In the order of the list. Fragments are looked for in `searched`. */
  candidates({ record: { message, speaker, level } }: Message, searched: string): readonly Item[] {
    const found: number[] = [];
    (this.starts[speaker] ??= new OpeningSearch(this.entries(speaker, 'starts'))).findAt(message, 0, found);
    if (searched !== '')
      (this.contains[speaker] ??= new FragmentSearch(this.entries(speaker, 'contains'))).findAll(
        searched,
        found,
      );
    if (level === 'F')
      for (const [index, { pattern }] of this.items.entries())
        if (pattern.whenFatal && listensTo(pattern, speaker)) found.push(index);
    if (found.length === 0) return NONE;
    return found
      .sort((a, b) => a - b)
      .filter((index, at) => at === 0 || index !== found[at - 1])
      .map((index) => this.items[index] as Item);
  }

  hasFragmentAt(text: string, at: number, speaker: Speaker): boolean {
    const found: number[] = [];
    this.openings[speaker] ??= new OpeningSearch([
      ...this.entries(speaker, 'starts'),
      ...this.entries(speaker, 'contains'),
    ]);
    this.openings[speaker].findAt(text, at, found);
    return found.length > 0;
  }

  private entries(speaker: Speaker, part: 'starts' | 'contains'): Entry[] {
    return entriesOf(
      this.items.map(({ pattern }) => (listensTo(pattern, speaker) ? pattern[part] : undefined)),
    );
  }
}

function listensTo(pattern: Pattern, speaker: Speaker): boolean {
  return pattern.from?.includes(speaker) ?? (speaker === 'kubelet' || speaker === 'event');
}
