import { spawnSync } from 'node:child_process';
import { copyFileSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { klf, scratch } from '../support/cli.js';

/** What a Tab at the end of the line offers. The last line of the answer is 0 if files will do. */
function offered(line) {
  const rows = klf(['--tab', 'complete', '--', ...line.split(' ')])
    .stdout.trimEnd()
    .split('\n');
  return [...rows.slice(0, -1).map((row) => row.split('\t')[0]), ...(rows.at(-1) === ':0' ? ['FILES'] : [])];
}

test.each([
  ['comp', ['completion', 'FILES']],
  ['pods --so', ['--sort']],
  ['--so', []],
  ['a.log --fail-on ', ['error', 'warning', 'ongoing']],
  ['events -o ', ['text', 'json']],
  ['completion ', ['bash', 'zsh', 'fish']],
  ['rules oom-k', ['oom-killed']],
  ['--skip-rule crash-loop,oom-k', ['crash-loop,oom-killed']],
  ['--rules samples/rules --rule acme/sl', ['acme/slow-start']],
  ['--rules missing.yaml --rule=oom-k', ['oom-killed']],
  ['--out ', ['FILES']],
  ['diff a.log ', ['FILES']],
  ['timeline ', []],
  ['timeline web-0 ', ['FILES']],
  ['--since ', []],
])('a Tab after "klf %s" offers %j', (line, expected) => {
  expect(offered(line)).toEqual(expected);
});

/** Runs bash with the built klf on its PATH. */
function bash(script) {
  const folder = scratch();
  symlinkSync(resolve('bin/klf.js'), join(folder, 'klf'));
  const env = { PATH: folder + delimiter + process.env.PATH };
  return spawnSync('bash', ['--norc', '-c', script], { env, encoding: 'utf8' });
}

test('the bash script loads twice, asks klf, and falls back on files', () => {
  const { stdout, stderr } = bash(`
    _get_comp_words_by_ref() { words=(klf --color ne) cur=ne; }
    source <(klf completion bash); source <(klf completion bash)
    __klf_complete 2>/dev/null; echo "\${COMPREPLY[@]}"; complete -p klf`);
  expect({ stdout, stderr }).toEqual({
    stdout: 'never\ncomplete -o default -F __klf_complete klf\n',
    stderr: '',
  });
});

test('the bash script says when bash-completion is missing', () => {
  expect(bash('source <(klf completion bash)').stderr).toContain('needs the bash-completion package');
});

test.each(['zsh', 'fish'])('the %s script asks klf', (shell) => {
  expect(klf(['completion', shell]).stdout).toContain('klf --tab complete --');
});

test('an unknown shell is refused', () => {
  const { status, stderr } = klf(['completion', 'tcsh']);
  expect(status).toBe(2);
  expect(stderr).toContain('bash, zsh, fish');
});

test('a file named complete is read as a log', () => {
  const folder = scratch();
  copyFileSync('samples/started-after-delete.log', join(folder, 'complete'));
  expect(klf(['complete'], '', {}, folder).stdout).toContain('warning[started-after-delete]');
});
