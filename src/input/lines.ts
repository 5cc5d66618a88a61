import { pipeline } from 'node:stream/promises';
import split2 from 'split2';
import { decode } from './encoding.js';
import { MAX_LINE_CHARACTERS } from './limits.js';

const CARRIAGE_RETURN = 13;
const BYTE_ORDER_MARK = 0xfeff;
/** A text with carriage returns but no line feed this far in has them as its line ends. */
const LINE_END_LOOKAHEAD = 2 ** 20;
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
  await pipeline(gatherLongLines(withLineFeeds(decode(bytes))), split2('\n', push, { decodeStrings: false }));
}

/** split2 searches an unfinished line again with every piece, and its own limit drops a line instead of cutting it. */
async function* gatherLongLines(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let held = '';
  for await (const piece of pieces) {
    if (piece.includes('\n')) {
      yield held + piece;
      held = '';
    } else if (held.length <= MAX_LINE_CHARACTERS) held += piece;
  }
  yield held;
}

/** Files joined with `cat` keep their byte order marks, and a terminal capture ends lines in CR CR LF. */
function trim(line: string): string {
  if (line === '') return line;
  const start = line.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0;
  let end = line.length;
  while (line.charCodeAt(end - 1) === CARRIAGE_RETURN) end--;
  return end - start === line.length ? line : line.slice(start, end);
}

/** Converts a CR-only text. In any other, a lone CR is part of its line, as an editor shows it. */
async function* withLineFeeds(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let head = '';
  let convert: ((piece: string) => string) | null = null;
  for await (const piece of pieces) {
    if (convert) {
      yield convert(piece);
      continue;
    }
    head += piece;
    if (!piece.includes('\n') && head.length < LINE_END_LOOKAHEAD) continue;
    convert = converterFor(head);
    yield convert(head);
  }
  if (!convert) yield converterFor(head)(head);
}

function converterFor(head: string): (piece: string) => string {
  const seen = head.slice(0, LINE_END_LOOKAHEAD);
  if (seen.includes('\n') || !/\r[^\r]/.test(seen)) return (piece) => piece;
  let afterReturn = false;
  return (piece) => {
    const text = afterReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
    if (piece !== '') afterReturn = piece.endsWith('\r');
    return text.replace(/\r\n?/g, '\n');
  };
}
