import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { packEvents, unpackEvents } from '../../src/timeline/packed-events.js';

it('gives back every event that was packed', () => {
  const few = fc.nat(1);
  const text = fc.string({ unit: fc.constantFrom('a', '"', '…', '\ud83d'), maxLength: 4 });
  const event = fc.record(
    {
      fact: fc.constantFrom({ kind: 'tick' }, { kind: 'platform', is: 'k3s' }),
      time: fc.double({ noNaN: true }),
      timed: fc.boolean(),
      happenedAt: fc.option(fc.nat()),
      repeats: few,
      source: few,
      origin: few,
      line: fc.nat(),
      text,
      body: text,
      site: text,
      speaker: fc.constantFrom('kubelet', 'runtime'),
      program: fc.constantFrom('', 'k3s'),
      level: fc.constantFrom('I', 'E'),
      host: fc.constantFrom(null, 'ash'),
      pid: few,
    },
    { noNullPrototype: true },
  );
  fc.assert(
    fc.property(fc.array(event, { minLength: 50 }), (events) => {
      expect(unpackEvents(deserialize(serialize(packEvents(events))))).toEqual(events);
    }),
    { seed: 5, numRuns: 30 },
  );
});
