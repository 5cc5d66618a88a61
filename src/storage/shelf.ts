import { deserialize, serialize } from 'node:v8';
import type { Spool } from './spool.js';

export interface Shelved<Value> {
  /** Gives a copy of what was put away. */
  get(): Value;
}

/** Keeps plain values that are seldom needed again out of the way, in V8's binary form. */
export class Shelf {
  /** Without a spool everything stays in memory, and goes when its holder does. */
  constructor(private readonly spool: Spool | null) {}

  put<Value>(value: Value): Shelved<Value> {
    const data = serialize(value);
    if (!this.spool) return { get: () => deserialize(data) as Value };
    return new OnDisk(this.spool, this.spool.write(data).at, data.length);
  }
}

/** Every finished pod keeps several, and a closure is twice the size. */
class OnDisk<Value> implements Shelved<Value> {
  constructor(
    private readonly spool: Spool,
    readonly at: number,
    readonly bytes: number,
  ) {}

  get(): Value {
    return deserialize(this.spool.readBytes(this)) as Value;
  }
}
