import type { SpoolBlock, Spool } from './spool.js';

const BATCH_ITEMS = 1000;
const BATCH_CHARACTERS = 1 << 20;

/** A list of plain values that may outgrow memory: full batches move to a spool. */
export class SpooledList<Item> {
  private readonly blocks: SpoolBlock[] = [];
  private batch: string[] = [];
  private characters = 0;

  constructor(private readonly spool: Spool) {}

  push(item: Item): void {
    const json = JSON.stringify(item);
    this.batch.push(json);
    this.characters += json.length;
    if (this.batch.length < BATCH_ITEMS && this.characters < BATCH_CHARACTERS) return;
    this.blocks.push(this.spool.write(this.batch.join()));
    this.batch = [];
    this.characters = 0;
  }

  *[Symbol.iterator](): Generator<Item> {
    for (let index = 0; index <= this.blocks.length; index++) yield* this.readBatch(index);
  }

  *reversed(): Generator<Item> {
    for (let index = this.blocks.length; index >= 0; index--) yield* this.readBatch(index).reverse();
  }

  /** The batch that the next item joins. */
  get openBatch(): number {
    return this.blocks.length;
  }

  readBatch(index: number): Item[] {
    const block = this.blocks[index];
    return JSON.parse(`[${block ? this.spool.read(block) : this.batch.join()}]`) as Item[];
  }
}
