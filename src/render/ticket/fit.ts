// Writes a ticket within a tracker's limit: the most important parts that fit, then a note on the rest.
import { groupBy, groupsOf, sumOf } from '../../common/collections.js';
import { formatCount, plural } from '../../common/strings.js';
import { type Block, paragraph, type Part, RANKS, type Section } from './document.js';
import { type Markup, write } from './write.js';

/** The note holds only our own nouns, so its length is bounded. */
const ROOM_FOR_NOTE = 800;
const MOST_LINES = 200;

/** Without `all`, lines are limited too. */
export function fit(sections: readonly Section[], markup: Markup, all: boolean): string {
  const parts = sections.flatMap((section) => section.parts.map((part) => ({ part, section })));
  const byRank = groupBy(parts, ({ part }) => part.rank);
  const kept = new Map<Part, Block[]>();
  let room = markup.limit - ROOM_FOR_NOTE;
  // The note takes one.
  let lines = all ? Infinity : MOST_LINES - 1;

  for (const rank of RANKS.filter((each) => all || each !== 'extra')) {
    // Once one of a kind does not fit, a lesser one must not take its place.
    const full = new Set<string>();
    for (const { part, section } of byRank.get(rank) ?? []) {
      const [first = part] = section.parts;
      const isNew = part === first;
      if (full.has(part.noun) || !(isNew || kept.has(first))) continue;
      const blocks = part.blocks();
      const text = write([...(isNew ? section.opening : []), ...blocks], markup);
      const joinsList = !isNew && blocks.every(({ type }) => type === 'item');
      const height = text.split('\n').length - Number(joinsList);
      // A browser sends each newline as two characters.
      const size = text.length + height + 1;
      if (size > room || height > lines) full.add(part.noun);
      else {
        kept.set(part, blocks);
        room -= size;
        lines -= height;
      }
    }
  }

  const dropped = parts.map(({ part }) => part).filter((part) => !kept.has(part));
  const blocks = sections.flatMap((section) => {
    const body = section.parts.flatMap((part) => kept.get(part) ?? []);
    return body.length > 0 ? [...section.opening, ...body] : [];
  });
  return write(dropped.length > 0 ? [...blocks, noteOn(dropped, markup, all)] : blocks, markup);
}

function noteOn(dropped: readonly Part[], { limit }: Markup, all: boolean): Block {
  const total = (same: Part[]) => sumOf(same, ({ count }) => count);
  const counts = groupsOf(dropped, ({ noun }) => noun).map((same) => plural(total(same), same[0].noun));
  if (!all) return paragraph({ strong: 'Left out:' }, `${counts.join(', ')}. --all shows more.`);
  return paragraph(
    { strong: `Left out to stay under ${formatCount(limit)} characters:` },
    `${counts.join(', ')}. Narrow the report with --pod or --rule, or attach the output of`,
    { code: '-o html' },
    'as well.',
  );
}
