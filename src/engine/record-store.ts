import { crc32 } from 'node:zlib';
import type { Micros } from '../common/time.js';
import type { Timestamp } from '../model/report.js';
import { Spool } from '../storage/spool.js';
import { SpooledList } from '../storage/spooled-list.js';
import type { MarkedRecord } from '../parsers/repeats.js';
import type { KeptLine, LogPage } from '../report/kept-log.js';
import type { Machine } from './machines/labels.js';

/** More than a source has records, so that positions order by source first. */
const POSITIONS_PER_SOURCE = 2 ** 36;

const RECORDS_PER_PAGE = 1000;
const CHARACTERS_PER_PAGE = 2 ** 20;

/** What the numbers in a source's rows stand for. Later lines can change that. */
interface SourceKey {
  name: string;
  /** By origin. */
  machines: readonly Machine[];
  timestamp: (time: Micros | null) => Timestamp | null;
}

interface Page extends Pick<LogPage, 'start' | 'count' | 'from' | 'to'> {
  source: number;
  latest: Micros | null;
  characters: number;
  spool: Spool;
  rows: SpooledList<ReturnType<typeof toRow>>;
}

/** Keeps records on disk, for the outputs that show whole lines. Past `mostBytes`, the older half goes. */
export class RecordStore {
  isCut = false;
  private current = new Spool();
  private previous = new Spool();
  private kept: Page[] = [];
  /** By source. */
  private readonly lastPages: Page[] = [];

  constructor(private readonly mostBytes = Infinity) {}

  /** `origin` is null if no event was made of it. */
  add(source: number, record: MarkedRecord, topics: string[], origin: number | null): void {
    const { line, time, timed, text } = record;
    if (this.current.size > this.mostBytes / 2) this.dropOlderHalf();
    const page = this.openPage(source);
    page.count++;
    page.characters += text.length;
    page.from = Math.min(page.from, line);
    page.to = Math.max(page.to, line);
    if (timed) page.latest = Math.max(page.latest ?? time, time);
    page.rows.push(toRow(record, topics, origin));
  }

  /** What is kept now, source by source. */
  pages(keyOf: (source: number) => SourceKey): LogPage[] {
    return this.kept
      .toSorted((a, b) => a.start - b.start)
      .map(({ source, start, count, from, to, latest, spool, rows }) => {
        const key = keyOf(source);
        const read: LogPage['read'] = (accept = () => true) => {
          const isKept = spool === this.current || spool === this.previous;
          const all = isKept ? [...rows].slice(0, count) : [];
          return all.flatMap((row, at) => (accept(row[0]) ? toLine(row, start + at, key) : []));
        };
        return { source: key.name, start, count, from, to, latest: key.timestamp(latest), read };
      });
  }

  close(): void {
    for (const spool of [this.previous, this.current]) spool.close();
  }

  private dropOlderHalf(): void {
    this.isCut ||= this.previous.size > 0;
    this.previous.close();
    this.kept = this.kept.filter(({ spool }) => spool === this.current);
    [this.previous, this.current] = [this.current, new Spool()];
  }

  private openPage(source: number): Page {
    const [last, spool] = [this.lastPages[source], this.current];
    if (last?.spool === spool && last.count < RECORDS_PER_PAGE && last.characters < CHARACTERS_PER_PAGE)
      return last;
    // A source that has ended must not keep its last rows in memory.
    this.kept.at(-1)?.rows.flush();
    const start = last ? last.start + last.count : source * POSITIONS_PER_SOURCE;
    const empty = { count: 0, characters: 0, from: Infinity, to: 0, latest: null };
    const page: Page = { ...empty, source, start, spool, rows: new SpooledList(spool) };
    this.kept.push((this.lastPages[source] = page));
    return page;
  }
}

/** Names would take as much room as the text.  */
function toRow(record: MarkedRecord, topics: string[], origin: number | null) {
  const { line, host, level, text, speaker, pid, body, repeats = null } = record;
  const time = record.timed ? record.time : null;
  // An Event row means nothing without its table, and the body stands alone.
  const event = speaker === 'event' ? body : null;
  const sum = crc32(body);
  return [text, line, time, host, level, speaker, pid, topics, event, repeats, sum, origin] as const;
}

function toLine(row: ReturnType<typeof toRow>, position: number, key: SourceKey): KeptLine {
  const [text, line, logged, host, level, speaker, pid, topics, eventBody, repeats, digest, origin] = row;
  const node = origin === null ? null : (key.machines[origin]?.name ?? null);
  const [source, time] = [key.name, key.timestamp(logged)];
  return {
    position,
    source,
    line,
    time,
    host,
    node,
    speaker,
    pid,
    text,
    topics,
    eventBody,
    repeats,
    level,
    digest,
  };
}
