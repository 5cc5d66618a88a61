// The end of a file of any size.
import { createReadStream } from 'node:fs';
import { ByteReader } from './byte-reader.js';
import type { InputFile } from './source.js';

/** A Go program that dies may print the stack of every goroutine after the reason. */
const ENDING_BYTES = 512 * 1024;

/** The last whole lines. Of a file on disk, the rest is not read. */
export async function readEnding({ name, size = 0, bytes }: InputFile): Promise<string> {
  const source = size > ENDING_BYTES ? createReadStream(name, { start: size - ENDING_BYTES }) : bytes;
  const chunks: Buffer[] = [];
  let kept = 0;
  for await (const chunk of new ByteReader(source).rest()) {
    chunks.push(chunk);
    kept += chunk.length;
    while (kept - (chunks[0]?.length ?? 0) >= ENDING_BYTES) kept -= chunks.shift()?.length ?? 0;
  }
  const text = Buffer.concat(chunks).subarray(-ENDING_BYTES).toString();
  // Half a line may hold a secret without the words that give it away.
  return kept < ENDING_BYTES ? text : text.replace(/^[^\n]*\n?/, '');
}
