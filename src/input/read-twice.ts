import { FEW_PENDING_BYTES, Spool } from '../storage/spool.js';
import { watching } from './byte-reader.js';
import type { LogSource } from './source.js';

/** The copy is seldom needed, and the temporary folder may be in memory. */
const MOST_COPIED_BYTES = 512 * 2 ** 20;

/** A log that may have to be read again. A file is opened anew, and a pipe is copied meanwhile. Close it when done. */
export class ReadTwice {
  readonly first: AsyncIterable<Buffer>;
  private copy: Spool | undefined;

  constructor(private readonly source: LogSource) {
    this.copy = source.reopen ? undefined : new Spool(FEW_PENDING_BYTES);
    this.first = this.copy ? watching(source.bytes, this.keep) : source.bytes;
  }

  /** Undefined for a pipe that was too long to copy. */
  second(): AsyncIterable<Buffer> | undefined {
    return this.source.reopen?.() ?? this.copy?.chunks();
  }

  close(): void {
    this.copy?.close();
    this.copy = undefined;
  }

  private readonly keep = (chunk: Buffer): void => {
    if ((this.copy?.size ?? 0) > MOST_COPIED_BYTES) this.close();
    try {
      this.copy?.write(chunk);
    } catch {
      // A log that is in order must not fail for want of temporary space.
      this.close();
    }
  };
}
