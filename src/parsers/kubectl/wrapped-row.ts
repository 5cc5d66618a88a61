// An Event's message goes on past its row: it has line breaks of its own, or the screen was too narrow.
import { PRINTF_CONTINUATION } from '../../vocabulary/wordings.js';
import type { Row, RowSink } from '../event-rows.js';
import { hasOpenQuote } from '../go-quote.js';
import { isProse } from '../prose.js';
import type { Unframed } from './frame.js';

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
export class WrappedRow {
  private readonly rest: { piece: Unframed; ownLine: boolean }[] = [];

  constructor(
    private readonly row: Row,
    private readonly first: Unframed,
    private readonly line: number,
  ) {}

  end(emit: RowSink): void {
    const { row, first, more } = this;
    // A row that was broken before its message has only its source there.
    const message = `${row.message ?? ''}${more}`.replace(/^kubelet (?=[A-Z])/, '');
    emit({ ...row, text: first.text.trim() + more, message }, this.line, this.rest.length + 1);
  }

  /** What the further lines add to the message. */
  private get more(): string {
    return this.rest
      .map(({ piece, ownLine }, at) => {
        if (ownLine) return `\n${piece.text.trim()}`;
        return this.breaksAWord(this.rest[at - 1]?.piece ?? this.first, piece)
          ? piece.text.trimEnd()
          : ` ${piece.text.trim()}`;
      })
      .join('');
  }

  /** Returns false for a line that does not continue the row. */
  extend(piece: Unframed): boolean {
    const { text } = piece;
    if (text.trim() === '' || this.rest.length >= MOST_LINES || NEXT_SECTION.test(text)) return false;
    const soFar = (this.row.message ?? '') + this.more;
    const ownLine =
      PRINTF_CONTINUATION.test(text.trimStart()) ||
      (QUOTES_A_COMMAND.test(soFar) && COMMAND_OUTPUT.test(text.trimStart()));
    if (!ownLine && !this.isWrap(piece, soFar)) return false;
    this.rest.push({ piece, ownLine });
    return true;
  }

  private isWrap({ text, framed }: Unframed, soFar: string): boolean {
    const last = this.rest.at(-1)?.piece ?? this.first;
    if (last.framed && framed) return last.full === true || !/^ {2}/.test(text);
    if (isProse(text) || /(?:…|\.\.\.|\w>)$/.test(last.text)) return false;
    if (ALIGNED.test(text) || soFar === 'kubelet' || /[:,]$/.test(soFar)) return true;
    if (last.text.length < NARROWEST_WRAP) return false;
    return (
      (this.fillsTerminal(last) && /^(?:[^A-Z]|\S+$)/.test(text)) ||
      hasOpenQuote(soFar) ||
      DANGLING.test(soFar) ||
      ERROR_TEXT.test(text) ||
      (last !== this.first && last.text.length === this.first.text.length) ||
      text.length === last.text.length
    );
  }

  private fillsTerminal({ text }: Unframed): boolean {
    return text.length === TERMINAL_WIDTH && this.first.text.length === TERMINAL_WIDTH;
  }

  private breaksAWord(before: Unframed, after: Unframed): boolean {
    if (/\s$/.test(before.text) || /^\s/.test(after.text)) return false;
    if (before.full !== null) return before.full || /\w[-/]$/.test(before.text);
    if (this.fillsTerminal(before) && this.rest.slice(0, -1).every(({ piece }) => this.fillsTerminal(piece)))
      return true;
    const isEven = this.rest.length > 1 && this.rest[0]?.piece.text.length === this.first.text.length;
    return isEven || (before.text.length >= WIDEST_WORD_WRAP && !DANGLING.test(before.text));
  }
}
