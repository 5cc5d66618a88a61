import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hashToRemember, MessageCache } from '../../src/events/message-cache.js';

const readingOf = (record) => ({ of: record });
const info = { speaker: 'kubelet', program: 'kubelet', level: 'I', site: 'kubelet.go:1' };

it('gives what reading each record afresh gives', () => {
  const records = fc.record({
    // `š` and `a` share their low byte, and so their slot.
    words: fc.string({ unit: fc.constantFrom('a', 'š'), maxLength: 5 }),
    speaker: fc.constant('kubelet'),
    program: fc.constantFrom('kubelet', 'k3s'),
    level: fc.constantFrom('I', 'E'),
    site: fc.constantFrom('a_linux.go:1', 'a_windows.go:1'),
  });
  fc.assert(
    fc.property(fc.array(records, { minLength: 100 }), (all) => {
      const cache = new MessageCache(readingOf);
      expect(all.map((record) => cache.of(record))).toEqual(all.map(readingOf));
      const batch = all.map((record) => ({ record, hash: hashToRemember(record) }));
      expect(cache.readAll(batch)).toEqual(all.map(readingOf));
    }),
    { seed: 5, numRuns: 30 },
  );
});

it('stops reading a message that keeps coming', () => {
  let reads = 0;
  const cache = new MessageCache((record) => (reads++, readingOf(record)));
  const record = { ...info, words: '"SyncLoop (housekeeping)"' };
  for (let count = 0; count < 10; count++) cache.of(record);
  expect(reads).toBe(2);
});

it('reads only what is wanted and not read yet', () => {
  const batch = ['I', 'E', 'I'].map((level, at) => ({
    record: { ...info, level, words: `${at}` },
    hash: null,
  }));
  const ahead = new MessageCache(() => 'ahead').readAll(batch, [], ({ level }) => level === 'E');
  expect(new MessageCache(() => 'here').readAll(batch, ahead)).toEqual(['here', 'ahead', 'here']);
});
