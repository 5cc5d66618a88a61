// The records before and after a zip member's data.
import type { ByteReader } from '../byte-reader.js';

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
