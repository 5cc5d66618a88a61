import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyze } from '../../src/index.js';
import { asJson } from '../../src/render/json.js';
import { klfJson } from '../support/cli.js';

it('writes in pieces what JSON.stringify writes at once', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.option(fc.jsonValue(), { nil: undefined })), (value) => {
      expect([...asJson(value)].join('')).toBe(`${JSON.stringify(value, null, 2)}\n`);
    }),
    { seed: 17 },
  );
});

it('asks a long list for its items only as they are written', () => {
  let made = 0;
  function* items() {
    while (made++ < 1000) yield 'x'.repeat(1000);
  }
  asJson({ items: items() }).next();
  expect(made).toBeLessThan(100);
});

it('streams the same stories as a whole report holds', async () => {
  const log = 'samples/teardown-backoff.log';
  const { pods } = klfJson([log]);
  expect(pods[0].timeline.length).toBeGreaterThan(3);
  expect(pods).toEqual((await analyze(log)).pods);
});

it("writes an item's long list in pieces too", () => {
  const timeline = Array.from({ length: 5000 }, (_, line) => ({ line, text: 'x'.repeat(100), findings: [] }));
  const value = { nodes: [{ name: 'ash', gone: undefined, runs: [], platform: { os: null }, timeline }] };
  const pieces = [...asJson(value)];
  expect(pieces.join('')).toBe(`${JSON.stringify(value, null, 2)}\n`);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(70_000);
});
