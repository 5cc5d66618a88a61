import { buffer } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { FEW_PENDING_BYTES, Spool } from '../../src/storage/spool.js';

it('gives back what it has written and what it still holds, in any mix of sizes', () => {
  const spool = new Spool();
  const texts = [10, 3 * 2 ** 20, 5, 1.5 * 2 ** 20, 2 ** 19, 7].map((size, at) =>
    `é${at}`.repeat(size / 3 + 1),
  );
  const blocks = texts.map((text, at) => spool.write(at === 2 ? Buffer.from(text) : text));
  expect(blocks.map((block, at) => spool.read(block) === texts[at])).not.toContain(false);
  spool.close();
});

it('gives back bytes in other pieces than they came in, where one lies partly on disk', async () => {
  const whole = Buffer.from(Array.from({ length: 700_000 }, (_, at) => at).join('\n'));
  const spool = new Spool(FEW_PENDING_BYTES);
  for (let at = 0; at < whole.length; at += 50_001) spool.write(whole.subarray(at, at + 50_001));
  expect((await buffer(spool.chunks())).equals(whole)).toBe(true);
  spool.close();
});
