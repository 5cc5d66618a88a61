import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describeError, UserError } from '../common/errors.js';

export const MAX_SPOOL_BYTES = 8 * 2 ** 30;
/** A short log never touches the disk. */
const PENDING_BYTES = 2 ** 21;
/** For spools that come and go by the hundred, since only a full collection frees their buffers. */
export const FEW_PENDING_BYTES = 2 ** 17;
/** Small, because a cluster's replies that are still arriving are served between two chunks. */
const CHUNK_BYTES = 64 * 1024;

/** Where a piece of text lies in a spool. */
export interface SpoolBlock {
  at: number;
  bytes: number;
}

/** What another thread needs to use a spool. */
export interface SharedSpool {
  descriptor: number;
  end: BigInt64Array;
}

/**
 * A temporary file that only its user can read. It is unlinked as soon as it is open, so it
 * disappears however the process ends.
 */
export class Spool {
  private descriptor: number | null = null;
  size = 0;
  /** The latest bytes, which are written together. */
  private pending: Buffer | null = null;
  private written = 0;

  /** Once threads share it, each write reserves its place here, and none is held back. */
  private end: BigInt64Array | null = null;

  constructor(private readonly mostPending = PENDING_BYTES) {}

  /** The thread that shared it closes it. */
  static from({ descriptor, end }: SharedSpool): Spool {
    return Object.assign(new Spool(), { descriptor, end, size: Number(end[0]) });
  }

  share(): SharedSpool {
    const descriptor = this.flush();
    this.pending = null;
    this.end ??= new BigInt64Array(new SharedArrayBuffer(8)).fill(BigInt(this.size));
    return { descriptor, end: this.end };
  }

  write(content: string | Buffer): SpoolBlock {
    const data = typeof content === 'string' ? Buffer.from(content) : content;
    const bytes = data.length;
    const at = this.end ? Number(Atomics.add(this.end, 0, BigInt(bytes))) : this.size;
    if (at + bytes > MAX_SPOOL_BYTES) {
      throw new UserError(
        'this input needs more than 8 GB of temporary space. Give a shorter stretch of the log.',
      );
    }
    const isHeldBack = !this.end && bytes <= this.mostPending;
    if (!isHeldBack || at + bytes - this.written > this.mostPending) this.flush();
    if (isHeldBack) (this.pending ??= Buffer.allocUnsafe(this.mostPending)).set(data, at - this.written);
    else this.append(data, at);
    this.size += bytes;
    return { at, bytes };
  }

  read(block: SpoolBlock): string {
    return this.readBytes(block).toString();
  }

  readBytes({ at, bytes }: SpoolBlock): Buffer {
    const start = at - this.written;
    if (this.pending && start >= 0) return Buffer.from(this.pending.subarray(start, start + bytes));
    if (this.descriptor === null) throw new Error('the spool is closed');
    // A range that was not written as one piece may end in what is still held.
    if (at + bytes > this.written) this.flush();
    const data = Buffer.allocUnsafe(bytes);
    readSync(this.descriptor, data, 0, bytes, at);
    return data;
  }

  async *chunks(from = 0, to = this.size): AsyncGenerator<Buffer> {
    for (let at = from; at < to; at += CHUNK_BYTES) {
      yield this.readBytes({ at, bytes: Math.min(CHUNK_BYTES, to - at) });
      await setImmediate();
    }
  }

  close(): void {
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = this.pending = null;
  }

  private flush(): number {
    return this.append(this.pending?.subarray(0, this.size - this.written) ?? Buffer.alloc(0), this.written);
  }

  private append(data: Buffer, at: number): number {
    try {
      this.descriptor ??= openUnlinked();
      for (let done = 0; done < data.length;) {
        done += writeSync(this.descriptor, data, done, data.length - done, at + done);
      }
    } catch (error) {
      throw new UserError(
        `cannot write a temporary file in ${tmpdir()}: ${describeError(error)}. Set TMPDIR.`,
      );
    }
    this.written = at + data.length;
    return this.descriptor;
  }
}

function openUnlinked(): number {
  const folder = mkdtempSync(join(tmpdir(), 'klf-'));
  try {
    return openSync(join(folder, 'spool'), 'wx+', 0o600);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
