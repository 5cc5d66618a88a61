import { createRequire } from 'node:module';
import type * as Xz from 'xz-decompress';
import type { ByteReader } from '../byte-reader.js';

const PIECE_BYTES = 64 * 1024;

/**
 * A copy of the package decodes one stream at a time, and an xz inside an xz would wait for ever. So
 * each stream borrows a copy of its own.
 */
const idleCopies: (typeof Xz)[] = [];

function loadCopy(): typeof Xz {
  const require = createRequire(import.meta.url);
  Reflect.deleteProperty(require.cache, require.resolve('xz-decompress'));
  return require('xz-decompress') as typeof Xz;
}

export async function* unxz(reader: ByteReader): AsyncGenerator<Buffer> {
  do {
    yield* decodeStream(reader);
    await reader.skipZeros();
  } while ((await reader.peek(1)).length > 0);
  if (reader.failure) throw reader.failure;
}

async function* decodeStream(reader: ByteReader): AsyncGenerator<Buffer> {
  const copy = idleCopies.pop() ?? loadCopy();
  let reading = Promise.resolve<Buffer | null>(null);
  async function* pieces() {
    for (let piece; (piece = await (reading = nextPiece(reader)));) yield piece;
  }
  try {
    for await (const output of new copy.XzReadableStream(ReadableStream.from(pieces()))) {
      yield Buffer.from(output.buffer, output.byteOffset, output.length);
    }
    idleCopies.push(copy);
  } catch {
    throw (await reading)
      ? new Error('the xz data is corrupt, or uses an option that klf lacks (try xz -dc)')
      : reader.cutShort('xz');
  } finally {
    // The decoder reads ahead, and must have let go of the reader before anyone else uses it.
    await reading;
  }
}

/** A stream ends in `YZ`. The decoder drops the rest of its piece there, which may be another stream. */
async function nextPiece(reader: ByteReader): Promise<Buffer | null> {
  const chunk = await reader.next(PIECE_BYTES);
  if (chunk === null) return null;
  const footer = chunk.indexOf('YZ');
  const end = chunk.toString('latin1', 0, 1) === 'Z' ? 1 : footer < 0 ? chunk.length : footer + 2;
  reader.unread(chunk.subarray(end));
  return chunk.subarray(0, end);
}
