// Finds the row of a JSON document on which each of its entries stands.
import type { Entry } from '../entry.js';

const QUOTED_START = 60;
const FARTHEST = 500;

export class DocumentRows {
  private row = -1;
  private object = { name: '', row: -1 };

  constructor(private readonly rows: readonly string[]) {}

  /** Entries are asked for in the order of the document. */
  find({ text, event }: Entry): number {
    if (this.rows.length === 1) return 0;
    const status = event?.site === 'status' ? event : undefined;
    if (status?.name && status.name !== this.object.name) this.enter(status.name);
    // A status is quoted in our own words, of which the second part is the document's.
    const said = status ? (text.split(': ')[1] ?? text) : text;
    // Writers differ in how they escape anything but plain ASCII.
    const start = /^[^\n<>&\u007f-\uffff]*/.exec(said.slice(0, QUOTED_START))?.[0] ?? '';
    this.row = this.search(JSON.stringify(start).slice(0, -1), this.row + 1, FARTHEST) ?? this.row;
    return Math.max(this.row, 0);
  }

  private enter(name: string): void {
    const row = this.search(`"name": ${JSON.stringify(name)}`, this.object.row + 1, Infinity);
    this.object = { name, row: row ?? this.object.row };
    this.row = row ?? this.row;
  }

  private search(text: string, from: number, count: number): number | undefined {
    for (let row = from; row < Math.min(this.rows.length, from + count); row++)
      if (this.rows[row]?.includes(text)) return row;
    return undefined;
  }
}
