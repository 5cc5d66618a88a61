import { pipeline } from 'node:stream/promises';
import split2 from 'split2';
import { decode } from './encoding.js';
import { MAX_LINE_CHARACTERS } from './limits.js';

const CARRIAGE_RETURN = 13;
const BYTE_ORDER_MARK = 0xfeff;
/** A text with carriage returns but no line feed this far in has them as its line ends. */
const LINE_END_LOOKAHEAD = 2 ** 20;
/** A return that ends a piece waits for the next, which may begin with a line feed. */
const ANY_LINE_END = /\r?\n|\r(?!$)/;
/** What a crash leaves in a file. The lengths in `journalctl -o export` hold up to eight NULs, and stay. */
const HOLE = /\0{9}\0*/g;

/** Hands over each line as soon as it ends. Whoever keeps a line keeps its whole piece of the input, and so should copy it. */
export async function readLines(
  bytes: AsyncIterable<Buffer>,
  sink: { push(line: string): void },
  onCut?: () => void,
): Promise<void> {
  // A mapper that returns nothing spares every line the way through the stream's buffer.
  const push = (whole: string): undefined => {
    const line = whole.length > MAX_LINE_CHARACTERS ? whole.slice(0, MAX_LINE_CHARACTERS) : whole;
    sink.push(trim(line.includes('\0') ? line.replace(HOLE, '') : line));
    if (line !== whole) onCut?.();
  };
  let lineEnd: string | RegExp | undefined;
  const matcher = { [Symbol.split]: (text: string) => text.split((lineEnd ??= lineEndOf(text))) };

  /** split2 searches an unfinished line again with every piece, and its own limit drops a line instead of cutting it. */
  async function* gatherLongLines(): AsyncGenerator<string> {
    let held = '';
    for await (const piece of decode(bytes)) {
      const mayEndInReturn = lineEnd !== '\n' && held.length >= LINE_END_LOOKAHEAD;
      if (piece.includes('\n') || (mayEndInReturn && piece.includes('\r'))) {
        yield held + piece;
        held = '';
      } else if (held.length <= MAX_LINE_CHARACTERS) held += piece;
    }
    yield held;
  }
  await pipeline(gatherLongLines(), split2(matcher, push, { decodeStrings: false }));
}

/** In any but a CR-only text, a lone CR is part of its line, as an editor shows it. */
function lineEndOf(head: string): string | RegExp {
  const seen = head.slice(0, LINE_END_LOOKAHEAD);
  return seen.includes('\n') || !/\r[^\r]/.test(seen) ? '\n' : ANY_LINE_END;
}

/** Files joined with `cat` keep their byte order marks, and a terminal capture ends lines in CR CR LF. */
function trim(line: string): string {
  if (line === '') return line;
  const start = line.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0;
  let end = line.length;
  while (line.charCodeAt(end - 1) === CARRIAGE_RETURN) end--;
  return end - start === line.length ? line : line.slice(start, end);
}
