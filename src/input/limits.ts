// The limits of docs/inputs.md. Each lies well above what a real bundle needs.
import { formatCount } from '../common/strings.js';
import { watching } from './byte-reader.js';

/** A JSON array export may be one line. */
export const MAX_LINE_CHARACTERS = 64 * 2 ** 20;
/** What is kept of one message, on one line or many. */
export const MAX_RECORD_CHARACTERS = 256 * 1024;
/** Each archive and each compression is a layer, so a `.tar.gz` is two. */
export const MAX_LAYERS = 10;
export const MAX_PICKED_LOGS = 10_000;
export const MAX_CONTAINER_LOGS = 50_000;
export const MAX_WARNINGS = 50;
export const MAX_UNREAD = 10_000;

const MAX_MEMBERS = 500_000;
const FREE_EXPANSION_BYTES = 2 ** 30;
/** Journals compress 30 to 100 times. */
const MAX_EXPANSION_RATIO = 250;
/** Time goes by lines, so short ones would take minutes to reach the limit on bytes. */
const FREE_LINES = 2_000_000;
/** `journalctl -o export` and indented JSON, the densest real logs, compress to about a byte a line. */
const MAX_LINES_PER_STORED_BYTE = 5;
/** No log's lines are this short on average, so a stretch of them uses up the limit sooner. */
const SHORT_LINE_BYTES = 16;
const SHORT_LINE_WEIGHT = 25;

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

const IF_TRUSTED = '(if you trust it, unpack it first)';
const OVERDRAWN = {
  bytes: `it expands to more than 1 GB plus ${MAX_EXPANSION_RATIO} times its size ${IF_TRUSTED}`,
  lines: `it expands to far more lines than a log of its size would ${IF_TRUSTED}`,
  members: `the archive has more than ${formatCount(MAX_MEMBERS)} members`,
};

/** What one file may unpack to, across all of its layers. Once overdrawn, it stays so. */
export class Budget {
  private readonly left = { bytes: FREE_EXPANSION_BYTES, lines: FREE_LINES, members: MAX_MEMBERS };
  private overdrawn: Error | null = null;

  earn(storedBytes: number): void {
    this.left.bytes += storedBytes * MAX_EXPANSION_RATIO;
    this.left.lines += storedBytes * MAX_LINES_PER_STORED_BYTE;
  }

  spend(what: keyof typeof OVERDRAWN, amount: number): void {
    if ((this.left[what] -= amount) < 0) this.overdrawn ??= new Error(OVERDRAWN[what]);
    if (this.overdrawn) throw this.overdrawn;
  }

  spendOnBytes(unpacked: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    return watching(unpacked, ({ length }) => this.spend('bytes', length));
  }

  spendOnLines(log: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    return watching(log, (chunk) => {
      const lines = Math.max(countByte(chunk, LINE_FEED), countByte(chunk, CARRIAGE_RETURN));
      this.spend('lines', chunk.length < lines * SHORT_LINE_BYTES ? lines * SHORT_LINE_WEIGHT : lines);
    });
  }
}

function countByte(bytes: Buffer, byte: number): number {
  let count = 0;
  for (let at = bytes.indexOf(byte); at >= 0; at = bytes.indexOf(byte, at + 1)) count++;
  return count;
}
