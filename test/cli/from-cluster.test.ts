import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { klf, scratch } from '../support/cli.js';
import { fakeKubectl } from '../support/fake-kubectl.js';
import { ago, crashingLog, journalLine, quietLog } from '../support/recent-log.js';

vi.setConfig({ testTimeout: 30_000 });

const list = (items, metadata = {}) => JSON.stringify({ items, metadata });
const listing = (...names) =>
  `<pre>\n${names.map((name) => `<a href="${name}">${name}</a>\n`).join('')}</pre>\n`;
const node = (name, { labels = {}, conditions = [], ...nodeInfo } = {}) => ({
  metadata: { name, labels },
  status: { conditions, nodeInfo: { containerRuntimeVersion: 'containerd://2.1.4', ...nodeInfo } },
});
const cluster = (nodes, answers, program?) =>
  fakeKubectl({ ...answers, 'get nodes': list(nodes), '/api/v1/events': list([]) }, program);
const requests = ({ calls }) => calls().flatMap((args) => /\/proxy\/logs\/(.+)/.exec(args.at(-1))?.[1] ?? []);
const sources = (report) => report.input.sources.map(({ name }) => name);
const gaps = (report) =>
  report.limits.filter(({ kind }) => kind.startsWith('node-')).map(({ node, text }) => [node, text]);
const minutesBack = (request) =>
  Math.round((Date.now() - Date.parse(request.split('sinceTime=')[1])) / 60_000);
const REGISTERED = 'kubelet_node_status.go:78] "Successfully registered node" node="image-host"';
const REFUSED = {
  stderr:
    'Error from server (ServiceUnavailable): error trying to reach service: dial tcp 192.0.2.7:10250: connect: connection refused',
};

