// The kubelet says the same things again at every sync, so what a message means is worked out once.
import { groupBy } from '../common/collections.js';
import type { LogRecord } from '../model/record.js';
import type { Parsed } from '../parsers/packed-records.js';
import type { Reading } from './reading.js';
import { hashOf } from './text-bytes.js';

const SLOT_BITS = 12;
/** A longer message, such as a status, is seldom repeated. */
const LONGEST_REMEMBERED = 900;

/** Null for a message that is seldom repeated. What a runtime says has new ids each time. */
export function hashToRemember({ words, speaker }: LogRecord): number | null {
  const recurs = (speaker === 'kubelet' || speaker === 'kernel') && words.length <= LONGEST_REMEMBERED;
  return recurs ? hashOf(words) : null;
}

/** Each message has one slot, by its hash, and takes it from whichever had it before. */
export class MessageCache {
  /** The hash of the last message that was read for each slot. */
  private readonly seen = new Int32Array(1 << SLOT_BITS);
  /** The hash of each slot's reading, which spares most misses a look at it. */
  private readonly kept = new Int32Array(1 << SLOT_BITS);
  private readonly readings = new Array<{ record: LogRecord; reading: Reading } | undefined>(1 << SLOT_BITS);

  constructor(private readonly read: (record: LogRecord) => Reading) {}

  /**
   * Fills in the readings that are `wanted` and missing. Lines of one kind are read together, while their patterns
   * are in the processor's caches.
   */
  readAll(
    batch: readonly Parsed[],
    readings: Reading[] = [],
    wanted: (record: LogRecord) => boolean = () => true,
  ): Reading[] {
    const kindOf = ([at, { record }]: [number, Parsed]) =>
      readings[at] || !wanted(record) ? null : record.site || record.words.slice(0, 8);
    for (const [kind, alike] of groupBy(batch.entries(), kindOf))
      if (kind !== null) for (const [at, { record, hash }] of alike) readings[at] = this.of(record, hash);
    return readings;
  }

  clear(): void {
    this.readings.fill(undefined);
  }

  of(record: LogRecord, hash = hashToRemember(record)): Reading {
    if (hash === null) return this.read(record);
    const slot = hash >>> (32 - SLOT_BITS);
    const known = this.kept[slot] === hash ? this.readings[slot] : undefined;
    if (known && saysTheSame(known.record, record)) return known.reading;

    const reading = this.read(record);
    // Keeping a reading costs the collector much, so that waits until its message has come twice.
    if (this.seen[slot] === hash) [this.readings[slot], this.kept[slot]] = [{ record, reading }, hash];
    this.seen[slot] = hash;
    return reading;
  }
}

/** The same words from another source file or program can tell of another platform. */
function saysTheSame(a: LogRecord, b: LogRecord): boolean {
  return a.words === b.words && a.level === b.level && a.site === b.site && a.program === b.program;
}
