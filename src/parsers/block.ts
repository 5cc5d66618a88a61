import type { Entry } from './entry.js';

/**
 * Reads lines that belong together. Each `yield` gives it the next line, or null if there is none, and it returns at the
 * first line that is not its own. It yields true once it has enough to be ended when the input pauses.
 */
export type Block = Generator<boolean, void, string | null>;

/** Takes the entries that `lines` lines hold. Their own line numbers count from `line`. */
export type EntrySink = (entries: readonly Entry[], line: number, lines: number) => void;
/** Takes a line that a block has held, and that turned out to be something else. */
export type GiveBack = (text: string, line: number) => void;

export class OpenBlock {
  private block: Block | null = null;
  private hasEnough = false;

  get isOpen(): boolean {
    return this.block !== null;
  }

  /** Returns false if the block does not want the line that it was made with. */
  begin(block: Block): boolean {
    this.take(null);
    this.block = block;
    return this.take(null);
  }

  /** Returns false if the block has ended before this line. */
  take(text: string | null): boolean {
    const step = this.block?.next(text);
    if (step?.done) this.block = null;
    this.hasEnough = step?.value === true;
    return this.isOpen;
  }

  pause(): void {
    if (this.hasEnough) this.take(null);
  }
}
