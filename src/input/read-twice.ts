import { watching } from './byte-reader.js';
import type { LogSource } from './source.js';
import { SpooledBytes } from './spooled-bytes.js';

/** The copy is seldom needed, and the temporary folder may be in memory. */
const MOST_COPIED_BYTES = 512 * 2 ** 20;

/** A log that may have to be read again. A file is opened anew, and a pipe is copied meanwhile. Close it when done. */
export class ReadTwice {
  readonly first: AsyncIterable<Buffer>;
  private copy: SpooledBytes | undefined;

  constructor(private readonly source: LogSource) {
    this.copy = source.reopen ? undefined : new SpooledBytes();
    this.first = this.copy ? watching(source.bytes, this.keep) : source.bytes;
  }

  /** Undefined for a pipe that was too long to copy. */
  second(): AsyncIterable<Buffer> | undefined {
    return this.source.reopen?.() ?? this.copy?.read();
  }

  close(): void {
    this.copy?.close();
    this.copy = undefined;
  }

  private readonly keep = (chunk: Buffer): void => {
    if ((this.copy?.end ?? 0) > MOST_COPIED_BYTES) this.close();
    try {
      this.copy?.append(chunk);
    } catch {
      // A log that is in order must not fail for want of temporary space.
      this.close();
    }
  };
}
