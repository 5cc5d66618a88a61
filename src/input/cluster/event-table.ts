// A Windows kubelet answers a log query with PowerShell's table of the event log, in which messages are wrapped.
import { text } from 'node:stream/consumers';
import { maxBy } from '../../common/collections.js';
import type { Reply } from './reply.js';

const HEADING = /^TimeCreated +Id +LevelDisplayName +(?=Message)/m;
const FRAME = /^(?:[- ]*| *ProviderName: .*)$/;

export function isEventTable(reply: Reply): boolean {
  return HEADING.test(reply.head(4096));
}

/** Each message on a line of its own. Every provider has a heading, with columns of its own. */
export async function* messagesOf(reply: Reply): AsyncGenerator<Buffer> {
  const rows = (await text(reply.read())).split(/\r?\n/);
  const width = maxBy(rows, ({ length }) => length)?.length;
  const messages: string[] = [];
  let column = 0;
  for (const row of rows) {
    const heading = HEADING.exec(row);
    if (heading) column = heading[0].length;
    if (heading || FRAME.test(row)) continue;
    const start = row.slice(0, column).trim() === '' ? (messages.pop() ?? '') : '';
    // A row ends in a space unless a word that is too long for it was split.
    messages.push(start + row.slice(column).trimEnd() + (row.trimEnd().length === width ? '' : ' '));
  }
  for (const message of messages) yield Buffer.from(`${message.trimEnd()}\n`);
}
