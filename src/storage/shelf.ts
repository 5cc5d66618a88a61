import { deserialize, serialize } from 'node:v8';
import type { Spool, SpoolBlock } from './spool.js';

/** Gives a copy of what was put away. */
export type Shelved<Value> = () => Value;

/** Keeps plain values that are seldom needed again out of the way, in V8's binary form. */
export class Shelf {
  /** Without a spool everything stays in memory, and goes when its holder does. */
  constructor(private readonly spool: Spool | null) {}

  put<Value>(value: Value): Shelved<Value> {
    const bytes = serialize(value);
    return this.spool ? onDisk(this.spool, this.spool.write(bytes)) : inMemory(bytes);
  }
}

// Two functions, since closures that are made together keep each other's variables alive.
function inMemory<Value>(bytes: Buffer): Shelved<Value> {
  return () => deserialize(bytes) as Value;
}

function onDisk<Value>(spool: Spool, { at, bytes }: SpoolBlock): Shelved<Value> {
  return () => deserialize(spool.readBytes({ at, bytes })) as Value;
}
