// Reads a zip from front to back, by its local headers. The index at its end is never used, so a pipe or
// a truncated file reads like any other, and members that overlap are not unpacked twice.
import { crc32 } from 'node:zlib';
import { ByteReader } from '../byte-reader.js';
import { inflateRaw } from './deflate.js';
import type { ArchiveMember, ArchiveOptions } from './sniff.js';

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

export const LOCAL_HEADER = Buffer.from('PK\x03\x04');
export const DESCRIPTOR = Buffer.from('PK\x07\x08');

const HEADER_BYTES = 30;
const FLAG_ENCRYPTED = 1;
const FLAG_DESCRIPTOR = 8;
const ZIP64_FIELD = 1;
const SEE_ZIP64 = 0xffffffff;

export type ZipHeader = Awaited<ReturnType<typeof readHeader>>;

export async function readHeader(reader: ByteReader) {
  const fixed = await takeAll(reader, HEADER_BYTES);
  const name = await takeAll(reader, fixed.readUInt16LE(26));
  const extra = await takeAll(reader, fixed.readUInt16LE(28));
  const flags = fixed.readUInt16LE(6);
  const size = fixed.readUInt32LE(18);
  return {
    // PowerShell's Compress-Archive writes backslashes.
    path: name.toString().replaceAll('\\', '/'),
    method: fixed.readUInt16LE(8),
    encrypted: (flags & FLAG_ENCRYPTED) !== 0,
    checksum: fixed.readUInt32LE(14),
    /** Null when the size and checksum come after the data, in a descriptor. */
    storedBytes: flags & FLAG_DESCRIPTOR ? null : size === SEE_ZIP64 ? (zip64Size(extra) ?? size) : size,
  };
}

function zip64Size(extra: Buffer): number | null {
  for (let at = 0; at + 20 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) === ZIP64_FIELD) return Number(extra.readBigUInt64LE(at + 12));
  }
  return null;
}

/** Returns the checksum. */
export async function readDescriptor(reader: ByteReader, storedBytes: number): Promise<number> {
  if ((await reader.peek(4)).equals(DESCRIPTOR)) await reader.take(4);
  const checksum = (await takeAll(reader, 4)).readUInt32LE();
  // Go and Java widen the two sizes without notice in the header, so the width is told by what follows.
  const ahead = await reader.peek(18);
  const wide =
    ahead.length === 18 &&
    ahead.readBigUInt64LE() === BigInt(storedBytes) &&
    ahead.toString('latin1', 16) === 'PK';
  await takeAll(reader, wide ? 16 : 8);
  return checksum;
}

async function takeAll(reader: ByteReader, count: number): Promise<Buffer> {
  const bytes = await reader.take(count);
  if (bytes.length < count) throw reader.cutShort('zip');
  return bytes;
}
