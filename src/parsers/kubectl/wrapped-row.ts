// An Event's message goes on past its row: it has line breaks of its own, or the screen was too narrow.
import { PRINTF_CONTINUATION } from '../../vocabulary/wordings.js';
import type { Block, EntrySink } from '../block.js';
import { splitGlued } from '../envelopes/glued.js';
import { type Row, rowEntry } from '../event-rows.js';
import { hasOpenQuote } from '../go-quote.js';
import { isProse } from '../prose.js';
import { parseTableRow } from './event-tables.js';
import { type Unframed, withoutBorders } from './frame.js';

const NARROWEST_WRAP = 60;
/** Editors and mail clients break between words, and before this column. */
const WIDEST_WORD_WRAP = 100;
const TERMINAL_WIDTH = 80;
const MOST_LINES = 100;
const ALIGNED = /^ {12,}\S/;
/** No message ends this way, and a space comes next. */
const DANGLING = /(?:[:,;]| (?:=|to|for|the|an?|of|in|on|with|from|and|or|is|not|no))$/;
const QUOTES_A_COMMAND = /Output: |probe (?:failed|errored)|hook|std(?:out|err)/;
const COMMAND_OUTPUT = /^(?:[a-z/][\w./-]*|ERROR|WARNING|Error|Warning|\w+ failed): /;
const ERROR_TEXT = /^[^A-Z\s].*(?:\S: \S|[="]|\w\/\w)/;
const NEXT_SECTION = /^(?:[A-Z][\w -]{0,30}:(?:\s{2}|$)|[A-Z ]{8,}$|[-─└╰+=|]{3}|[└╰]|\.\.\.$|\{")/;

/** The lines of one row. */
type Pieces = [first: Unframed, ...rest: (Unframed & { ownLine: boolean })[]];

export function* wrappedRow(row: Row, first: Unframed, line: number, emit: EntrySink): Block {
  const pieces: Pieces = [first];
  let more = '';
  for (
    let original;
    (original = yield true) !== null && pieces.length <= MOST_LINES;
    more = addedBy(pieces)
  ) {
    const piece = withoutBorders(original);
    const [text, soFar] = [piece.text.trimStart(), (row.message ?? '') + more];
    if (
      text === '' ||
      NEXT_SECTION.test(piece.text) ||
      parseTableRow(piece.text, {}) ||
      splitGlued(piece.text)[0]
    )
      break;
    const ownLine =
      PRINTF_CONTINUATION.test(text) || (QUOTES_A_COMMAND.test(soFar) && COMMAND_OUTPUT.test(text));
    if (!ownLine && !isWrap(pieces, piece, soFar)) break;
    pieces.push({ ...piece, ownLine });
  }
  // A row that was broken before its message has only its source there.
  const message = `${row.message ?? ''}${more}`.replace(/^kubelet (?=[A-Z])/, '');
  emit([rowEntry({ ...row, text: first.text.trim() + more, message })], line, pieces.length);
}

function isWrap(pieces: Pieces, { text, framed }: Unframed, soFar: string): boolean {
  const [first, last = first] = [pieces[0], pieces.at(-1)];
  if (last.framed && framed) return last.full === true || !/^ {2}/.test(text);
  if (isProse(text) || /(?:…|\.\.\.|\w>)$/.test(last.text)) return false;
  if (ALIGNED.test(text) || soFar === 'kubelet' || /[:,]$/.test(soFar)) return true;
  if (last.text.length < NARROWEST_WRAP) return false;
  if (hasOpenQuote(soFar) || DANGLING.test(soFar) || ERROR_TEXT.test(text)) return true;
  if (last === first && fillsTerminal(first) && /^(?:[^A-Z]|\S+$)/.test(text)) return true;
  return (last !== first && last.text.length === first.text.length) || text.length === last.text.length;
}

/** What the further lines add to the message. */
function addedBy(pieces: Pieces): string {
  const [first, ...rest] = pieces;
  const isEven = rest.length > 1 && rest[0]?.text.length === first.text.length;
  const isTerminal = pieces.slice(0, -1).every(fillsTerminal);
  const added = rest.map(({ text, ownLine }, at) => {
    if (ownLine) return `\n${text.trim()}`;
    const breaksAWord = /^\S/.test(text) && endsInAWord(pieces[at] ?? first, isEven || isTerminal);
    return breaksAWord ? text.trimEnd() : ` ${text.trim()}`;
  });
  return added.join('');
}

/** `isHardWrap` says that the lines were all cut at one column. */
function endsInAWord({ text, full }: Unframed, isHardWrap: boolean): boolean {
  if (/\s$/.test(text)) return false;
  if (full !== null) return full || /\w[-/]$/.test(text);
  return isHardWrap || (text.length >= WIDEST_WORD_WRAP && !DANGLING.test(text));
}

function fillsTerminal({ text }: Unframed): boolean {
  return text.length === TERMINAL_WIDTH;
}
