// Turns whatever kubectl printed into Event rows.
import { bareEntry, type Entry } from '../entry.js';
import { splitGlued } from '../envelopes/glued.js';
import { decorationOf } from '../envelopes/pasted.js';
import type { Row, RowSink } from '../event-rows.js';
import { Description } from './description.js';
import { parseTableRow } from './event-tables.js';
import { unframe, type Unframed } from './frame.js';
import { WrappedRow } from './wrapped-row.js';
import { YamlBlock } from './yaml-objects.js';

const QUOTE_MARKS = /^(?:> ?)+/;

export class KubectlReader {
  private readonly description: Description;
  private readonly emit: RowSink;
  /** The latest row of a table or object in YAML, until the next line shows that it is complete. */
  private block: WrappedRow | YamlBlock | null = null;

  /** `giveBack` gets lines that were taken, and turned out to be something else. */
  constructor(
    emit: (entry: Entry) => void,
    private readonly giveBack: (text: string, line: number) => void,
  ) {
    this.emit = (row, line, lines) => emit({ ...bareEntry(row.text, line), lines, event: row });
    this.description = new Description(this.emit);
  }

  get isOpen(): boolean {
    return this.block !== null || this.description.isOpen;
  }

  get isDescribing(): boolean {
    return this.description.isInside;
  }

  /** Offers a line to what is open, before anything else may read it. `log` is the line as a log's, if it is one. */
  continues(original: string, log: Entry | null): boolean {
    const piece = withoutBorders(original);
    if (!log?.sender && this.description.takeMessageLine(piece.text)) return true;
    if (log) {
      this.description.isInside = false;
      this.flush();
      return false;
    }
    const isNew = this.block instanceof WrappedRow && (this.parseRow(piece) ?? splitGlued(piece.text)[0]);
    if (!isNew && this.block?.extend(piece, original)) return true;
    this.endBlock();
    return false;
  }

  /** Returns false for a line that is not kubectl's, or that tells of no trouble. */
  take(original: string, line: number): boolean {
    const piece = withoutBorders(original);
    const parsed = this.parseRow(piece);
    if (parsed) {
      this.flush();
      this.block = new WrappedRow(parsed, piece, line);
      return true;
    }
    if (this.description.take(piece.text, line)) return true;
    const yaml = new YamlBlock(line);
    if (!yaml.extend(piece, original)) return false;
    this.endBlock();
    this.block = yaml;
    return true;
  }

  endRow(): void {
    if (this.block instanceof WrappedRow) this.endBlock();
  }

  flush(): void {
    this.description.flush();
    this.endBlock();
  }

  private endBlock(): void {
    const { block } = this;
    this.block = null;
    block?.end(this.emit, this.giveBack);
  }

  private parseRow({ text }: Unframed): Row | null {
    const { object } = this.description;
    // The year of a first column looks like grep's line number.
    return parseTableRow(/^\d{4}-\d\d-/.test(text) ? text : text.slice(decorationOf(text).length), object);
  }
}

function withoutBorders(line: string): Unframed {
  return unframe(line.replace(QUOTE_MARKS, ''));
}
