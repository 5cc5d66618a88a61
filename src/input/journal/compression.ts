// journald compresses each long field by itself: with xz at first, then LZ4, and zstd since systemd 246.
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { ByteReader, watching } from '../byte-reader.js';
import { unxz } from '../formats/xz.js';
import { zstdDecoder } from '../formats/zstd.js';

const [XZ, LZ4, ZSTD] = [1, 2, 4];
const MAX_FIELD_BYTES = 64 * 2 ** 20;

/** Throws, or gives nothing, if the field is damaged. */
export async function expandField(stored: Buffer, compression: number): Promise<Buffer> {
  if (compression === LZ4) return unlz4(stored);
  if (compression === ZSTD) return Buffer.from((await zstdDecoder).decode(stored, MAX_FIELD_BYTES).buffer);
  if (compression !== XZ) throw new Error('it uses a compression that klf lacks');
  let size = 0;
  const limit = ({ length }: Buffer) => {
    if ((size += length) > MAX_FIELD_BYTES) throw new Error('it is too long');
  };
  return buffer(watching(unxz(new ByteReader(Readable.from([stored]))), limit));
}

/** Eight bytes of length, then one block: runs of literal bytes, each followed by a copy of earlier output. */
function unlz4(stored: Buffer): Buffer {
  const output = Buffer.alloc(Math.min(stored.readUInt32LE(0), MAX_FIELD_BYTES));
  let [read, written] = [8, 0];
  const lengthFrom = (nibble: number) => {
    let length = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255; length += more) more = stored.readUInt8(read++);
    return length;
  };
  while (read < stored.length) {
    const token = stored.readUInt8(read++);
    const literals = lengthFrom(token >> 4);
    written += stored.copy(output, written, read, read + literals);
    read += literals;
    if (read >= stored.length) break;
    const back = stored.readUInt16LE(read);
    read += 2;
    const end = written + lengthFrom(token & 15) + 4;
    for (; written < end; written++) output.writeUInt8(output.readUInt8(written - back), written);
  }
  if (written !== output.length) throw new Error('it is damaged or cut short');
  return output;
}
