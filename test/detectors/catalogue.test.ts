import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { rulesPage } from '../../scripts/rules-page.js';
import { HARMLESS } from '../../src/detectors/harmless/index.js';
import { DETECTORS } from '../../src/detectors/index.js';
import { DEPENDENCIES } from '../../src/judge/dependencies.js';

const IDS = DETECTORS.map(({ id }) => id);

it('lists each file of src/detectors/rules once', () => {
  expect(IDS.map((id) => `${id}.ts`).sort()).toEqual(readdirSync('src/detectors/rules').sort());
});

it('has every rule that the source names', () => {
  const source = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => readFileSync(`src/${path}`, 'utf8'))
    .join('\n');
  const inCode = /(?:\.signals(?:During)?\(|\b(?:detector\.id|rule)(?: [!=]==|:) )'([a-z-]+)'/g;
  const named = [
    ...Array.from(source.matchAll(inCode), ([, id]) => id),
    ...DEPENDENCIES.flatMap(({ of = [], on }) => [...of, ...on]),
    ...HARMLESS.flatMap(({ atStartUpOr = [] }) => atStartUpOr),
  ];
  expect(named.length).toBeGreaterThan(200);
  expect(named.filter((id) => !IDS.includes(id))).toEqual([]);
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

  it('looks only for fragments that are long enough to be searched for', () => {
    const fragments = (detector.signatures ?? []).flatMap(({ starts = [], contains = [] }) => [
      ...starts,
      ...contains,
    ]);
    expect(fragments.filter(({ length }) => length < 3)).toEqual([]);
  });

  it('has well-formed references', () => {
    for (const reference of detector.references ?? [])
      expect(reference).toMatch(/^(?:[\w.-]+\/[\w.-]+#[1-9]\d*|https:\/\/[\w.-]+\/[^\s<>]*)$/);
  });
});
