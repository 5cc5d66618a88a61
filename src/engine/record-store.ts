import { crc32 } from 'node:zlib';
import { Spool } from '../storage/spool.js';
import { SpooledList } from '../storage/spooled-list.js';
import type { Level, Speaker } from '../model/record.js';
import type { MarkedRecord, Repeats } from '../parsers/repeats.js';
import type { Micros } from '../common/time.js';
import type { KeptLine, LogPage, RawLine } from '../report/raw-lines.js';

/** More than a source has records, so that positions order by source first. */
const POSITIONS_PER_SOURCE = 2 ** 36;

/** A record as it is read back. `time` is its own source's log time. */
export interface StoredRecord extends Omit<RawLine, 'source' | 'time' | 'node'> {
  source: number;
  time: Micros | null;
  /** Null if no event was made of it. */
  origin: number | null;
}

type Row = [
  source: number,
  line: number,
  time: Micros | null,
  host: string | null,
  speaker: Speaker,
  pid: number,
  text: string,
  topics: string[],
  eventBody: string | null,
  repeats: Repeats | null,
  level: Level,
  digest: number,
  origin: number | null,
];

type StoredPage = Omit<LogPage, 'source' | 'timestamp'> & { source: number };

/** What one batch holds of one source. */
type Extent = Omit<StoredPage, 'read'> & { batch: number };

interface Generation {
  spool: Spool;
  rows: SpooledList<Row>;
  extents: Extent[];
}

/** Keeps records on disk, for the outputs that show whole lines. Past `mostBytes`, the older half goes. */
export class RecordStore {
  isCut = false;

  private current = newGeneration();
  private previous = newGeneration();
  private readonly lastExtents: Extent[] = [];

  constructor(private readonly mostBytes = Infinity) {}

  add(
    source: number,
    { line, time, timed, host, speaker, pid, text, body, repeats, level }: MarkedRecord,
    topics: string[],
    origin: number | null,
  ): void {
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
    // An Event row means nothing without its table, and the body stands alone.
    this.current.rows.push([
      source,
      line,
      timed ? time : null,
      host,
      speaker,
      pid,
      text,
      topics,
      speaker === 'event' ? body : null,
      repeats ?? null,
      level,
      crc32(body),
      origin,
    ]);
  }

  *[Symbol.iterator](): Generator<StoredRecord> {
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
      .map(([, line, time, host, , , text, , , , level], at) => ({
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

function toRecord([
  source,
  line,
  time,
  host,
  speaker,
  pid,
  text,
  topics,
  eventBody,
  repeats,
  level,
  digest,
  origin,
]: Row): StoredRecord {
  return { source, line, time, host, speaker, pid, text, topics, eventBody, repeats, level, digest, origin };
}
