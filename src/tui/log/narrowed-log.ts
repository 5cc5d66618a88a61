// The lines that are left once the log is narrowed and folded, worked out a page at a time.
import { groupsOf, unique } from '../../common/collections.js';
import type { Finding, Pod } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import type { KeptLine, LogPage } from '../../report/raw-lines.js';
import type { ReportIndex } from '../report-index.js';
import { messageOf } from './message.js';
import type { PagedLine, ShownLog } from './shown-log.js';

/** Entries on either side of the selected one: more than a key can move by. */
const REACH = 200;

export interface Narrowing {
  errorsOnly: boolean;
  pod?: Pod;
  folded: boolean;
}

export interface Entry extends PagedLine {
  /** The later lines of its page that say the same, if they are folded. */
  repeats: KeptLine[];
}

/** The pages in memory, by their start. It outlives a report, and belongs to one narrowing. */
export type LoadedPages = Map<number, { count: number; entries: Entry[] }>;

export class NarrowedLog {
  private isOwn: ((line: PagedLine) => boolean) | undefined;

  constructor(
    readonly log: ShownLog,
    private readonly narrowing: Narrowing,
    private readonly reportIndex: ReportIndex,
  ) {}

  entriesOn(page: LogPage): Entry[] {
    const { errorsOnly, pod, folded } = this.narrowing;
    const cited = this.reportIndex.citations(page.source);
    // The kernel's lines and Events have no level.
    const isError = ({ line: { level, line } }: PagedLine) =>
      level === 'E' || level === 'F' || (level === '' && cited.get(line)?.some(isErrorOrWarning));
    const isOwn = pod && (this.isOwn ??= this.log.isAbout(this.reportIndex.latest(pod) ?? pod));
    const lines = this.log
      .linesOn(page)
      .filter((line) => (!errorsOnly || isError(line)) && (isOwn?.(line) ?? true));
    if (!folded) return lines.map(({ line }) => ({ page, line, repeats: [] }));
    const alike = groupsOf(lines, ({ line }) => `${line.host ?? ''} ${messageOf(line.text)}`);
    return alike.map(([first, ...rest]) => ({ ...first, repeats: rest.map(({ line }) => line) }));
  }

  findingsCiting({ page, line, repeats }: Entry): Finding[] {
    const cited = this.reportIndex.citations(page.source);
    if (repeats.length === 0 && !cited.has(line.line)) return [];
    return unique([line, ...repeats].flatMap((each) => cited.get(each.line) ?? []));
  }

  hasCitations({ source, from, to }: LogPage): boolean {
    const cited = this.reportIndex.citations(source);
    for (let line = from; line <= to; line++) if (cited.has(line)) return true;
    return false;
  }

  /**
   * The entries near a position. So that no key waits long, it reads that page and at most one other, and is not
   * complete if it needs more. It lets go of the pages that are out of reach.
   */
  around(position: number, loaded: LoadedPages): { entries: Entry[]; nearest?: Entry; isComplete: boolean } {
    const { pages } = this.log;
    const middle = this.log.pageAt(position);
    const earlier = new Map(loaded);
    loaded.clear();
    const load = (page: LogPage): Entry[] => {
      const known = earlier.get(page.start);
      const entries = known?.count === page.count ? known.entries : this.entriesOn(page);
      loaded.set(page.start, { count: page.count, entries });
      // A later report may know the page's year or zone better.
      return entries[0]?.page === page ? entries : entries.map((entry) => ({ ...entry, page }));
    };
    const centre = pages[middle] ? load(pages[middle]) : [];
    const before = centre.filter(({ line }) => line.position < position).reverse();
    const after = centre.slice(before.length);
    const sides = new Set([after, before]);
    let unread = 0;
    for (let away = 1; sides.size > 0; away++)
      for (const side of sides) {
        const page = pages[side === after ? middle + away : middle - away];
        if (!page || side.length >= REACH || (!earlier.has(page.start) && unread++ > 0)) sides.delete(side);
        else side.push(...(side === after ? load(page) : load(page).toReversed()));
      }
    const folded = before.findIndex(({ repeats }) => repeats.some((line) => line.position === position));
    return {
      entries: [...before.slice(0, folded + 1 + REACH).reverse(), ...after.slice(0, REACH)],
      nearest: before[folded] ?? after[0] ?? before[0],
      isComplete: unread <= 1,
    };
  }
}
