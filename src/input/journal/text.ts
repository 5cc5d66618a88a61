// Journal files as one text, in the form of `journalctl --utc -o short-iso-precise --all`.
import { formatTimestamp, type Micros } from '../../common/time.js';
import type { ByteReader } from '../byte-reader.js';
import type { OnDamage } from '../formats/sniff.js';
import { JOURNAL_HEADER_BYTES, type JournalEntry, JournalFile, readHeader } from './file.js';

const CHUNK_CHARACTERS = 256 * 1024;

export async function* readJournal(reader: ByteReader, onDamage: OnDamage): AsyncGenerator<Buffer> {
  // The part that is never written to takes no memory.
  const file = Buffer.allocUnsafe(readHeader(await reader.peek(JOURNAL_HEADER_BYTES)).mostBytes);
  let size = 0;
  for await (const chunk of reader.rest()) if ((size += chunk.copy(file, size)) === file.length) break;
  yield* new JournalText().of(file.subarray(0, size), onDamage);
}

export class JournalText {
  private boot: string | undefined;
  /** The latest, which stands in for one that is damaged. */
  private host: string | undefined;

  /** With `node`, lines are under that name and not the machine's host name. */
  constructor(
    private readonly node?: string,
    private readonly since: Micros = 0,
  ) {}

  /** Give the files oldest first. */
  async *of(file: Buffer, onDamage: OnDamage): AsyncGenerator<Buffer> {
    let text = '';
    for await (const entry of new JournalFile(file).entries(this.since, onDamage)) {
      if (this.boot !== undefined && entry.boot !== this.boot) text += `-- Boot ${entry.boot} --\n`;
      this.boot = entry.boot;
      this.host = entry.fields._HOSTNAME ?? this.host;
      text += lineOf(entry, this.node ?? this.host);
      if (text.length < CHUNK_CHARACTERS) continue;
      yield Buffer.from(text);
      text = '';
    }
    yield Buffer.from(text);
  }
}

function lineOf({ time, fields }: JournalEntry, host: string | undefined): string {
  if (fields.MESSAGE === undefined) return '';
  const pid = fields._PID ?? fields.SYSLOG_PID;
  const sender = `${fields.SYSLOG_IDENTIFIER ?? fields._COMM ?? 'unknown'}${pid ? `[${pid}]` : ''}`;
  const sent = Number(fields._SOURCE_REALTIME_TIMESTAMP);
  const stamp = formatTimestamp(Number.isSafeInteger(sent) && sent > 0 ? sent : time, null);
  const prefix = `${stamp}+00:00 ${host ? `${host} ` : ''}${sender}: `;
  return `${prefix}${fields.MESSAGE.replace(/\n$/, '').replaceAll('\n', `\n${' '.repeat(prefix.length)}`)}\n`;
}
