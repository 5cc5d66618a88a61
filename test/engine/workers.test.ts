import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { klf, scratch } from '../support/cli.js';
import { sample } from '../support/log.js';

const RULE = `version: 1
rules:
  - id: acme/unmounting
    scope: pod
    severity: warning
    summary: a volume is unmounted
    match:
      all: [UnmountVolume]
    examples: [UnmountVolume started]
    counterexamples: [MountVolume started]
`;

/** Three nodes, padded until workers pay, and what runs klf on them with so many cores. */
function largeBundle() {
  const folder = scratch();
  const log = sample('teardown-backoff');
  const host = log.split(/ +/)[3];
  const padding = `${log.slice(0, log.indexOf(host))}HOST cron[7]: ${'quiet '.repeat(1500)}\n`.repeat(1000);
  for (const name of ['ash', 'elm', 'oak'])
    writeFileSync(join(folder, `${name}.log`), log.replaceAll(host, name) + padding.replaceAll('HOST', name));
  return runnerOf(folder);
}

/** The same as one log, in which the second node begins after the lines that are held back. */
function largeLog({ reversed = false } = {}) {
  const log = sample('teardown-backoff');
  const host = log.split(/ +/)[3];
  const last = log.trimEnd().split('\n').at(-1);
  const padding = `${last.slice(0, last.indexOf(host))}ash cron[7]: ${'quiet '.repeat(32)}\n`.repeat(110_000);
  const whole = log.replaceAll(host, 'ash') + padding + log.replaceAll(host, 'oak');
  const path = join(scratch(), 'nodes.log');
  writeFileSync(path, reversed ? whole.trimEnd().split('\n').reverse().join('\n') : whole);
  return Object.assign(runnerOf(path), { path });
}

function runnerOf(input) {
  const tools = scratch();
  writeFileSync(join(tools, 'rule.yaml'), RULE);
  return (cores, args, inWorker = '', env = {}) => {
    const preload = join(tools, 'preload.mjs');
    writeFileSync(
      preload,
      `import os from 'node:os';
      import { syncBuiltinESMExports } from 'node:module';
      import { isMainThread } from 'node:worker_threads';
      os.availableParallelism = () => ${cores};
      syncBuiltinESMExports();
      if (!isMainThread) { ${inWorker} }`,
    );
    return klf([...args, input, '--rules', join(tools, 'rule.yaml')], '', {
      ...env,
      NODE_OPTIONS: `--import ${pathToFileURL(preload)}`,
    });
  };
}

it('gives the same bytes on any number of cores', () => {
  const run = largeBundle();
  for (const args of [['-o', 'json'], ['events']]) {
    const { stdout, stderr } = run(1, args);
    expect(stdout, stderr).toContain(args[0] === 'events' ? 'oak' : 'acme/unmounting');
    expect(run(3, args).stdout).toBe(stdout);
  }
});

it.each([
  ['an error', `throw new Error('broken');`],
  ['an exit', 'process.exit(0);'],
  [
    'an uncaught error',
    `const { prototype } = MessagePort, { postMessage } = prototype;
    prototype.postMessage = () => { prototype.postMessage = postMessage; throw new Error('gone'); };
    return '';`,
  ],
])('takes a machine for unread if its worker dies of %s', (_, death) => {
  const dies = `const { stringify } = JSON;
    JSON.stringify = (value, ...rest) => {
      if (value?.nodes?.[0]?.name !== 'elm') return stringify(value, ...rest);
      ${death}
    };`;
  const { stdout, stderr } = largeBundle()(2, ['-o', 'json'], dies);
  expect(stderr.match(/elm was not analysed/g)).toHaveLength(1);
  const { nodes, input } = JSON.parse(stdout);
  expect(nodes.map(({ name }) => name)).toEqual(['ash', 'oak']);
  expect(input.account[0]).toMatchObject({
    node: 'elm',
    read: 'none',
    reason: expect.stringContaining('its worker stopped'),
  });
});

it.each(['process.exit(3);', `throw new Error('broken');`])('ends if no worker starts: %s', (death) => {
  const { stderr, status } = largeBundle()(2, ['--fail-on', 'error'], death);
  expect(stderr).toMatch(/elm.log: its worker stopped/);
  expect(status).toBe(2);
});

it.each([false, true])(
  'gives the same bytes for a lone log that a worker parses (reversed: %s)',
  (reversed) => {
    const run = largeLog({ reversed });
    const alone = run(1, ['-o', 'json']);
    expect(JSON.parse(alone.stdout).findings.map(({ rule, node }) => `${rule} ${node}`)).toEqual(
      expect.arrayContaining(['teardown-backoff ash', 'teardown-backoff oak', 'acme/unmounting oak']),
    );
    const relayed = run(2, ['-o', 'json'], `(await import('node:fs')).writeSync(2, 'a worker');`);
    expect(relayed.stderr).toBe(`a worker${alone.stderr}`);
    expect(relayed.stdout).toBe(alone.stdout);
  },
);

it.each([
  ['as it starts', 'process.exit(3);'],
  ['midway', 'const { add } = Atomics; Atomics.add = (...args) => (add(...args), process.exit(3));'],
])('gives no verdict on a lone log whose worker dies %s', (_, death) => {
  const { stdout, stderr, status } = largeLog()(2, [], death);
  expect(stderr).toMatch(/cannot read .*nodes.log: its worker stopped/);
  expect([stdout, status]).toEqual(['', 2]);
});

it('gives the same excerpt of a log that a worker parses', () => {
  const run = largeLog();
  const { stdout } = run(1, ['-o', 'log']);
  expect(stdout).toContain('UnmountVolume');
  expect(run(2, ['-o', 'log']).stdout).toBe(stdout);
});

it('needs no temporary file to relay a log', () => {
  const { stdout, stderr } = largeLog()(2, [], '', { TMPDIR: join(scratch(), 'missing') });
  expect(stdout, stderr).toContain('teardown-backoff');
});

it('reads a long log for a program that Node was given as text', () => {
  const program = `import { analyze } from './dist/index.js';
    console.log((await analyze(process.argv[1])).nodes.map(({ name }) => name).join());`;
  const args = ['--input-type=module', '-e', program, largeLog().path];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ stdout: 'ash,oak\n' });
});
