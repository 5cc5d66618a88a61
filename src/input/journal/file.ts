// The entries of one systemd journal file (https://systemd.io/JOURNAL_FILE_FORMAT).
import QuickLRU from 'quick-lru';
import { formatCount, plural } from '../../common/strings.js';
import type { Micros } from '../../common/time.js';
import type { OnDamage } from '../formats/sniff.js';
import { expandField } from './compression.js';

export const JOURNAL_HEADER_BYTES = 208;

const SIGNATURE = 'LPKSHHRH';
const HEADER = { features: 12, size: 88, lastObject: 136, entries: 152, firstTime: 184, lastTime: 192 };
const OBJECT = { compression: 1, size: 8, body: 16, alignment: 8, lastType: 7 };
const ENTRY = { type: 3, time: 24, boot: 40, items: 64 };
const DATA = { type: 1, entries: 56, payload: 64, compactPayload: 72 };
const COMPACT = 16;
/** The three compressions, keyed hashes and compact offsets. */
const KNOWN_FEATURES = 31;
/** journald starts a new file at 128 MB, unless it is told otherwise. */
const MAX_JOURNAL_BYTES = 2e9;
/** Room for the last object, of which the header gives only the start. */
const LAST_OBJECT_BYTES = 64 * 2 ** 20;
const FIELD_NAME = /^\w{1,64}(?==)/;
const REMEMBERED = { fields: 25_000, characters: 256 };
const CONVERT = 'Give klf the output of: journalctl --file FILE -o short-iso-precise --all';

/** Those that a line is made of. */
const FIELDS = [
  'MESSAGE',
  'SYSLOG_IDENTIFIER',
  '_COMM',
  '_PID',
  'SYSLOG_PID',
  '_HOSTNAME',
  '_SOURCE_REALTIME_TIMESTAMP',
] as const;
type FieldName = (typeof FIELDS)[number];

export interface JournalEntry {
  time: Micros;
  boot: string;
  fields: Partial<Record<FieldName, string>>;
}

/** One that is not wanted has no name and no value. */
interface Field {
  name: FieldName | undefined;
  value: string;
}

const numberAt = (bytes: Buffer, at: number) => bytes.readUInt32LE(at) + bytes.readUInt32LE(at + 4) * 2 ** 32;

/** The times of the first and last entries, and how much of the file matters. Throws if it cannot be read. */
export function readHeader(header: Buffer): { from: Micros; to: Micros; mostBytes: number } {
  if (header.length < JOURNAL_HEADER_BYTES || header.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE)
    throw new Error('it is not a journal, or is cut short in its header');
  if (header.readUInt32LE(HEADER.features) > KNOWN_FEATURES)
    throw new Error(`it is in a newer journal format than klf knows. ${CONVERT}`);
  const lastObject = numberAt(header, HEADER.lastObject);
  if (lastObject > MAX_JOURNAL_BYTES) throw new Error(`it is a journal of more than 2 GB. ${CONVERT}`);
  return {
    from: numberAt(header, HEADER.firstTime),
    to: numberAt(header, HEADER.lastTime),
    mostBytes: lastObject + LAST_OBJECT_BYTES,
  };
}

export class JournalFile {
  private readonly isCompact: boolean;
  /** Entries share most of their fields. Null stands for a damaged one. */
  private readonly known = new QuickLRU<number, Field | null>({ maxSize: REMEMBERED.fields });

  constructor(private readonly bytes: Buffer) {
    this.isCompact = (bytes.readUInt32LE(HEADER.features) & COMPACT) !== 0;
  }

