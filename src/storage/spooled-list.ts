import { Batch } from '../common/batch.js';
import type { SpoolBlock, Spool } from './spool.js';

/** Each of the lists that are being merged has a block in memory. */
const ITEMS_PER_BLOCK = 100;

/** A list of plain values that may outgrow memory: it moves to a spool, a block at a time. */
export class SpooledList<Item> {
  private readonly batch = new Batch<Item>(
    (items) => this.blocks.push(this.spool.write(this.pack(items))),
    ITEMS_PER_BLOCK,
  );
  readonly push = this.batch.push;

  /** With the `blocks` that `flush` gave, any thread can read the list. */
  constructor(
    private readonly spool: Spool,
    private readonly blocks: SpoolBlock[] = [],
  ) {}

  flush(): SpoolBlock[] {
    this.batch.flush();
    return this.blocks;
  }

  *[Symbol.iterator](): Generator<Item> {
    for (const block of this.flush()) yield* this.unpack(this.spool.readBytes(block));
  }

  *reversed(): Generator<Item> {
    for (const block of this.flush().toReversed()) yield* this.unpack(this.spool.readBytes(block)).reverse();
  }

  protected pack(items: Item[]): string | Buffer {
    return JSON.stringify(items);
  }

  protected unpack(bytes: Buffer): Item[] {
    return JSON.parse(bytes.toString()) as Item[];
  }
}
