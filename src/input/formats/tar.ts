import { Header } from 'tar/header';
import type { ByteReader } from '../byte-reader.js';
import type { ArchiveMember, ArchiveOptions } from './sniff.js';
import { readGnuMap, withHoles } from './tar-sparse.js';

const BLOCK_BYTES = 512;
const MAX_EXTENSION_BYTES = 64 * 1024;
const PAX_RECORD = /^\d+ (path|size(?==\d+$)|GNU\.sparse\.\w+)=(.*)$/gm;
const FILE_TYPES = new Set(['File', 'OldFile', 'ContiguousFile', 'SparseFile']);

/** What extension headers say about the member after them, under pax's names. */
type Extension = Partial<Record<string, string>>;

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
    const path = extension['GNU.sparse.name'] ?? extension.path ?? header.path ?? '';
    if (header.type === 'SymbolicLink') onLink(path, header.linkpath ?? '');

    const isFile = FILE_TYPES.has(header.type);
    const size = Number((isFile ? extension.size : undefined) ?? header.size ?? 0);
    const end = reader.position + Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
    const stored = reader.part(size, 'tar');
    const isSparse = map !== undefined || extension['GNU.sparse.major'] === '1';
    if (isFile) yield { path, bytes: isSparse ? budget.spendOnBytes(withHoles(stored, map)) : stored };
    extension = await readExtension(reader, header, extension);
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
  const extension = { ...earlier };
  if (header.type === 'NextFileHasLongPath') extension.path = text.split('\0', 1)[0];
  else for (const [, key = '', value] of text.matchAll(PAX_RECORD)) extension[key] = value;
  return extension;
}