  /** Gives what is left of each entry from `since` on, and then tells how many were damaged. */
  async *entries(since: Micros, onDamage: OnDamage): AsyncGenerator<JournalEntry> {
    const total = numberAt(this.bytes, HEADER.entries);
    let [found, damaged, lostTooEarly] = [0, 0, false];
    for (const at of this.entryOffsets()) {
      // journald counts an entry last, so those that the header counts are whole even while it writes.
      if (found === total) break;
      if (at === null) {
        lostTooEarly = false;
        continue;
      }
      found++;
      const time = numberAt(this.bytes, at + ENTRY.time);
      if (time < since) {
        lostTooEarly = true;
        continue;
      }
      const { fields, isWhole } = await this.fieldsOf(at);
      if (!isWhole) damaged++;
      yield { time, boot: this.bytes.toString('hex', at + ENTRY.boot, at + ENTRY.boot + 16), fields };
    }
    if (!lostTooEarly) damaged += total - found;
    const share = `${formatCount(damaged)} of ${plural(total, 'entry', 'entries')}`;
    if (damaged > 0) onDamage(new Error(`${share} ${damaged === 1 ? 'is' : 'are'} damaged or missing`));
  }

  /** Walks the objects as they lie, since the index of entries may be what is damaged. Null marks a gap. */
  private *entryOffsets(): Generator<number | null> {
    const last = numberAt(this.bytes, HEADER.lastObject);
    let at = numberAt(this.bytes, HEADER.size);
    while (at <= last) {
      const end = this.endOf(at);
      if (this.isEntry(at)) yield at;
      else if (end === null || this.bytes[at] === ENTRY.type) {
        yield null;
        while (at < this.bytes.length && !this.isEntry(at)) at += OBJECT.alignment;
        if (at >= this.bytes.length) return;
        continue;
      }
      at = Math.ceil((end ?? Infinity) / OBJECT.alignment) * OBJECT.alignment;
    }
  }

  /** Null where no whole object lies. */
  private endOf(at: number): number | null {
    const type = this.bytes[at] ?? 0;
    if (type === 0 || type > OBJECT.lastType || at + OBJECT.body > this.bytes.length) return null;
    const end = at + numberAt(this.bytes, at + OBJECT.size);
    return end >= at + OBJECT.body && end <= this.bytes.length ? end : null;
  }

  private isEntry(at: number): boolean {
    if (this.bytes[at] !== ENTRY.type || (this.endOf(at) ?? 0) <= at + ENTRY.items) return false;
    const time = numberAt(this.bytes, at + ENTRY.time);
    return numberAt(this.bytes, at) === ENTRY.type && time > 0 && Number.isSafeInteger(time);
  }

  private async fieldsOf(entry: number): Promise<{ fields: JournalEntry['fields']; isWhole: boolean }> {
    const fields: JournalEntry['fields'] = {};
    const [end, step] = [this.endOf(entry) ?? 0, this.isCompact ? 4 : 16];
    let isWhole = true;
    for (let item = entry + ENTRY.items; item + step <= end; item += step) {
      const at = this.isCompact ? this.bytes.readUInt32LE(item) : numberAt(this.bytes, item);
      let field = this.known.get(at);
      if (field === undefined) {
        field = await this.fieldAt(at).catch(() => null);
        const isShared = field === null || numberAt(this.bytes, at + DATA.entries) !== 1;
        if (isShared && (field?.value.length ?? 0) <= REMEMBERED.characters) this.known.set(at, field);
      }
      if (field === null) isWhole = false;
      else if (field.name) fields[field.name] = field.value;
    }
    return { fields, isWhole };
  }

  private async fieldAt(at: number): Promise<Field | null> {
    const end = this.endOf(at);
    if (end === null || this.bytes[at] !== DATA.type) return null;
    const stored = this.bytes.subarray(at + (this.isCompact ? DATA.compactPayload : DATA.payload), end);
    const compression = this.bytes.readUInt8(at + OBJECT.compression);
    const field = compression === 0 ? stored : await expandField(stored, compression);
    const [written] = FIELD_NAME.exec(field.toString('latin1', 0, 65)) ?? [];
    if (written === undefined) return null;
    const name = FIELDS.find((each) => each === written);
    return { name, value: name ? field.toString('utf8', name.length + 1) : '' };
  }
}
