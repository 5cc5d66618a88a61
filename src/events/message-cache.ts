// The kubelet says the same things again at every sync, so what a message means is worked out once.
import type { LogRecord } from '../model/record.js';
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
  private readonly readings = new Array<Reading | undefined>(1 << SLOT_BITS);

  constructor(private readonly read: (record: LogRecord) => Reading) {}

  clear(): void {
    this.readings.fill(undefined);
  }

  of(record: LogRecord, hash: number | null): Reading {
    if (hash === null) return this.read(record);
    const slot = hash >>> (32 - SLOT_BITS);
    const known = this.kept[slot] === hash ? this.readings[slot] : undefined;
    if (known && saysTheSame(known.message.record, record)) return known;

    const reading = this.read(record);
    // Keeping a reading costs the collector much, so that waits until its message has come twice.
    if (this.seen[slot] === hash) [this.readings[slot], this.kept[slot]] = [reading, hash];
    this.seen[slot] = hash;
    return reading;
  }
}

/** The same words from another source file or program can tell of another platform. */
function saysTheSame(a: LogRecord, b: LogRecord): boolean {
  return a.words === b.words && a.level === b.level && a.site === b.site && a.program === b.program;
}
