import { setImmediate } from 'node:timers/promises';
import { FEW_PENDING_BYTES, Spool } from '../storage/spool.js';

/** Small, because a cluster's replies that are still arriving are served between two chunks. */
const CHUNK_BYTES = 64 * 1024;

/** Bytes that wait in a temporary file for their turn. Close it when done. */
export class SpooledBytes {
  /** The part that is to be read. */
  start = 0;
  end = 0;

  private readonly spool = new Spool(FEW_PENDING_BYTES);

  append(chunk: Buffer): void {
    this.spool.write(chunk);
    this.end = this.spool.size;
  }

  /** One character for each byte, so that a place in the text is a place in the bytes. */
  head(bytes: number): string {
    return this.slice(this.start, this.start + bytes).toString('latin1');
  }

  tail(bytes: number): string {
    return this.slice(Math.max(this.start, this.end - bytes), this.end).toString('latin1');
  }

  async *read(): AsyncGenerator<Buffer> {
    for (let at = this.start; at < this.end; at += CHUNK_BYTES) {
      yield this.slice(at, at + CHUNK_BYTES);
      await setImmediate();
    }
  }

  close(): void {
    this.spool.close();
  }

  private slice(from: number, to: number): Buffer {
    const bytes = Math.min(to, this.end) - from;
    return bytes > 0 ? this.spool.readBytes({ at: from, bytes }) : Buffer.alloc(0);
  }
}
