import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { klf, klfJson, scratch } from '../support/cli.js';
import {
  added,
  APP,
  deleted,
  mounted,
  OTHER_UID,
  removed,
  running,
  runtimeDown,
  sample,
  SHAPES,
  STATIC_UID,
  syncLoop,
  UID,
} from '../support/log.js';

const LATE = 'samples/started-after-delete.log';
const POD = 'render-jl286m9cb-tmt52';
const reused = SHAPES.journal([
  running(0),
  deleted(10),
  removed(11),
  added(12),
  mounted(13, 'data', OTHER_UID),
  syncLoop(14, 'ADD', 'api', 'shop/cart'),
  syncLoop(15, 'ADD', 'api', 'lab/cart'),
]);

describe('output', () => {
  it('puts the verdict first, and reads the same from a pipe', () => {
    const { stdout, status } = klf([LATE]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Nothing is still failing .*1 incident.*\n2026-12-25 00:20:47 to .* UTC-05:00\n/);
    expect(klf([], sample('started-after-delete')).stdout).toBe(stdout);
  });

  it.each([
    [[LATE]],
    [['samples/succeeded-after-runtime-error.log']],
    [['pods', 'samples/healthy.log']],
    [['timeline', POD, LATE]],
    [['timeline', 'node', 'samples/healthy.log']],
    [['rules']],
    [['rules', 'teardown-backoff']],
  ])('fits %s in 80 columns, and says the same in colour', (args) => {
    const { stdout } = klf(args);
    expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(80);
    expect(
      klf([...args, '--color', 'always'])
        .stdout.replace(/\x1b\[\d+m/g, '')
        .replace(/ +$/gm, ''),
    ).toBe(stdout);
  });

  it('marks findings and gaps in a timeline', () => {
    expect(klf(['timeline', POD, LATE]).stdout).toMatch(
      /\+\S+ +\d+ ! container app started \[started-after-delete\]/,
    );
  });

  it('shows with --raw the lines of one pod, not of its namesake', () => {
    const numbers = (pod) => klf(['timeline', pod, '--raw'], reused).stdout.match(/^\d+/gm).map(Number);
    expect([numbers(UID.slice(0, 8)), numbers(APP.slice(0, 12)), numbers(OTHER_UID)]).toEqual([
      [1, 2, 3, 4, 5, 6],
      [1, 2, 3, 4, 5, 6],
      [7, 8],
    ]);
  });

  it("shows with --raw a line that has a static pod's UID only in a cgroup's name", () => {
    const log = SHAPES.journal([
      syncLoop(0, 'ADD', 'file', `etcd_kube-system(${STATIC_UID})`),
      `1 I "Creating cgroup" path="/kubepods/pod${STATIC_UID}"`,
    ]);
    expect(klf(['timeline', 'etcd', '--raw'], log).stdout.match(/^\d+/gm)).toEqual(['1', '2']);
  });

  it('converts to UTC', () => {
    expect(klfJson([LATE, '--utc']).time).toMatchObject({
      zone: 'UTC',
      start: expect.stringMatching(/^2026-12-25T05:20:47\.\d{6}Z$/),
    });
  });

  it('lets no control character through', () => {
    const { stdout } = klf(
      [],
      SHAPES.journal([runtimeDown(0).replace('dial', '\x1b]0;title\x07\x1b[2J\x9b\u202e dial')]),
    );
    expect(stdout).toContain('runtime-unavailable');
    expect(stdout).not.toMatch(/[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]/);
  });

  it('takes a closed pipe for a quiet success', () => {
    const run = spawnSync(
      'bash',
      ['-c', `set -o pipefail; "${process.execPath}" bin/klf.js ${LATE} -o json | true`],
      { encoding: 'utf8' },
    );
    expect([run.status, run.stderr]).toEqual([0, '']);
  });
});

describe('filters', () => {
  it('keeps the outage behind a pod visible', () => {
    const { findings } = klfJson(['samples/succeeded-after-runtime-error.log', '--pod', 'wallet-ghf7n']);
    expect(findings.map(({ rule }) => rule)).toEqual([
      'runtime-unavailable',
      'succeeded-after-runtime-error',
    ]);
  });

  it('exits 1 only for what --fail-on names and the filters leave', () => {
    const statusOf = (...args) => klf([LATE, ...args]).status;
    expect([
      statusOf('--fail-on', 'warning'),
      statusOf('--fail-on', 'error'),
      statusOf('--fail-on', 'warning', '--skip-rule', 'started-after-delete'),
    ]).toEqual([1, 0, 0]);
  });

  it.each([
    ['00:22', '2026-12-25T00:22:00.000000-05:00'],
    ['2026-12-25T05:22:00Z', '2026-12-25T00:22:00.000000-05:00'],
    ['yesterday 14:00', '2026-12-24T14:00:00.000000-05:00'],
    ['yesterday', '2026-12-24T00:00:00.000000-05:00'],
    ['friday', '2026-12-25T00:00:00.000000-05:00'],
    ['saturday 14:00', '2026-12-19T14:00:00.000000-05:00'],
  ])('reads --since %s in the zone of the log', (since, expected) => {
    expect(
      JSON.parse(klf([LATE, '--since', since, '-o', 'json'], '', { TZ: 'Asia/Tokyo' }).stdout).filters.since,
    ).toBe(expected);
  });

  it('counts a duration back from the end of the log, and prints the window', () => {
    expect(klf(['--since', '5s', '--year', '2024'], reused).stdout).toContain(
      'Showing only 2024-05-23 10:00:10 to 10:00:15',
    );
  });
});

it.each([
  ['an empty input', [], '', /standard input is empty/],
  ['prose', [], 'The volume is mounted although the pod was rejected.\n', /no log lines in standard input/],
  ['an empty journal', [], '-- No entries --\n', /journalctl found no entries/],
  ['a missing file', ['nowhere.log'], '', /cannot read nowhere.log: no such file/],
  ['a mistyped pod', ['timeline', 'wbe-0'], reused, /Did you mean web-0\?/],
  ['an unknown pod', ['timeline', 'postgres'], reused, /rotated log or on another node/],
  ['an ambiguous pod', ['timeline', 'cart'], reused, /ambiguous.*shop\/cart, lab\/cart/],
  ['a bad date', ['--since', '2024-13-45T00:00:00Z'], reused, /is not a time/],
  ['a bad phrase', ['--until', 'teatime'], reused, /is not a time/],
  ['a bad zone', ['--tz', 'Mars/Olympus'], reused, /Europe\/Berlin/],
  ['a mistyped rule', ['rules', 'teardown-backof'], '', /Did you mean teardown-backoff/],
  ['a mistyped command', ['timelin', 'web-0', LATE], '', /Did you mean "klf timeline"/],
  ['a forgotten pod', ['timeline', LATE], '', /name the pod first/],
  ['a pod of another namespace', ['--pod', 'web-0', '-n', 'lab'], reused, /is in namespace shop/],
  ['a repeated namespace', ['-n', 'a', '-n', 'b'], reused, /only once/],
  ['a namespace on both sides of a command', ['-n', 'a', 'pods', '-n', 'b'], reused, /only once/],
  [
    '--around after an earlier --since',
    ['--since', '1m', 'events', '--around', '10:00'],
    reused,
    /cannot be used with/,
  ],
  ['an unknown extension', [LATE, '--out', 'report.pdf'], '', /no format goes with ".pdf"/],
  ['an unknown flag', ['--sinse', '1m'], '', /unknown option/],
])('exits 2 with one line for %s', (_name, args, input, message) => {
  const { status, stdout, stderr } = klf(args, input);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^klf: .*\n$/);
});

