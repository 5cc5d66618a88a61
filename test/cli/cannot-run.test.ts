// Exit 1 means findings, so no failure of klf's own may give it.
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.js';

const node = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' });

test.each(['klf', 'kubectl-klf', 'kubectl_complete-klf'])('%s says to build it, and exits 2', (name) => {
  const clone = scratch();
  for (const path of ['bin', 'package.json']) cpSync(path, join(clone, path), { recursive: true });
  const { status, stderr } = node(join(clone, 'bin', `${name}.js`), '--help');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^klf: it is not built.*"npm ci".*\n$/)]);
});

test('an error that nothing catches exits 2', () => {
  const hook = 'process.once("beforeExit", () => { throw new Error("boom") })';
  const { status, stderr } = node('--import', `data:text/javascript,${hook}`, 'bin/klf.js', 'rules');
  expect([status, stderr]).toEqual([2, expect.stringContaining('klf: internal error: boom')]);
});