describe('reading', () => {
  test("nodes come in order and under their Nodes' names, though host names and pids are alike", () => {
    const report = cluster([node('b'), node('a')], {
      'nodes/a/': { stdout: quietLog('image-host') + journalLine(5, 'image-host', REGISTERED), delay: 300 },
      'nodes/b/': crashingLog('image-host'),
    }).json();
    expect(sources(report)).toEqual(['a!journal', 'b!journal']);
    expect(report.nodes.map(({ name, aliases }) => [name, aliases])).toEqual([
      ['a', ['image-host']],
      ['b', ['image-host']],
    ]);
    expect(report.findings).toMatchObject([{ rule: 'crash-loop', node: 'b' }]);
  });

  test('the last hour is fetched and said, unless a time is given', () => {
    const fake = cluster([node('a')], { 'nodes/a/': quietLog('a', 500) });
    const { stdout } = fake.run();
    expect(stdout).toContain('No problems found on a');
    expect(stdout).toContain('fetched for the last 1h');
    expect(fake.run('--since', '3h').stdout).not.toContain('fetched for');
    fake.run('--until', '4h');
    expect(requests(fake).map(minutesBack)).toEqual([60, 180, 300]);
  });

  test('a node behind UTC is asked again from further back, and what is too early is dropped', () => {
    const stdout = journalLine(200, 'a', 'server.go:1262] "Started kubelet"', 'I', -8) + crashingLog('a', -8);
    const fake = cluster([node('a')], { 'nodes/a/': ['-- No entries --\n', stdout] });
    const report = fake.json();
    expect(requests(fake).map(minutesBack)).toEqual([60, 13 * 60]);
    expect(report.input.lines).toBe(5);
    expect(report.findings).toMatchObject([{ rule: 'crash-loop' }]);
    expect(report.time.zone).toBe('UTC-08:00');
  });

  test.each([
    [{ containerRuntimeVersion: 'cri-o://1.31.0' }, '?query=kubelet&query=crio&'],
    [{ kubeletVersion: 'v1.31.4+k3s1' }, '?query=k3s-agent&since'],
    [
      { kubeletVersion: 'v1.31.4+k3s1', labels: { 'node-role.kubernetes.io/control-plane': 'true' } },
      '?query=k3s&since',
    ],
    [{ kubeletVersion: 'v1.31.4+rke2r1' }, '?query=rke2-agent&since'],
    [{ kubeletVersion: 'v1.31.4+k0s' }, '?query=k0sworker&since'],
    [
      { labels: { 'microk8s.io/cluster': 'true' } },
      '?query=snap.microk8s.daemon-kubelite&query=snap.microk8s.daemon-containerd&',
    ],
    [
      { containerRuntimeVersion: 'cri-o://1.31.0', labels: { 'node.openshift.io/os_id': 'rhcos' } },
      'journal?unit=kubelet&unit=crio&query=kubelet&query=crio&since=-60m&output=short-iso-precise',
    ],
  ])('the units of %j', (facts, request) => {
    const fake = cluster([node('a', facts)], { 'nodes/a/': quietLog('a') });
    fake.run();
    expect(requests(fake)).toEqual([expect.stringContaining(request)]);
  });

  test.each([
    [
      ['syslog', 'kubelet.log', 'containerd.log', 'auth.log'],
      ['a!kubelet.log', 'a!containerd.log'],
    ],
    [['kubelet/', 'messages'], ['a!kubelet/kubelet.log']],
    [['journal/', 'messages', '../../secrets'], ['a!messages']],
    [['journal/'], [`a!journal/${'b'.repeat(32)}/system.journal`]],
  ])('with the query off, of %j it reads %j', (names, read) => {
    const report = cluster([node('a', { machineID: 'b'.repeat(32) })], {
      'logs/?query': listing(...names),
      'logs/kubelet/$': listing('kubelet.log'),
      'logs/journal/$': listing(`${'a'.repeat(32)}/`, `${'b'.repeat(32)}/`),
      'logs/': quietLog('a'),
    }).json();
    expect(sources(report)).toEqual(read);
    expect(report.limits[0]).toMatchObject({ kind: 'fetched-files', node: 'a' });
  });

  const LOCKUP = 'kernel: watchdog: BUG: soft lockup - CPU#1 stuck for 23s! [java:4412]';
  const inSyslog = (minutes, text) => `${journalLine(minutes, 'a', '').slice(0, 15)} a ${text}\n`;

  test.each([
    ['kern.log', 0, (minutes, text) => `${ago(minutes).toISOString().replace('Z', '+00:00')} a ${text}\n`],
    ['messages', -8, (minutes, text) => inSyslog(minutes + 8 * 60, text)],
    ['messages', 9, (minutes, text) => inSyslog(minutes - 9 * 60, text)],
  ])("the kernel's recent lines come from %s, %i hours from UTC", (name, zone, line) => {
    const report = cluster([node('a')], {
      'logs/?query': crashingLog('a', zone),
      'logs/$': listing(name, 'syslog'),
      [`logs/${name}`]: line(200, LOCKUP) + line(20, 'sshd[1]: hello') + line(10, LOCKUP),
    }).json();
    expect(report.input.sources).toMatchObject([{ name: 'a!journal' }, { name: `a!${name}`, lines: 1 }]);
    const stall = report.findings.find(({ rule }) => rule === 'kernel-stalled');
    expect([stall.node, Math.round((Date.now() - Date.parse(stall.first)) / 60_000)]).toEqual(['a', 10]);
    expect(report.limits.map(({ kind }) => kind)).not.toContain('no-kernel-lines');
  });

  test('a node that serves no kernel lines is said to, and a quiet kernel is not', () => {
    const fake = cluster([node('a'), node('b')], {
      'logs/?query': quietLog('a'),
      'nodes/a/proxy/logs/$': listing('pods/'),
      'logs/$': listing('kern.log'),
      'logs/kern.log': inSyslog(3000, LOCKUP),
    });
    const report = fake.json();
    expect(report.limits.filter(({ kind }) => kind === 'no-kernel-lines')).toMatchObject([{ node: 'a' }]);
    expect(sources(report)).toEqual(['a!journal', 'b!journal']);
    const { status, stdout } = fake.run('--fail-on', 'warning');
    expect([status, stdout]).toEqual([0, expect.stringContaining("The kernel's lines are missing")]);
  });

  test('files are read where the kubelet refuses the name of a unit', () => {
    const report = cluster([node('a', { labels: { 'microk8s.io/cluster': 'true' } })], {
      'logs/?query': { stderr: 'Error from server (NotAcceptable): unknown' },
      'logs/$': listing('syslog'),
      'logs/syslog': crashingLog('a'),
    }).json();
    expect([sources(report), gaps(report)]).toEqual([['a!syslog'], []]);
  });

  test("the wrapped messages of Windows's event log are joined", () => {
    const rows = crashingLog('a')
      .split('\n')
      .flatMap((line) => line.replace(/^.*?\]: /, '').match(/.{1,49}(?: |$)|.{50}/g) ?? [])
      .map(
        (cell) => (/^E\d{4} /.test(cell) ? '1/2/2027 1:00:00 PM  0 Error' : '').padEnd(40) + cell.padEnd(50),
      );
    const heading = [
      '',
      '   ProviderName: kubelet',
      '',
      'TimeCreated         Id LevelDisplayName Message',
      '-----------         -- ---------------- -------',
    ];
    const report = cluster([node('a', { operatingSystem: 'windows' })], {
      'logs/?query': `${[...heading, ...rows].join('\r\n')}\r\n`,
    }).json();
    expect(report.input).toMatchObject({ lines: 5, warnings: [] });
    expect(report.pods).toMatchObject([{ name: 'web-0', uid: '402ec3f0-74cc-4aad-9afd-31bddf21123d' }]);
    expect(report.findings).toMatchObject([{ rule: 'crash-loop' }]);
  });

  test('Events of every page go to their nodes, and old ones and those of other nodes stay out', () => {
    const event = (minutes, host, reason, message) => ({
      metadata: {},
      involvedObject: { kind: 'Pod', namespace: 'shop', name: 'web-0', uid: host ?? 'a' },
      source: { host },
      type: 'Warning',
      lastTimestamp: ago(minutes).toISOString(),
      reason,
      message,
    });
    const backOff = ['BackOff', 'Back-off restarting failed container app in pod web-0_shop'];
    const report = cluster([node('a')], {
      'continue=x%2By': list([event(3, undefined, 'NodeNotReady', 'Node is not ready')]),
      'events?limit': list(
        [event(5, 'a', ...backOff), event(90, 'a', ...backOff), event(5, 'z', ...backOff)],
        { continue: 'x+y' },
      ),
      'nodes/a/': REFUSED,
    }).json();
    expect(report.input.sources).toMatchObject([{ name: 'a!events', lines: 2 }]);
    expect(report.nodes.map(({ name }) => name)).toEqual(['a']);
  });

  const ofController = (name, type, reason, message) => ({
    metadata: {},
    involvedObject: { kind: 'Pod', namespace: 'shop', name, uid: name },
    firstTimestamp: ago(25).toISOString(),
    lastTimestamp: ago(type === 'Normal' ? 25 : 1).toISOString(),
    count: type === 'Normal' ? 1 : 12,
    type,
    reason,
    message,
  });

  test("the attach controller's Event goes to the node that the scheduler named", () => {
    const report = cluster([node('a'), node('b')], {
      'events?limit': list([
        ofController('db-0', 'Normal', 'Scheduled', 'Successfully assigned shop/db-0 to a'),
        ofController(
          'db-0',
          'Warning',
          'FailedAttachVolume',
          'Multi-Attach error for volume "pvc-1" Volume is already exclusively attached to one node',
        ),
      ]),
      'nodes/a/': quietLog('a'),
      'nodes/b/': quietLog('b'),
    }).json();
    expect(report.findings).toMatchObject([{ rule: 'volume-not-attached', severity: 'error', node: 'a' }]);
  });

  test('a pod that cannot be scheduled is a finding of no node, unless nodes were chosen', () => {
    const fake = cluster([node('a')], {
      'events?limit': list([
        ofController('web-0', 'Warning', 'FailedScheduling', '0/1 nodes are available: 1 Insufficient cpu.'),
      ]),
      'nodes/a/': quietLog('a'),
    });
    expect(fake.json().findings).toMatchObject([
      { rule: 'pod-unschedulable', severity: 'error', node: null },
    ]);
    expect(fake.json('--node', 'a').findings).toEqual([]);
  });

  test('--since counts back from now, though a clock once jumped ahead', () => {
    const log = crashingLog('a') + journalLine(-40 * 24 * 60, 'a', REGISTERED.replace('image-host', 'a'));
    const report = cluster([node('a')], { 'nodes/a/': log }).json('--since', '3h');
    expect(Math.round((Date.now() - Date.parse(report.filters.since)) / 3_600_000)).toBe(3);
    expect(report.findings).toMatchObject([{ rule: 'crash-loop' }]);
  });

  test('files are read together with the cluster', () => {
    const path = join(scratch(), 'old.log');
    writeFileSync(path, crashingLog('gone'));
    const report = cluster([node('a')], { 'nodes/a/': quietLog('a') }).json(path);
    expect(sources(report)).toEqual([path, 'a!journal']);
    expect(report.findings).toMatchObject([{ node: 'gone' }]);
  });

  test('klf diff compares two nodes', () => {
    const fake = cluster([node('a'), node('b')], { 'nodes/a/': quietLog('a'), 'nodes/b/': crashingLog('b') });
    expect(fake.json('diff', 'a', 'b')).toMatchObject({ onlyInA: [], onlyInB: [{ rule: 'crash-loop' }] });
  });
});

