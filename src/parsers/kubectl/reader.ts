// Turns whatever kubectl printed into Event rows.
import { type EntrySink, type GiveBack, OpenBlock } from '../block.js';
import type { Entry } from '../entry.js';
import { Description } from './description.js';
import { parseTableRow } from './event-tables.js';
import { withoutBorders } from './frame.js';
import { wrappedRow } from './wrapped-row.js';
import { yamlBlock } from './yaml-objects.js';

export class KubectlReader {
  readonly description: Description;
  /** The latest row of a table or object in YAML, until the next line shows that it is complete. */
  readonly block = new OpenBlock();

  constructor(
    private readonly emit: EntrySink,
    private readonly giveBack: GiveBack,
  ) {
    this.description = new Description(emit);
  }

  /** Offers a line to what is open, before anything else may read it. `log` is the line as a log's, if it is one. */
  continues(original: string, log: Entry | null): boolean {
    if (!this.block.isOpen && !this.description.isOpen) return false;
    if (!log?.sender && this.description.takeMessageLine(withoutBorders(original).text)) return true;
    if (!log) return this.block.take(original);
    this.description.isInside = false;
    this.flush();
    return false;
  }

  /** Returns false for a line that is not kubectl's, or that tells of no trouble. */
  take(original: string, line: number): boolean {
    const { description, block, emit, giveBack } = this;
    const piece = withoutBorders(original);
    const row = parseTableRow(piece.text, description.object);
    if (!row)
      return description.take(piece.text, line) || block.begin(yamlBlock(original, line, emit, giveBack));
    description.flush();
    return block.begin(wrappedRow(row, piece, line, emit));
  }

  flush(): void {
    this.description.flush();
    this.block.take(null);
  }
}
