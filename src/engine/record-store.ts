import { crc32 } from 'node:zlib';
import { Spool } from '../storage/spool.js';
import { SpooledList } from '../storage/spooled-list.js';
import type { MarkedRecord } from '../parsers/repeats.js';
import type { KeptLine, LogPage } from '../report/raw-lines.js';

/** More than a source has records, so that positions order by source first. */
const POSITIONS_PER_SOURCE = 2 ** 36;

type StoredPage = Omit<LogPage, 'source' | 'timestamp'> & { source: number };

/** What one batch holds of one source. */
type Extent = Omit<StoredPage, 'read'> & { batch: number };

interface Generation {
  spool: Spool;
  rows: SpooledList<ReturnType<typeof toRow>>;
  extents: Extent[];
}

/** Keeps records on disk, for the outputs that show whole lines. Past `mostBytes`, the older half goes. */
export class RecordStore {
  isCut = false;

  private current = newGeneration();
  private previous = newGeneration();
  private readonly lastExtents: Extent[] = [];

  constructor(private readonly mostBytes = Infinity) {}

  /** `origin` is null if no event was made of it. */
  add(source: number, record: MarkedRecord, topics: string[], origin: number | null): void {
    const { line, time, timed } = record;
    if (this.current.spool.size > this.mostBytes / 2) {
      this.isCut ||= this.previous.extents.length > 0;
      this.previous.spool.close();
      [this.previous, this.current] = [this.current, newGeneration()];
    }
    const extent = this.openExtent(source);
    extent.count++;
    extent.from = Math.min(extent.from, line);
    extent.to = Math.max(extent.to, line);
    if (timed) extent.latest = Math.max(extent.latest ?? time, time);
    this.current.rows.push(toRow(source, record, topics, origin));
  }

  /** Each time is its own source's log time. */
  *[Symbol.iterator]() {
    for (const { rows } of [this.previous, this.current]) for (const row of rows) yield toRecord(row);
  }

  /** What is kept now, source by source. */
  pages(): StoredPage[] {
    return [this.previous, this.current]
      .flatMap((generation) =>
        generation.extents.map((extent) => {
          const frozen = { ...extent };
          return { ...frozen, read: () => this.read(generation, frozen) };
        }),
      )
      .sort((a, b) => a.start - b.start);
  }

  close(): void {
    for (const { spool } of [this.previous, this.current]) spool.close();
  }

  private openExtent(source: number): Extent {
    const { rows, extents } = this.current;
    const [last, batch] = [this.lastExtents[source], rows.openBatch];
    if (last?.batch === batch && extents.lastIndexOf(last) >= 0) return last;
    const start = last ? last.start + last.count : source * POSITIONS_PER_SOURCE;
    const extent = { batch, source, start, count: 0, from: Infinity, to: 0, latest: null };
    extents.push((this.lastExtents[source] = extent));
    return extent;
  }

  private read(generation: Generation, { batch, source, start, count }: Extent): KeptLine[] {
    if (generation !== this.current && generation !== this.previous) return [];
    return generation.rows
      .readBatch(batch)
      .filter((row) => row[0] === source)
      .slice(0, count)
      .map(([, line, time, host, level, text], at) => ({
        position: start + at,
        line,
        time,
        host,
        level,
        text,
      }));
  }
}

function newGeneration(): Generation {
  const spool = new Spool();
  return { spool, rows: new SpooledList(spool), extents: [] };
}

/** Names would take as much room as the text. What a page shows comes first. */
function toRow(source: number, record: MarkedRecord, topics: string[], origin: number | null) {
  const { line, host, level, text, speaker, pid, body, repeats = null } = record;
  const time = record.timed ? record.time : null;
  // An Event row means nothing without its table, and the body stands alone.
  const event = speaker === 'event' ? body : null;
  const sum = crc32(body);
  return [source, line, time, host, level, text, speaker, pid, topics, event, repeats, sum, origin] as const;
}

function toRecord(row: ReturnType<typeof toRow>) {
  const [source, line, time, host, level, text, speaker, pid, topics, eventBody, repeats, digest, origin] =
    row;
  return { source, line, time, host, speaker, pid, text, topics, eventBody, repeats, level, digest, origin };
}