describe('calling kubectl', () => {
  test("oc will do; flags reach every call; a node's name is encoded", () => {
    const answers = { '/proxy/': quietLog('a') };
    const fake = cluster([node('--x/../y')], answers, 'oc');
    expect(fake.run('--context', '-c', '--kubeconfig', 'my config', '-l', 'pool in (a)').status).toBe(0);
    for (const args of fake.calls())
      expect(args.slice(0, 2)).toEqual(['--context=-c', '--kubeconfig=my config']);
    expect(fake.calls()[0]).toContain('--selector=pool in (a)');
    expect(fake.calls().at(-2).at(-1)).toContain('--raw=/api/v1/nodes/--x%2F..%2Fy/proxy/logs/?');
  });

  test("klf timeline fetches only the pod's node", () => {
    const answers = {
      'get pods --namespace=shop': list([{ spec: { nodeName: 'b' } }]),
      '/proxy/': crashingLog('b'),
    };
    expect(sources(cluster([node('a'), node('b')], answers).json('timeline', 'shop/web-0'))).toEqual([
      'b!journal',
    ]);
  });

  test.each([
    [['--node', 'worker-2'], 'no node "worker-2" in the cluster. Did you mean worker-1?'],
    [['--pod', 'web-0'], 'no pod is named "web-0" in the cluster now.'],
    [['--follow'], 'cannot --follow'],
    [['--image', 'node'], '--image goes with --on-nodes.'],
    [
      [],
      'nothing could be read from the cluster. 1 of 1 node (worker-1): No log was read: dial tcp: connect: connection refused. Check',
    ],
  ])('%j exits 2 with one line', (args, words) => {
    const { status, stderr } = cluster([node('worker-1')], { 'get pods': list([]), '/proxy/': REFUSED }).run(
      ...args,
    );
    expect([status, stderr.trim().split('\n')]).toEqual([2, [expect.stringContaining(words)]]);
  });

  test("kubectl's own log lines are left out of its error", () => {
    const stderr = 'E1226 09:00:00.000000 1 memcache.go:265] noise\nerror: context "x" does not exist';
    expect(fakeKubectl({ 'get nodes': { stderr } }).run().stderr).toBe(
      'klf: cannot list the nodes: context "x" does not exist.\n',
    );
  });

  test('without kubectl, and without --from-cluster', () => {
    expect(klf(['--from-cluster'], '', { PATH: scratch() })).toMatchObject({
      status: 2,
      stderr: 'klf: --from-cluster needs kubectl or oc, and neither is on PATH.\n',
    });
    const fake = fakeKubectl({});
    expect(klf(['-l', 'a=b'], '', { PATH: fake.folder }).stderr).toContain('-l goes with --from-cluster');
    expect(fake.calls()).toEqual([]);
  });
});

