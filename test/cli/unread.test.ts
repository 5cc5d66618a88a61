import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import { dirname, join, resolve } from 'node:path';
import { execFileSync, spawn } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { noReport, withFailures } from '../../src/cli/failed-nodes.js';
import { zip } from '../input/archives.js';
import { klf, scratch } from '../support/cli.js';

const line = (host, second, rest) =>
  `2024-05-23T10:00:${String(second).padStart(2, '0')}.000000+00:00 ${host} ${rest}\n`;
const healthy = (host) =>
  line(
    host,
    0,
    'kubelet[7]: I0523 10:00:00.000000 7 kubelet.go:2515] "SyncLoop ADD" source="api" pods=["shop/web"]',
  );
const failing = (host) =>
  healthy(host) +
  line(
    host,
    9,
    'kubelet[7]: E0523 10:00:09.000000 7 run.go:74] "command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap!"',
  );
const dull = (host) => line(host, 0, 'sshd[9]: Connection closed by 192.0.2.1 port 50000').repeat(9000);
const BZIP2 = 'BZh91AY&SY and so on';
const GATE = ['--fail-on', 'error'];

/** A healthy node's log, and these files, in the folder `bundle`. */
function bundleWith(files) {
  const root = scratch();
  for (const [name, content] of Object.entries<string | Buffer>({
    'worker-1.log': healthy('worker-1'),
    ...files,
  })) {
    const path = join(root, 'bundle', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  const run = (...args) => klf(args, '', {}, root);
  const unread = (...args) =>
    JSON.parse(run(...args, '-o', 'json').stdout).input.account.filter(({ read }) => read !== 'whole');
  return { root, run, unread };
}

it.each([
  ['opens with other lines', 'worker-2.log', dull('worker-2') + failing('worker-2')],
  [
    'is packed, and opens with other lines',
    'worker-2.log.gz',
    gzipSync(dull('worker-2') + failing('worker-2')),
  ],
  ["has a program's name", 'etcd-1.log', failing('etcd-1')],
])('reads a log that %s, from its first line', (_, name, content) => {
  const { run } = bundleWith({ [name]: content });
  const { status, stdout } = run('bundle', ...GATE, '-o', 'json');
  const { findings, input } = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(findings[0].evidence.at(-1).line).toBe(name.startsWith('etcd') ? 2 : 9002);
  expect(input.account.map(({ read }) => read)).toEqual(['whole', 'whole']);
});

it.each([
  ['worker-2.log.gz', 'part', /cut short/, gzipSync(healthy('worker-2').repeat(99)).subarray(0, -9)],
  ['worker-2.log.bz2', 'none', /bzip2/, BZIP2],
  ['etcd-1.log.bz2', 'none', /bzip2/, BZIP2],
  ['worker-3.log', 'none', /is empty/, ''],
  ['worker-3/kubelet.log', 'none', /is empty/, ''],
  ['worker-3/kubelet.log', 'none', /is empty/, '-- No entries --\n'],
  ['worker-3/journal.log', 'none', /is empty/, ''],
  ['worker-3/kubelet.log', 'none', /holds no line/, 'ssh: connect to host worker-3: Connection refused\n'],
  [
    'worker-2.log',
    'part',
    /dropped 48,213 messages/,
    healthy('worker-2') +
      line('worker-2', 30, 'systemd-journald[9]: Suppressed 48213 messages from kubelet.service'),
  ],
])('names %s as read: %s, %s', (name, read, reason, content) => {
  const { run, unread } = bundleWith({ [name]: content });
  expect(unread('bundle')).toMatchObject([
    { source: `bundle/${name}`, read, reason: expect.stringMatching(reason) },
  ]);
  const { status, stdout } = run('bundle', ...GATE);
  expect([status, stdout]).toEqual([2, expect.stringContaining('some input was not read')]);
});

it('does not count what is plainly no node log', () => {
  const { root, run, unread } = bundleWith({
    'worker-1.log.1': '',
    'crio.log': '',
    'worker-2/k3s.log': healthy('worker-2'),
    'worker-2/kubelet.log': '-- No entries --\n',
    'notes.txt': '',
    'auth.log': dull('worker-1'),
    'etc/default/kubelet': '',
    'kube-apiserver.log': 'E0523 10:00:00.000000 1 status.go:71] an Event says: Error syncing pod\n',
    'kube-apiserver.log.bz2': BZIP2,
    'config.yaml.bz2': BZIP2,
    'usr/bin/kubelet': '\x7fELF',
    '../certs/ca.pem': '',
  });
  symlinkSync(join(root, 'certs'), join(root, 'bundle/certs'));
  expect(unread('bundle')).toEqual([]);
  expect(run('bundle', ...GATE)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No problems found'),
  });
});

it('only warns of a file that quotes a node among other text', () => {
  const { run } = bundleWith({
    'kubelet-info.json': '{"service":"kubelet","at":"10:00:00"}\n',
    'notes.log': healthy('worker-1') + '\nA test passed.\n'.repeat(50),
  });
  expect(run('bundle', ...GATE)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('most of bundle/notes.log'),
  });
});

