// Bytes to text, in whichever encoding the first line shows.
// Node's own TextDecoder takes seven times as long on a stream of UTF-8.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { ByteReader } from './byte-reader.js';

/** How much of the first line is looked at. It is also the size of a tar header. */
export const HEAD_BYTES = 512;
/** Strings up to this size live and die in V8's young generation. */
const PIECE_BYTES = 64 * 1024;

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

export function detectEncoding(head: Buffer): Encoding {
  return getBOMEncoding(head) ?? guessUnmarked(head);
}

/** In UTF-16, every ASCII character has a zero on the same side. */
function guessUnmarked(head: Buffer): Encoding {
  let zeroFirst = 0;
  let zeroSecond = 0;
  for (let at = 0; at + 1 < head.length; at += 2) {
    if (head[at] === 0 && head[at + 1] === 0) return 'utf-8';
    if (head[at] === 0) zeroFirst++;
    else if (head[at + 1] === 0) zeroSecond++;
  }
  if (Math.abs(zeroFirst - zeroSecond) <= head.length / 6) return 'utf-8';
  return zeroFirst > zeroSecond ? 'utf-16be' : 'utf-16le';
}

export async function decoderFor(reader: ByteReader): Promise<InstanceType<typeof TextDecoder>> {
  return new TextDecoder(detectEncoding(await reader.peekLine(HEAD_BYTES)));
}

export async function* decode(bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const reader = new ByteReader(bytes);
  try {
    const decoder = await decoderFor(reader);
    for (let piece; (piece = await reader.next(PIECE_BYTES));) yield decoder.decode(piece, { stream: true });
    yield decoder.decode();
    if (reader.failure) throw reader.failure;
  } finally {
    await reader.close();
  }
}
