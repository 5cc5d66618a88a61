// `tar -S` leaves out a file's runs of zeros, which a journal has many of, and lists the stretches that it kept.
import { ByteReader } from '../byte-reader.js';

const BLOCK_BYTES = 512;
const NUMBER_BYTES = 12;
/** Where a GNU header, and each block that continues it, has its list and says that another block follows. */
const GNU = { header: { from: 386, continues: 482 }, block: { from: 0, continues: 504 } };
const MAX_NUMBERS = 2_000_000;
const ZEROS = Buffer.alloc(64 * 1024);

/** Each kept stretch's offset and length, in turn. */
type SparseMap = number[];

export async function readGnuMap(header: Buffer, reader: ByteReader): Promise<SparseMap> {
  const map: SparseMap = [];
  for (let block = header, layout = GNU.header; ; layout = GNU.block) {
    for (let at = layout.from; at < layout.continues && block[at]; at += NUMBER_BYTES)
      map.push(parseInt(block.toString('latin1', at, at + NUMBER_BYTES), 8));
    if (!block[layout.continues]) return map;
    if (map.length > MAX_NUMBERS) throw damaged();
    block = await reader.take(BLOCK_BYTES);
  }
}

/** In pax archives the member begins with the count of stretches and their numbers, a line each. */
async function readPaxMap(member: ByteReader): Promise<SparseMap> {
  const numbers: number[] = [];
  for (let rest = ''; numbers.length <= 2 * (numbers[0] ?? 0);) {
    const lines = (rest + (await member.take(BLOCK_BYTES)).toString('latin1')).split('\n');
    if (lines.length === 1 || numbers.length > MAX_NUMBERS) throw damaged();
    rest = lines.pop() ?? '';
    numbers.push(...lines.map(Number));
  }
  return numbers.slice(1);
}

/** Without a `map`, the member holds its own. */
export async function* withHoles(stored: AsyncIterable<Buffer>, map?: SparseMap): AsyncGenerator<Buffer> {
  const member = new ByteReader(stored);
  const numbers = map ?? (await readPaxMap(member));
  for (let index = 0, at = 0; index < numbers.length; index += 2) {
    const [offset = NaN, length = NaN] = numbers.slice(index, index + 2);
    if (!(offset >= at && length >= 0)) throw damaged();
    for (; at < offset; at += ZEROS.length) yield ZEROS.subarray(0, offset - at);
    yield* member.part(length, 'tar');
    at = offset + length;
  }
}

function damaged(): Error {
  return new Error("a sparse tar member's list of holes is corrupt");
}
