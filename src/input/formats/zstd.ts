import { ZSTDDecoder } from 'zstddec/stream';
import type { ByteReader } from '../byte-reader.js';

/** Small, because a piece that was begun has to be finished before the decoder frees its memory. */
const PIECE_BYTES = 8 * 1024;

const decoder = new ZSTDDecoder();
export const zstdDecoder = decoder.init().then(() => decoder);

export async function* unzstd(reader: ByteReader): AsyncGenerator<Buffer> {
  // The decoder pulls its input synchronously, a piece a step at most, so one is kept ready.
  const ready: Buffer[] = [];
  let idleSteps = 0;
  function* pieces(): Generator<Buffer> {
    for (let piece; (piece = ready.pop());) {
      idleSteps = 0;
      yield piece;
    }
  }
  const steps = (await zstdDecoder).decodeStreaming(pieces());

  function step(): Uint8Array | 'end' | 'cut short' | 'stuck' {
    try {
      const result = steps.next();
      if (result.done) return 'end';
      idleSteps = result.value.length > 0 ? 0 : idleSteps + 1;
      // It reports no error, but takes and gives nothing from then on. Empty frames idle too, a step each.
      return idleSteps > PIECE_BYTES ? 'stuck' : result.value;
    } catch {
      return 'cut short';
    }
  }

  try {
    for (;;) {
      const piece = ready.length === 0 && (await reader.next(PIECE_BYTES));
      if (piece) ready.push(piece);
      const output = step();
      if (output === 'end') break;
      if (output === 'cut short') throw reader.cutShort('zstd');
      if (output === 'stuck') throw new Error('the zstd data is corrupt, or needs a window above 128 MB');
      yield Buffer.from(output.buffer, output.byteOffset, output.length);
    }
    if (reader.failure) throw reader.failure;
  } finally {
    ready.length = 0;
    while (typeof step() !== 'string');
  }
}
