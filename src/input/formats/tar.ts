import { Header } from 'tar/header';
import { Pax } from 'tar/pax';
import type { ByteReader } from '../byte-reader.js';
import type { ArchiveMember, ArchiveOptions } from './sniff.js';
import { readGnuMap, withHoles } from './tar-sparse.js';

const BLOCK_BYTES = 512;
const MAX_EXTENSION_BYTES = 64 * 1024;
const FILE_TYPES = new Set(['File', 'OldFile', 'ContiguousFile', 'SparseFile']);

/** What an extension header says about the member after it. */
interface Extension {
  path?: string;
  size?: number;
  isSparse?: boolean;
}

export async function* readTar(
  reader: ByteReader,
  { budget, onDamage, onLink }: ArchiveOptions,
): AsyncGenerator<ArchiveMember> {
  let extension: Extension = {};
  let state: 'member' | 'end' | 'damage' = 'member';
  for (;;) {
    const block = await reader.take(BLOCK_BYTES);
    if (block.length < BLOCK_BYTES) break;
    const header = parseHeader(block);
    // Reading goes on past the end mark: archives get joined, and a compression's checksum comes last.
    if (header?.nullBlock) {
      if (state === 'member') state = 'end';
      await reader.skipZeros();
      reader.unread(Buffer.alloc(reader.position % BLOCK_BYTES));
      if ((await reader.peek(BLOCK_BYTES)).length < BLOCK_BYTES) break;
      continue;
    }
    if (!header?.cksumValid) {
      if (state !== 'damage') onDamage(new Error('a tar header is corrupt'));
      state = 'damage';
      extension = {};
      continue;
    }
    state = 'member';
    budget.spend('members', 1);
    const map = header.type === 'SparseFile' ? await readGnuMap(block, reader) : undefined;

    if (header.type === 'SymbolicLink') onLink(extension.path ?? header.path ?? '', header.linkpath ?? '');

    const isFile = FILE_TYPES.has(header.type);
    const size = (isFile ? extension.size : undefined) ?? header.size ?? 0;
    const end = reader.position + Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
    if (isFile) {
      const stored = reader.part(size, 'tar');
      const bytes = map || extension.isSparse ? budget.spendOnBytes(withHoles(stored, map)) : stored;
      yield { path: extension.path ?? header.path ?? '', bytes };
      extension = {};
    } else extension = await readExtension(reader, header, extension);
    await reader.skipTo(end);
  }
  if (state === 'member' || reader.failure) throw reader.cutShort('tar');
}

function parseHeader(block: Buffer): Header | null {
  try {
    const header = new Header(block);
    const size = header.size ?? 0;
    return Number.isSafeInteger(size) && size >= 0 ? header : null;
  } catch {
    return null;
  }
}

async function readExtension(reader: ByteReader, header: Header, earlier: Extension): Promise<Extension> {
  if (header.type !== 'NextFileHasLongPath' && header.type !== 'ExtendedHeader') return {};
  const text = (await reader.take(Math.min(header.size ?? 0, MAX_EXTENSION_BYTES))).toString();
  if (header.type === 'NextFileHasLongPath') return { ...earlier, path: text.split('\0', 1)[0] };
  // The parser turns any value of digits alone into a number, and leaves any other as text.
  const { path, size } = Pax.parse(text) as { path?: string | number; size?: string | number };
  return {
    path: /^\d+ GNU\.sparse\.name=(.*)$/m.exec(text)?.[1] ?? path?.toString() ?? earlier.path,
    size: typeof size === 'number' ? size : undefined,
    isSparse: /^\d+ GNU\.sparse\.major=1$/m.test(text),
  };
}
