import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'klf-code-cache-'));
const SCRIPT = join(folder, 'script.js');
const CACHE = `${SCRIPT}.cache`;
afterAll(() => rmSync(folder, { recursive: true }));

/** Each in a process of its own, because V8 remembers what it has compiled. */
function node(code, ...flags) {
  const args = [...flags, '--input-type=module', '-e', code, SCRIPT];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  return (stdout + stderr).trim();
}
const OPEN = `import { openScript } from './dist/cli.js';
import { pathToFileURL } from 'node:url';
const { script, save } = openScript(pathToFileURL(process.argv[1]));`;
const RUN = 'console.log(script.runInThisContext(), script.cachedDataRejected === false);';

beforeEach(() => {
  writeFileSync(SCRIPT, '"as saved"');
  node(`${OPEN} save();`);
});

test('a script runs from its cache', () => {
  expect(node(OPEN + RUN)).toBe('as saved true');
});

test.each([
  ['missing', () => rmSync(CACHE)],
  ['empty', () => writeFileSync(CACHE, '')],
  ['cut short', () => writeFileSync(CACHE, readFileSync(CACHE).subarray(0, 60))],
  [
    'damaged',
    () => writeFileSync(CACHE, readFileSync(CACHE, 'latin1').replace('as saved', 'is wrong'), 'latin1'),
  ],
])('a cache that is %s is passed over', (_, spoil) => {
  spoil();
  expect(node(OPEN + RUN)).toBe('as saved false');
});

test('the cache of another source of the same length is passed over', () => {
  writeFileSync(SCRIPT, '"replaced"');
  expect(node(OPEN + RUN)).toBe('replaced false');
});

test('the cache of another Node, or of other flags, is passed over', () => {
  const other = `Object.defineProperty(process, 'version', { value: 'v99.0.0' });`;
  expect(node(other + OPEN + RUN)).toBe('as saved false');
  expect(node(OPEN + RUN, '--max-old-space-size=500')).toBe('as saved false');
});

test('the built command runs from its cache', () => {
  expect(
    node(
      `import { cachedScript } from './dist/cli.js'; console.log(cachedScript.script.cachedDataRejected === false);`,
    ),
  ).toBe('true');
});