it('names an encrypted member', () => {
  const encrypted = Buffer.from(zip({ 'kubelet.log': failing('worker-2') }));
  encrypted[6] |= 1;
  const { status, stderr } = bundleWith({ 'worker-2.zip': encrypted }).run('bundle', ...GATE);
  expect([status, stderr]).toEqual([2, expect.stringContaining('worker-2.zip!kubelet.log: it is encrypted')]);
});

it('counts a node from which no Job reported', () => {
  const saved = Buffer.from(klf(['-o', 'json'], healthy('worker-1')).stdout);
  const report = withFailures(
    saved,
    [noReport({ node: 'down', reason: 'it is not Ready', advice: null })],
    2,
  );
  const { status, stderr } = klf(GATE, report);
  expect([status, stderr]).toEqual([2, expect.stringContaining('not read all of node down')]);
});

it("names a link to a node's folder, on disk and in an archive", () => {
  const { root, run, unread } = bundleWith({ '../elsewhere/kubelet.log': failing('worker-2') });
  symlinkSync(join(root, 'elsewhere'), join(root, 'bundle/worker-2'));
  execFileSync('tar', ['cf', 'b.tar', 'bundle'], { cwd: root });
  expect(unread('bundle')).toMatchObject([{ source: 'bundle/worker-2', read: 'none' }]);
  expect(unread('b.tar')).toMatchObject([{ source: 'b.tar!bundle/worker-2', read: 'none' }]);
  expect(unread('bundle', 'bundle/worker-2')).toEqual([]);
  expect(run('bundle', 'bundle/worker-2', ...GATE).status).toBe(1);
});

describe('with unread input', () => {
  const TWO = { 'worker-2/kubelet.log': '', 'worker-3/kubelet.log.bz2': BZIP2 };

  it.each([
    [['bundle']],
    [['pods', 'bundle']],
    [['events', 'bundle']],
    [['diff', 'bundle/worker-1.log', 'bundle']],
  ])('%j exits 2 only with --fail-on, and without --allow-partial', (command) => {
    const { run } = bundleWith(TWO);
    const codes = [[], GATE, [...GATE, '--allow-partial']].map((flags) => run(...command, ...flags).status);
    expect(codes).toEqual([0, 2, 0]);
  });

  it('a finding still gives 1', () => {
    expect(bundleWith({ ...TWO, 'worker-4.log': failing('worker-4') }).run('bundle', ...GATE).status).toBe(1);
  });

  it('JUnit has an error for each, which --allow-partial skips', () => {
    const { run } = bundleWith(TWO);
    expect(run('bundle', '-o', 'junit').stdout.match(/<error /g)).toHaveLength(2);
    const accepted = run('bundle', '-o', 'junit', '--allow-partial').stdout;
    expect([accepted.match(/<error /g), accepted.match(/<skipped /g)?.length]).toEqual([null, 2]);
  });

  it('saved reports keep their accounts when merged, and an older one gets its own', () => {
    const { root, run, unread } = bundleWith({ ...TWO, '../other.log': healthy('worker-9') });
    run('bundle', '--out', 'a.json');
    run('other.log', '--out', 'b.json');
    expect(unread('a.json', 'b.json').map(({ node }) => node)).toEqual(['worker-3', 'worker-2']);

    const old = JSON.parse(readFileSync(join(root, 'a.json'), 'utf8'));
    delete old.input.account;
    old.limits.push({ kind: 'node-not-read', node: 'down', text: 'Gone.', advice: null, blindRules: [] });
    writeFileSync(join(root, 'old.json'), JSON.stringify(old));
    expect(unread('old.json').map(({ reason }) => reason)).toEqual(['down: Gone.', ...old.input.warnings]);
    expect(run('old.json', ...GATE).status).toBe(2);
  });
});

const REFUSED = 'ssh: connect to host worker-2 port 22: Connection refused\n';

it('names a journal that holds only the error of the command that was to fetch it', () => {
  const { unread } = bundleWith({ 'worker-2/journal.log': REFUSED });
  expect(unread('bundle')).toMatchObject([{ source: 'bundle/worker-2/journal.log', read: 'none' }]);
});

it.each(['', REFUSED])('does not pass the gate when a followed file holds only %j', async (content) => {
  const { root } = bundleWith({ 'worker-2.log': content });
  const args = [resolve('bin/klf.js'), '-f', 'bundle/worker-1.log', 'bundle/worker-2.log', ...GATE];
  const child = spawn(process.execPath, args, { cwd: root });
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([2, null]);
});
