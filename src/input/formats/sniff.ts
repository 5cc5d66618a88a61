// Tells what some bytes are from their start, never from a name, and what reads them.
import type { ByteReader } from '../byte-reader.js';
import { detectEncoding, HEAD_BYTES } from '../encoding.js';
import type { Budget } from '../limits.js';

/** Told about damage that can be read past. Anything worse is thrown. */
export type OnDamage = (error: Error) => void;

export interface ArchiveOptions {
  budget: Budget;
  onDamage: OnDamage;
  /** Told about each symbolic link, which holds nothing itself. */
  onLink: (path: string, target: string) => void;
}

/** A regular file. Its bytes are good until the next member is asked for, and need not be read to their end. */
export interface ArchiveMember {
  path: string;
  bytes: AsyncIterable<Buffer>;
}

export type ArchiveReader = (reader: ByteReader, options: ArchiveOptions) => AsyncGenerator<ArchiveMember>;
type LayerReader = (reader: ByteReader, onDamage: OnDamage) => AsyncGenerator<Buffer>;

/** Each reader is loaded when first needed, so that a plain log pays for none of them. */
type Format =
  | 'text'
  | 'binary'
  | { refusal: string }
  | { archive: () => Promise<ArchiveReader> }
  | { layer: () => Promise<LayerReader>; isLog?: true };

const unpackedBy = (name: string, command: string) => ({
  refusal: `klf does not unpack ${name}. Run ${command} on it first`,
});
const ENCRYPTED =
  'it is encrypted with age. Decrypt it with age -d, or run talosctl support with --no-encryption';
/** The oldest tar has no magic word, but every header has a NUL early on, an octal mode and a checksum. */
const TAR_HEADER = /^(?=[^]{1,156}\0)[^]{100}[ 0-7]{5}[0-7][^]{42}[ 0-7]{5}[0-7]/;

const FORMATS: [RegExp, Format][] = [
  [/^\x1f\x8b/, { layer: async () => (await import('./deflate.js')).gunzip }],
  // pzstd starts with a skippable frame.
  [
    /^(?:\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)/,
    { layer: async () => (await import('./zstd.js')).unzstd },
  ],
  [/^\xfd7zXZ\0/, { layer: async () => (await import('./xz.js')).unxz }],
  [/^PK(?:\x03\x04|\x05\x06|\x07\x08)/, { archive: async () => (await import('./zip.js')).readZip }],
  [/^LPKSHHRH/, { layer: async () => (await import('../journal/text.js')).readJournal, isLog: true }],
  [/^BZh[1-9](?:1AY&SY|\x17rE8P)/, unpackedBy('bzip2', 'bzip2 -dk')],
  [/^7z\xbc\xaf\x27\x1c/, unpackedBy('7z', '7z x')],
  [/^Rar!\x1a\x07/, unpackedBy('rar', 'unrar x')],
  [/^\x04\x22\x4d\x18/, unpackedBy('lz4', 'lz4 -d')],
  [/^(?:age-encryption\.org\/v1\n|-----BEGIN AGE ENCRYPTED FILE-----)/, { refusal: ENCRYPTED }],
  [/^(?:\x7fELF|\x89PNG|%PDF-|\xff\xd8\xff|ElfFile\0|SQLite format 3\0)/, 'binary'],
  [/^__CURSOR=/, 'text'],
  [TAR_HEADER, { archive: async () => (await import('./tar.js')).readTar }],
];

/** Leaves out NUL, and the controls that terminals and `-o json-seq` write. */
const CONTROLS = /[\x01-\x06\x0e-\x1a\x1c\x1d\x1f]/g;
const TIME_OF_DAY = /\d\d:\d\d:\d\d/;
const SECOND_LOOK_BYTES = 4096;
/** Random bytes have 9%. */
const MOST_CONTROLS_IN_TEXT = 0.03;

/** Looks no further than the first line of a text, because on a live pipe the second may be long in coming. */
export async function sniff(reader: ByteReader): Promise<Format> {
  const head = await reader.peekLine(HEAD_BYTES);
  const line = head.toString('latin1');
  const known = FORMATS.find(([magic]) => magic.test(line));
  if (known) return known[1];
  if (detectEncoding(head) !== 'utf-8' || !looksBinary(line)) return 'text';
  return looksBinary((await reader.peek(SECOND_LOOK_BYTES)).toString('latin1')) ? 'binary' : 'text';
}

function looksBinary(text: string): boolean {
  const controls = text.match(CONTROLS)?.length ?? 0;
  return controls > text.replaceAll('\0', '').length * MOST_CONTROLS_IN_TEXT && !TIME_OF_DAY.test(text);
}
