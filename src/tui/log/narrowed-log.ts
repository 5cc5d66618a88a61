// The lines that are left once the log is narrowed and folded, worked out a page at a time.
import { type Group, groupsOf } from '../../common/collections.js';
import type { Pod } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import type { KeptLine, LogPage } from '../../report/kept-log.js';
import type { ReportIndex } from '../report-index.js';
import { messageOf } from './message.js';
import type { ShownLog } from './shown-log.js';

/** Entries on either side of the selected one: more than a key can move by. */
const REACH = 200;
const LINES_PER_YIELD = 10;

/** A line, with the later ones of its page that say the same if they are folded. */
export type Entry = Group<KeptLine>;

export interface Narrowing {
  errorsOnly?: boolean;
  pod?: Pod;
  folded?: boolean;
  /** The entries of the pages in memory, by each page's extent. It outlives a report. */
  loaded: Map<string, Entry[]>;
}

export class NarrowedLog {
  private readOwn: ((page: LogPage) => KeptLine[]) | undefined;

  constructor(
    private readonly log: ShownLog,
    private readonly narrowing: Narrowing,
    private readonly reportIndex: ReportIndex,
  ) {}

  /**
   * The entries near a position. So that no key waits long, it reads at most one page each way, and is not
   * complete if it needs more. It lets go of the pages that are out of reach.
   */
  around(position: number): { entries: Entry[]; nearest?: Entry; isComplete: boolean } {
    const { loaded } = this.narrowing;
    const earlier = new Map(loaded);
    loaded.clear();
    let isComplete = true;
    const gather = (step: number, isOnItsSide: (entry: Entry) => boolean) => {
      let found: Entry[] = [];
      for (let at = this.log.pageAt(position), unread = 0; found.length < REACH; at += step) {
        const page = this.log.pages[at];
        if (!page) break;
        const key = `${page.start}+${page.count}`;
        const entries = loaded.get(key) ?? earlier.get(key) ?? (unread++ === 0 && this.entriesOn(page));
        isComplete &&= entries !== false;
        if (!entries) break;
        loaded.set(key, entries);
        found = found.concat((step < 0 ? entries.toReversed() : entries).filter(isOnItsSide));
      }
      return found;
    };
    const after = gather(1, ([first]) => first.position >= position);
    const before = gather(-1, ([first]) => first.position < position);
    const folded = before.findIndex((entry) => entry.some((line) => line.position === position));
    const entries = [...before.slice(0, folded + 1 + REACH).reverse(), ...after.slice(0, REACH)];
    return { entries, nearest: before[folded] ?? after[0] ?? before[0], isComplete };
  }

  /**
   * The nearest entry that passes a test, going round the end. A step of 0 tries the one at `from` first.
   * It yields the share that it has done.
   */
  *seek(
    from: number,
    step: number,
    isWanted: (entry: Entry) => boolean,
    mayHold?: (page: LogPage) => boolean,
  ) {
    const { pages } = this.log;
    const first = this.log.pageAt(from);
    const isAhead = ([{ position }]: Entry) => (step < 0 ? position < from : position >= from + step);
    // The first page is visited again at the end, for its other part.
    for (let tried = 0; tried <= pages.length; tried++) {
      const done = tried / (pages.length + 1);
      const page = pages.at((first + tried * (step || 1)) % pages.length);
      yield done;
      if (!page || mayHold?.(page) === false) continue;
      const entries = this.entriesOn(page).filter((entry) => tried > 0 || isAhead(entry));
      for (const [at, entry] of (step < 0 ? entries.reverse() : entries).entries()) {
        if (isWanted(entry)) return entry[0].position;
        if (at % LINES_PER_YIELD === 0) yield done;
      }
    }
    return undefined;
  }

  private entriesOn(page: LogPage): Entry[] {
    const { errorsOnly, pod, folded } = this.narrowing;
    // The kernel's lines and Events have no level.
    const isError = (line: KeptLine) =>
      line.level === 'E' ||
      line.level === 'F' ||
      (line.level === '' && this.reportIndex.citing([line]).some(isErrorOrWarning));
    const readOwn = pod && (this.readOwn ??= this.log.readerOf(this.reportIndex.latest(pod) ?? pod));
    const lines = (readOwn?.(page) ?? this.log.linesOn(page)).filter((line) => !errorsOnly || isError(line));
    return folded
      ? groupsOf(lines, ({ host, text }) => `${host ?? ''} ${messageOf(text)}`)
      : lines.map((line) => [line]);
  }
}
