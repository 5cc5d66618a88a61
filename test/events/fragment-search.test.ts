import fc from 'fast-check';
import { expect, it } from 'vitest';
import { entriesOf, FragmentSearch } from '../../src/events/fragment-search.js';

it('finds the fragments that trying each one finds', () => {
  // `š` and `a` share their low byte, and so their keys.
  const text = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom('a', 'š', 'b', '.'), minLength, maxLength });
  fc.assert(
    fc.property(
      fc.array(fc.array(text(3, 16), { maxLength: 3 })),
      text(0, 12),
      text(0, 12),
      (lists, before, after) => {
        const line = before + (lists[0]?.[0] ?? '') + (lists[1]?.[0] ?? '').replace('a', 'š') + after;
        const found = [];
        new FragmentSearch(entriesOf(lists)).findAll(line, found);
        const expected = lists.flatMap((list, owner) =>
          list.some((each) => line.includes(each)) ? [owner] : [],
        );
        expect(new Set(found)).toEqual(new Set(expected));
      },
    ),
    { seed: 5, numRuns: 500 },
  );
});