it('keeps a failure that is still going on in a window between its retries', () => {
  const log =
    sample('teardown-backoff') +
    sample('teardown-backoff').split('\n')[0].replaceAll('05:36:57', '05:42:59').replace('ADD', 'UPDATE');
  expect(klf(['--since', '2s', '--fail-on', 'error'], log).status).toBe(1);
});

it('does not call a window outside the log free of problems', () => {
  expect(klf([LATE, '--since', '2030-01-01T00:00:00Z']).stdout).toMatch(/^Nothing to show/);
});

it('counts what was still failing before a window that begins after the log', () => {
  const { stdout, stderr } = klf(['samples/teardown-backoff.log', '--since', '2030-01-01', '--utc']);
  expect(stdout).toMatch(/^1 incident still failing/);
  expect(stderr).toContain('a time in UTC ends in Z');
});

it('never writes over an input', () => {
  const log = join(scratch(), 'node.txt');
  writeFileSync(log, reused);
  expect(klf([log, '--out', log])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is also an input'),
  });
  expect(readFileSync(log, 'utf8')).toBe(reused);
});

it('lists a long pod name whole', () => {
  expect(klf(['pods', 'samples/healthy.log']).stdout).toContain('kube-system/api-ip-10-0-2-15.lab.internal');
});

it('refuses to write over a log that it found in a folder', () => {
  const folder = scratch();
  const log = readFileSync('samples/teardown-backoff.log', 'utf8');
  writeFileSync(join(folder, 'kubelet.log'), log);
  expect(klf([folder, '--out', join(folder, 'kubelet.log')])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('would replace a log'),
  });
  expect(readFileSync(join(folder, 'kubelet.log'), 'utf8')).toBe(log);
});

it.each([
  ['--rule', 'rules'],
  ['--skip-rule', 'skippedRules'],
])('joins the values of %s from before and after a subcommand', (flag, field) => {
  const { filters } = klfJson([flag, 'crash-loop', 'pods', LATE, flag, 'started-after-delete']);
  expect(filters[field]).toEqual(['crash-loop', 'started-after-delete']);
});

it('offers --raw for a pod without steps, and not for a node, which refuses it', () => {
  const log = 'I0523 09:51:14.520000    1234 other.go:1] "Something else" pod="shop/web-0"\n';
  expect(klf(['timeline', 'web-0'], log).stdout).toContain('no step of its life here; --raw shows');
  expect(klf(['timeline', 'node'], log).stdout).toContain('The log shows no step of its life here.\n');
});
