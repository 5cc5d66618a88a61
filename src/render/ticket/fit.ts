// Writes a ticket within a tracker's limit: the most important parts that fit, then a note on the rest.
import { groupsOf, sumOf } from '../../common/collections.js';
import { formatCount, plural } from '../../common/strings.js';
import { type Block, type Markup, paragraph } from './blocks.js';

/** What is kept first when the ticket is too long. An `extra` part is shown only with `--all`. */
const RANKS = ['essential', 'leading', 'context', 'detail', 'filler', 'extra'] as const;
/** The note holds only our own nouns, so its length is bounded. */
const ROOM_FOR_NOTE = 800;
const MOST_LINES = 200;

/** What is kept or dropped as a whole. */
export interface Part {
  rank: (typeof RANKS)[number];
  /** How the note on what was dropped counts it, such as `pod timeline`, and as how many if not one. */
  noun: string;
  count?: number;
  /** Called only while there is room, so a huge report costs little more than a small one. */
  blocks: () => Block[];
}

/** The opening is shown if any part is. Without the first part, the rest make no sense. */
export type Section = [opening: Block[], parts: Part[]];

/** Without `all`, lines are limited too. */
export function fit(sections: readonly Section[], markup: Markup, all: boolean): string {
  const write = (blocks: Block[]) => blocks.map((block) => block(markup)).join('');
  const ranked = sections
    .flatMap(([opening, parts]) => parts.map((part) => ({ part, opening, first: parts[0] ?? part })))
    .filter(({ part }) => all || part.rank !== 'extra')
    .sort((a, b) => RANKS.indexOf(a.part.rank) - RANKS.indexOf(b.part.rank));
  const parts = sections.flatMap(([, own]) => own);
  const kept = new Map<Part, string>();
  const ticket = (note = '') => tidy(parts.map((part) => kept.get(part) ?? '').join('') + note);
  // Once one of a kind does not fit, a lesser one must not take its place.
  const full = new Set<string>();
  for (const { part, opening, first } of ranked) {
    const kind = `${part.rank} ${part.noun}`;
    if (full.has(kind) || (part !== first && !kept.has(first))) continue;
    kept.set(part, write([...(part === first ? opening : []), ...part.blocks()]));
    if (leavesRoomForNote(ticket(), markup, all)) continue;
    kept.delete(part);
    full.add(kind);
  }
  const dropped = parts.filter((part) => !kept.has(part));
  return ticket(dropped.length > 0 ? noteOn(dropped, markup, all)(markup) : '');
}

function tidy(text: string): string {
  return `${text.trim().replace(/\n{3,}/g, '\n\n')}\n`;
}

function leavesRoomForNote(text: string, { limit }: Markup, all: boolean): boolean {
  const lines = text.split('\n').length;
  // A browser sends each newline as two characters.
  return text.length + lines <= limit - ROOM_FOR_NOTE && (all || lines < MOST_LINES);
}

function noteOn(dropped: readonly Part[], { limit }: Markup, all: boolean): Block {
  const total = (same: Part[]) => sumOf(same, ({ count = 1 }) => count);
  const counts = groupsOf(dropped, ({ noun }) => noun).map((same) => plural(total(same), same[0].noun));
  const [why, remedy] = all
    ? [
        ` to stay under ${formatCount(limit)} characters`,
        'Narrow the report with --pod or --rule, or attach the HTML report too.',
      ]
    : ['', '--all shows more.'];
  return paragraph({ strong: `Left out${why}:` }, `${counts.join(', ')}.`, remedy);
}
