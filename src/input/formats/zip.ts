// Reads a zip from front to back, by its local headers. The index at its end is never used, so a pipe or
// a truncated file reads like any other, and members that overlap are not unpacked twice.
import { crc32 } from 'node:zlib';
import { ByteReader } from '../byte-reader.js';
import { inflateRaw } from './deflate.js';
import type { ArchiveMember, ArchiveOptions } from './sniff.js';
import { DESCRIPTOR, LOCAL_HEADER, readDescriptor, readHeader, type ZipHeader } from './zip-records.js';

const STORED = 0;
const DEFLATED = 8;
/** The records that may follow the last member. */
const INDEX = /^PK(?:\x01\x02|\x05\x06|\x06[\x06\x08])/;

export async function* readZip(reader: ByteReader, options: ArchiveOptions): AsyncGenerator<ArchiveMember> {
  // A zip written to be split starts with this mark, even if it came to one part.
  if ((await reader.peek(4)).equals(DESCRIPTOR)) await reader.take(4);
  for (;;) {
    const signature = await reader.peek(4);
    if (signature.length < 4) throw reader.cutShort('zip');
    if (INDEX.test(signature.toString('latin1'))) break;
    let intact = signature.equals(LOCAL_HEADER);
    if (intact) intact = yield* readMember(reader, options);
    else options.onDamage(new Error('a zip header is corrupt'));
    if (intact) continue;
    await new ByteReader(reader.until(LOCAL_HEADER)).skipTo(Infinity);
    if ((await reader.peek(1)).length === 0) break;
  }
  await reader.skipTo(Infinity);
  if (reader.failure) throw reader.failure;
}

/** Returns whether the member's end was found. */
async function* readMember(
  reader: ByteReader,
  { budget, onDamage }: ArchiveOptions,
): AsyncGenerator<ArchiveMember, boolean> {
  budget.spend('members', 1);
  const header = await readHeader(reader);
  const start = reader.position;
  const content = new ByteReader(budget.spendOnBytes(contentOf(reader, header)));
  try {
    if (!header.path.endsWith('/')) yield { path: header.path, bytes: content };
    // With no size in the header, only unpacking a member finds its end.
    if (header.storedBytes === null) await content.skipTo(Infinity);
  } finally {
    await content.close();
  }
  if (header.storedBytes !== null) {
    await reader.skipTo(start + header.storedBytes);
    return true;
  }
  if (content.failure) onDamage(content.failure);
  return !content.failure;
}

async function* contentOf(reader: ByteReader, header: ZipHeader): AsyncGenerator<Buffer> {
  const { method, storedBytes } = header;
  if (header.encrypted) throw new Error('it is encrypted (unzip it first)');
  if (method !== STORED && method !== DEFLATED) {
    throw new Error(`it is packed with zip method ${method}, which klf lacks (unzip it first)`);
  }
  if (storedBytes === 0) return;

  const start = reader.position;
  const stored = storedBytes === null ? null : reader.part(storedBytes, 'zip');
  const chunks =
    method === DEFLATED
      ? inflateRaw(stored ? new ByteReader(stored) : reader)
      : (stored ?? untilDescriptor(reader));
  let checksum = 0;
  for await (const chunk of chunks) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  const expected = stored ? header.checksum : await readDescriptor(reader, reader.position - start);
  if (checksum !== expected) throw new Error('the zip data is corrupt (wrong checksum)');
}

/** A stored member may hold descriptors of its own. The real one gives the right size. */
async function* untilDescriptor(reader: ByteReader): AsyncGenerator<Buffer> {
  const start = reader.position;
  for (;;) {
    yield* reader.until(DESCRIPTOR);
    const descriptor = await reader.peek(12);
    if (descriptor.length < 12) throw reader.cutShort('zip');
    if (descriptor.readUInt32LE(8) === (reader.position - start) % 2 ** 32) return;
    yield await reader.take(DESCRIPTOR.length);
  }
}
