// Journal files as one text, in the form of `journalctl --utc -o short-iso-precise --all`.
import { formatTimestamp } from '../../common/time.js';
import type { ByteReader } from '../byte-reader.js';
import type { OnDamage } from '../formats/sniff.js';
import { JOURNAL_HEADER_BYTES, type JournalEntry, JournalFile, readHeader } from './file.js';

const CHUNK_CHARACTERS = 256 * 1024;

export async function* readJournal(reader: ByteReader, onDamage: OnDamage): AsyncGenerator<Buffer> {
  // The part that is never written to takes no memory.
  const file = Buffer.allocUnsafe(readHeader(await reader.peek(JOURNAL_HEADER_BYTES)).mostBytes);
  let size = 0;
  for await (const chunk of reader.rest()) if ((size += chunk.copy(file, size)) === file.length) break;
  yield* journalText(new JournalFile(file.subarray(0, size)).entries(0, onDamage));
}

/** With `node`, lines are under that name and not the machine's host name. */
export async function* journalText(
  entries: AsyncIterable<JournalEntry>,
  node?: string,
): AsyncGenerator<Buffer> {
  let text = '';
  let boot: string | undefined;
  /** The latest, which stands in for one that is damaged. */
  let host: string | undefined;
  for await (const entry of entries) {
    if (boot !== undefined && entry.boot !== boot) text += `-- Boot ${entry.boot} --\n`;
    boot = entry.boot;
    host = entry.fields._HOSTNAME ?? host;
    text += lineOf(entry, node ?? host);
    if (text.length < CHUNK_CHARACTERS) continue;
    yield Buffer.from(text);
    text = '';
  }
  yield Buffer.from(text);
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
