// A text as bytes, four of which are read much quicker than four characters.

/** Multiplying by it spreads any difference over a number's high bits. */
export const SCATTER = 0x9e3779b1;

let scratch = Buffer.alloc(1 << 13);
let view = new DataView(scratch.buffer);

/** The low byte of each character, until the next call. */
export function bytesOf(text: string): DataView {
  if (text.length > scratch.length) view = new DataView((scratch = Buffer.alloc(text.length)).buffer);
  scratch.write(text, 'latin1');
  return view;
}

/** 32 bits, of which the high ones are the best. A `Map` takes several times as long to hash a line. */
export function hashOf(text: string): number {
  const bytes = bytesOf(text);
  const lastFour = text.length - 4;
  let hash = text.length;
  if (lastFour < 0) return hash;
  for (let at = 0; at < lastFour; at += 4) hash = mix(hash, bytes.getInt32(at, true));
  return Math.imul(mix(hash, bytes.getInt32(lastFour, true)), SCATTER);
}

/** The slow step, multiplying, need not wait for the one before. */
function mix(hash: number, four: number): number {
  return (((hash << 5) | (hash >>> 27)) + Math.imul(four, SCATTER)) | 0;
}
