import { expect, it } from 'vitest';
import { Shelf } from '../../src/storage/shelf.js';
import { Spool } from '../../src/storage/spool.js';

it('gives back what it was given, from memory and from disk', () => {
  const spool = new Spool();
  const shelf = new Shelf(spool);
  const values = Array.from({ length: 12 }, (_, n) => ({ n, text: `é"${n}`.repeat(250_000) }));
  const shelved = values.map((value) => shelf.put(value));
  expect(spool.size).toBeGreaterThan(0);
  expect(shelved.map((each) => each.get())).toEqual(values);
  spool.close();
});
