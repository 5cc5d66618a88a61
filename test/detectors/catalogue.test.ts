import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { rulesPage } from '../../scripts/rules-page.js';
import { DETECTORS } from '../../src/detectors/index.js';

const IDS = DETECTORS.map(({ id }) => id);

it('lists each file of src/detectors/rules once', () => {
  expect([...IDS, 'index'].map((id) => `${id}.ts`).sort()).toEqual(readdirSync('src/detectors/rules').sort());
});

it('keeps docs/rules.md in step: run "npm run docs"', () => {
  expect(readFileSync('docs/rules.md', 'utf8')).toBe(rulesPage());
});

describe.each(DETECTORS.map((detector) => [detector.id, detector]))('%s', (id, detector) => {
  it('has a file and a test of its name', async () => {
    // A slash would let it take the id of a user's rule.
    expect(id).toMatch(/^[a-z0-9]+(?:-[a-z0-9]+)*$/);
    expect((await import(`../../src/detectors/rules/${id}.ts`)).default.title).toBe(detector.title);
    expect(existsSync(`test/detectors/rules/${id}.test.ts`)).toBe(true);
  });

  it('has well-formed references', () => {
    for (const reference of detector.references ?? [])
      expect(reference).toMatch(/^(?:[\w.-]+\/[\w.-]+#[1-9]\d*|https:\/\/[\w.-]+\/[^\s<>]*)$/);
  });
});
