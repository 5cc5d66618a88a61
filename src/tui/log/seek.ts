// Ways to find a position in the log. A search yields the share that it has done, and gives a position or why it has none.
import { describeError } from '../../common/errors.js';
import type { Report, Timestamp } from '../../model/report.js';
import type { LogPage } from '../../report/raw-lines.js';
import { toMicros } from '../../report/times.js';
import { resolveWindow } from '../../report/window.js';
import type { Entry, NarrowedLog } from './narrowed-log.js';
import { type PagedLine, type ShownLog, timeOf } from './shown-log.js';

type Search = Generator<number, number | string>;

const LINES_PER_YIELD = 10;

export function* findText(narrowed: NarrowedLog, query: string, from: number, step: number): Search {
  return (yield* seek(narrowed, from, step, narrowed.log.matcher(query))) ?? `No match for "${query}".`;
}

export function* findCited(narrowed: NarrowedLog, from: number, step: number): Search {
  const isCited = (entry: Entry) => narrowed.findingsCiting(entry).length > 0;
  return (
    (yield* seek(narrowed, from, step, isCited, (page) => narrowed.hasCitations(page))) ?? 'No finding here.'
  );
}

/** The time is read as `--since` reads it, but counting from the selected line, and is looked for in its source. */
export function* findTime(
  log: ShownLog,
  text: string,
  from: PagedLine | undefined,
  { time }: Report,
): Search {
  const now = (from && timeOf(from)) ?? time.end;
  const source = (from?.page ?? log.pages[0])?.source;
  if (now === null || source === undefined) return 'This log has no times.';
  let found: number | string | undefined;
  resolveWindow({ since: text.trim() }, { ...time, start: now, end: now }).then(
    ({ since }) => (found = positionAt(log, source, since)),
    (error: unknown) => (found = describeError(error).replace(/^--since /, '')),
  );
  while (found === undefined) yield 0;
  return found;
}

export function inNextSource(log: ShownLog, from: PagedLine): number {
  const { source, start } = from.page;
  const next = log.pages.find((page) => page.start > start && page.source !== source) ?? log.pages[0];
  return positionAt(log, next?.source ?? source, timeOf(from));
}

/** A source's first line at or after a time, or else its last. */
function positionAt(log: ShownLog, source: string, time: Timestamp | null): number {
  const pages = log.pages.filter((page) => page.source === source);
  if (time === null) return pages[0]?.start ?? 0;
  const wanted = toMicros(time);
  const isLate = (stamp: Timestamp | null) => stamp !== null && toMicros(stamp) >= wanted;
  const page =
    pages.find(({ latest, timestamp }) => latest !== null && isLate(timestamp(latest))) ?? pages.at(-1);
  const lines = page ? log.linesOn(page) : [];
  return (lines.find((line) => isLate(timeOf(line))) ?? lines.at(-1))?.line.position ?? 0;
}

/** The nearest entry that passes a test, going round the end. A step of 0 tries the one at `from` first. */
function* seek(
  narrowed: NarrowedLog,
  from: number,
  step: number,
  isWanted: (entry: Entry) => boolean,
  mayHold: (page: LogPage) => boolean = () => true,
): Generator<number, number | undefined> {
  const { pages } = narrowed.log;
  const first = narrowed.log.pageAt(from);
  const isAhead = ({ line: { position } }: Entry) => (step < 0 ? position < from : position >= from + step);
  // The first page is visited again at the end, for its other part.
  for (let tried = 0; tried <= pages.length; tried++) {
    const done = tried / (pages.length + 1);
    const page = pages.at((first + tried * (step || 1)) % pages.length);
    yield done;
    if (!page || !mayHold(page)) continue;
    const entries = narrowed.entriesOn(page).filter((entry) => tried > 0 || isAhead(entry));
    for (const [at, entry] of (step < 0 ? entries.reverse() : entries).entries()) {
      if (isWanted(entry)) return entry.line.position;
      if (at % LINES_PER_YIELD === 0) yield done;
    }
  }
  return undefined;
}