describe('a node that was not read', () => {
  const withBad = (answer, facts = {}) =>
    cluster([node('worker-good'), node('worker-bad', facts)], {
      'nodes/worker-good/': quietLog('worker-good'),
      'logs/?query': answer,
    });

  test.each(['text', 'markdown', 'jira', 'html', 'junit', 'log'])(
    'is named in %s, with no all-clear',
    (format) => {
      const { stdout, status } = withBad(REFUSED).run('-o', format);
      expect(status).toBe(0);
      expect(stdout).toMatch(/worker\\?-bad/);
      expect(stdout).toContain('connection refused');
      expect(stdout).not.toContain('No problems found');
    },
  );

  test('keeps --fail-on from passing, and is an error in JUnit', () => {
    const { status, stdout } = withBad(REFUSED).run('--fail-on', 'warning', '-o', 'junit');
    expect(status).toBe(2);
    expect(stdout.match(/<error .*/g)).toEqual([expect.stringMatching(/worker-bad.*connection refused/)]);
    expect(withBad(REFUSED).run('--fail-on', 'warning', '--allow-partial').status).toBe(0);
  });

  test('is named beside the faults of another', () => {
    const answers = { 'nodes/a/': crashingLog('a'), 'nodes/b/': quietLog('b'), 'nodes/c/': REFUSED };
    expect(
      cluster(
        ['a', 'b', 'c'].map((name) => node(name)),
        answers,
      ).run().stdout,
    ).toMatch(/^1 incident still failing on a\.[^]*Some input was not read: c: /);
  });

  test('is told with the others that have its trouble, the commonest trouble first', () => {
    const nodes = ['a', 'b', 'c', 'd'].map((name) => node(name));
    const answers = { 'nodes/a/': quietLog('a'), 'nodes/b/': '-- No entries --\n', '/proxy/': REFUSED };
    expect(cluster(nodes, answers).json().input.warnings).toEqual([
      expect.stringMatching(/^2 of 4 nodes \(c, d\): No log was read: .*connection refused\. Check/),
      '1 of 4 nodes (b): No log was read: the journal has no lines for this time. Give an earlier --since.',
    ]);
  });

  test('may have an empty file', () => {
    const answers = { 'nodes/a/': quietLog('a'), 'logs/?query': listing('syslog'), 'logs/syslog': '' };
    expect(gaps(cluster([node('a'), node('b')], answers).json())).toEqual([
      ['b', expect.stringContaining('gave nothing')],
    ]);
  });

  test('gets a stand-in too', () => {
    const { stdout } = withBad(REFUSED).run('-o', 'json', '--anonymize');
    expect(stdout).toContain('connection refused');
    expect(stdout).not.toMatch(/worker-bad|worker-good/);
  });

  test.each([
    ['-- No entries --\n', 'the journal has no lines for this time'],
    ['logs endpoint is disabled.\n', 'the kubelet serves no logs'],
    ['\nerror: journal output not available\n', 'the log query gives "error: journal output not available"'],
    [
      'No journal files were found.\n-- No entries --\n',
      'the log query gives "No journal files were found."',
    ],
    [listing('pods/'), 'the log query is off, and /var/log has no file'],
    [`${quietLog('x')}Dec 2`, 'The reply was cut short'],
    [{ stdout: quietLog('x'), stderr: 'error: unexpected EOF' }, 'The reply broke off (unexpected EOF)'],
    [`${quietLog('x')}\nlog not found for containerd\n`, 'the kubelet says "log not found for containerd"'],
  ])('answer %#', (answer, words) => {
    const report = withBad(answer).json();
    expect(gaps(report)).toEqual([['worker-bad', expect.stringContaining(words)]]);
    expect(report.input.warnings).toEqual([expect.stringContaining('1 of 2 nodes (worker-bad)')]);
    expect(report.input.skipped).toBe(0);
  });
});

test('--on-nodes hands the Jobs rules that came through a pipe', () => {
  const { folder } = cluster([node('a')], {});
  const klfOnNodes = 'PATH="$1" "$0" bin/klf.js --from-cluster --on-nodes --dry-run --rules /dev/stdin';
  const args = ['-c', `cat samples/rules/csi.yaml | ${klfOnNodes}`, process.execPath, folder];
  expect(spawnSync('sh', args, { encoding: 'utf8' }).stdout).toContain('id: acme/csi-lost-volume');
});
