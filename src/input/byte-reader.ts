const ZEROS = Buffer.alloc(4096);

/** Shows each chunk to `see` on its way. */
export async function* watching(
  bytes: AsyncIterable<Buffer>,
  see: (chunk: Buffer) => void,
): AsyncGenerator<Buffer> {
  for await (const chunk of bytes) {
    see(chunk);
    yield chunk;
  }
}

/**
 * A stream of bytes that can be looked into and read in parts. A failing source looks like one that
 * ended, so that every layer above can hand on what it still holds before it looks at `failure`.
 */
export class ByteReader {
  position = 0;
  failure: Error | null = null;
  private readonly source: AsyncIterator<Buffer>;
  /** The next chunk is the last. */
  private readonly putBack: Buffer[] = [];
  private ended = false;

  constructor(bytes: AsyncIterable<Buffer>) {
    this.source = bytes[Symbol.asyncIterator]();
  }

  /** Whatever comes next, never empty, or null at the end. */
  async next(most = Infinity): Promise<Buffer | null> {
    const chunk = this.putBack.pop() ?? (await this.pull());
    if (chunk === null) return null;
    this.position += chunk.length;
    if (chunk.length <= most) return chunk;
    this.unread(chunk.subarray(most));
    return chunk.subarray(0, most);
  }

  unread(bytes: Buffer): void {
    if (bytes.length > 0) this.putBack.push(bytes);
    this.position -= bytes.length;
  }

  /** Exactly `count` bytes, or fewer at the end. */
  async take(count: number): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for (let left = count, chunk; left > 0 && (chunk = await this.next(left)); left -= chunk.length) {
      if (chunk.length === count) return chunk;
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }

  async peek(count: number): Promise<Buffer> {
    const bytes = await this.take(count);
    this.unread(bytes);
    return bytes;
  }

  /** The first line with its line feed, or `most` bytes. On a live pipe it waits for no more than that. */
  async peekLine(most: number): Promise<Buffer> {
    let head = Buffer.alloc(0);
    let feed = -1;
    for (let chunk; feed < 0 && head.length < most && (chunk = await this.next(most - head.length));) {
      head = Buffer.concat([head, chunk]);
      // A blank first line says nothing about what follows.
      feed = head.indexOf('\n', 1);
    }
    this.unread(head);
    return feed < 0 ? head : head.subarray(0, feed + 1);
  }

  async skipTo(position: number): Promise<void> {
    while (this.position < position && (await this.next(position - this.position)));
  }

  async skipZeros(): Promise<void> {
    for (let chunk; (chunk = await this.next(ZEROS.length));) {
      if (chunk.equals(ZEROS.subarray(0, chunk.length))) continue;
      this.unread(chunk.subarray(chunk.findIndex((byte) => byte !== 0)));
      return;
    }
  }

  async *rest(): AsyncGenerator<Buffer> {
    for (let chunk; (chunk = await this.next());) yield chunk;
  }

  /** The rest, and then the failure if there is one. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    yield* this.rest();
    if (this.failure) throw this.failure;
  }

  /** Yields what lies before `marker`, and stops at it or at the end. */
  async *until(marker: Buffer): AsyncGenerator<Buffer> {
    for (let chunk; (chunk = await this.next());) {
      const found = chunk.indexOf(marker);
      // A marker may begin in the last bytes of a chunk.
      const clear = found >= 0 ? found : Math.max(chunk.length - marker.length + 1, 0);
      this.unread(chunk.subarray(clear));
      if (clear > 0) yield chunk.subarray(0, clear);
      else if ((await this.peek(marker.length)).equals(marker)) return;
      else yield await this.take(1);
    }
  }

  /** Yields the next `count` bytes of an archive, and throws if they are not all there. */
  async *part(count: number, format: string): AsyncGenerator<Buffer> {
    const end = this.position + count;
    while (this.position < end) {
      const chunk = await this.next(end - this.position);
      if (chunk === null) throw this.cutShort(format);
      yield chunk;
    }
  }

  /** Why the bytes ended too soon. It is the same error each time, so that it is reported once. */
  cutShort(format: string): Error {
    return (this.failure ??= new Error(`the ${format} data is cut short`));
  }

  async close(): Promise<void> {
    this.ended = true;
    await this.source.return?.();
  }

  private async pull(): Promise<Buffer | null> {
    try {
      while (!this.ended) {
        const result = await this.source.next();
        if (result.done) break;
        if (result.value.length > 0) return result.value;
      }
    } catch (error) {
      this.failure = error instanceof Error ? error : new Error(String(error));
    }
    this.ended = true;
    return null;
  }
}
