import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { klfJson } from '../support/cli.js';
import { hostWith, JOURNAL_FOLDER, realJournal } from '../support/host.js';
import { startCluster } from './support/cluster.js';
import { podStatus, startJobRunner } from './support/job-runner.js';

const SAMPLE = 'samples/teardown-backoff.log';
const SOON = { timeout: 30_000, interval: 200 };
const DOCUMENTED_RULES = [
  { resources: ['nodes', 'pods', 'events'], verbs: ['list'] },
  { resources: ['pods', 'pods/log'], verbs: ['get'] },
  { resources: ['configmaps'], verbs: ['create', 'delete'] },
  { apiGroups: ['batch'], resources: ['jobs'], verbs: ['create', 'list', 'delete'] },
];

let cluster;
let namespaces = 0;
beforeAll(async () => void (cluster = await startCluster()));
afterAll(() => cluster?.stop());

const sampleHost = (node, more = '') => ({
  host: hostWith({
    'var/log/syslog': readFileSync(SAMPLE, 'utf8').replaceAll('ip-10-0-2-15.lab.internal', node) + more,
  }),
});

/** A node's `serve` changes its pod's log on the way. Its other options are those of the runner and of `addNode`. */
async function fleet(nodes, labels = {}) {
  const namespace = `jobs-${++namespaces}`;
  await cluster.addNamespace(namespace, labels);
  const runner = startJobRunner(cluster, namespace, nodes);
  onTestFinished(() => runner.stop().finally(cluster.removeNodes));
  for (const [name, { serve = (log) => log, ...options }] of Object.entries<never>(nodes))
    await cluster.addNode(name, { ...options, containerLogs: (request) => serve(runner.logOf(request)) });
  const jobs = `/apis/batch/v1/namespaces/${namespace}/jobs`;
  const core = `/api/v1/namespaces/${namespace}`;
  const namesAt = async (url) => (await cluster.api('GET', url)).items.map(({ metadata }) => metadata.name);
  const objects = async () =>
    (await Promise.all([jobs, `${core}/configmaps`, `${core}/pods`].map(namesAt))).flat();
  return {
    runner,
    core,
    objects,
    klf: (args = [], options?) =>
      cluster.klf([...args, '--from-cluster', '--on-nodes', '--job-namespace', namespace], options),
    expectNothingLeft: () => expect.poll(objects, SOON).toEqual([]),
    untilPods: (count) => expect.poll(() => runner.pods.size, SOON).toBe(count),
    /** Spares a test the wait for a Job's deadline. */
    async expire(pattern) {
      const name = (await namesAt(jobs)).find((each) => pattern.test(each));
      await cluster.api('PATCH', `${jobs}/${name}`, { spec: { activeDeadlineSeconds: 1 } });
    },
  };
}

const failuresIn = (stdout) =>
  Object.fromEntries(
    JSON.parse(stdout)
      .limits.filter(({ kind }) => kind === 'node-not-read')
      .map(({ node, text }) => [node, text]),
  );

it("merges each node's redacted report, with the user's rules and only the documented permissions", async () => {
  const secret = 'E1225 23:00:00.000000 255 a.go:1] "Cannot log in" password="hunter2hunter2"';
  const { klf, runner, expectNothingLeft } = await fleet({
    files: {
      ...sampleHost('files', `Dec 25 23:00:00.000000 localhost kubelet[255]: ${secret}\n`),
      taints: [{ key: 'a', effect: 'NoExecute' }],
    },
    journal: { host: hostWith({ [`${JOURNAL_FOLDER}/system.journal`]: realJournal() }) },
  });
  const kubeconfig = await cluster.addUser('documented', DOCUMENTED_RULES);
  const rules = ['--rules', 'samples/rules'];
  const { status, stdout, stderr } = await klf([...rules, '--since', '2020-01-01', '-o', 'json'], {
    kubeconfig,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });

  const { nodes, findings, input } = JSON.parse(stdout);
  expect(nodes.map(({ name }) => name)).toEqual(['files', 'journal']);
  expect(input.sources.map(({ name }) => name)).toEqual(['files:/var/log/syslog', 'journal:journal']);
  const rulesIn = (found) => found.map(({ rule }) => rule).sort();
  const onFiles = rulesIn(findings.filter(({ node }) => node === 'files'));
  expect(onFiles).toContain('acme/csi-lost-volume');
  expect(onFiles).toEqual(expect.arrayContaining(rulesIn(klfJson([SAMPLE, ...rules]).findings)));
  expect(stdout).toContain('Cannot log in');
  expect(stdout).not.toContain('hunter2');
  for (const { spec } of runner.pods.values())
    expect(spec.volumes.map(({ name }) => name)).toEqual(['klf', 'tmp', 'var-log', 'run-log']);
  await expectNothingLeft();
});

it('names each node that gave no report, with the reason, and goes on with the others', async () => {
  const { klf, runner, expectNothingLeft } = await fleet({
    good: sampleHost('good'),
    rotated: { ...sampleHost('rotated'), serve: (log) => log.slice(log.indexOf('\n') + 1) },
    empty: { host: hostWith({}) },
    offline: {
      status: podStatus('Pending', { waiting: { reason: 'ErrImagePull', message: 'no such host' } }),
    },
    full: { status: { phase: 'Failed', reason: 'OutOfpods', message: 'Pod was rejected' } },
    dead: { down: true },
  });
  const { status, stdout, stderr } = await klf(['-o', 'json']);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).nodes.filter(({ runs }) => runs.length > 0)).toMatchObject([{ name: 'good' }]);
  expect(failuresIn(stdout)).toEqual({
    rotated: expect.stringMatching(/damaged and was refused: [\d,]+ of its [\d,]+ bytes arrived/),
    empty: expect.stringContaining('no journal or kubelet log file was written to since'),
    offline: expect.stringContaining('the image cannot be pulled (ErrImagePull: no such host)'),
    full: expect.stringContaining('(OutOfpods: Pod was rejected)'),
    dead: expect.stringContaining('its kubelet is down'),
  });
  expect(stderr).toContain(
    'warning: 1 of 6 nodes (offline): No report came back: the image cannot be pulled',
  );
  expect(runner.pods.size).toBe(5);
  await expectNothingLeft();
});

it('does not call a node without a report quiet, and gives it a stand-in too', async () => {
  const { klf } = await fleet({ 'good-1': sampleHost('good-1'), 'payments-7': { down: true } });
  expect((await klf()).stdout).toMatch(/Some input was not read: [^]*payments-7/);
  const { stdout } = await klf(['--anonymize', '-o', 'json']);
  expect(stdout).toContain('its kubelet is down');
  expect(stdout).not.toContain('payments-7');
});

it('explains a refusal by Pod Security once for all nodes', async () => {
  const { klf, expectNothingLeft } = await fleet(
    { a: {}, b: {} },
    { 'pod-security.kubernetes.io/enforce': 'baseline' },
  );
  expect(await klf()).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(
      /^klf: nothing .* 2 of 2 nodes \(a, b\): No report came back: Pod Security "baseline:latest" .*enforce=privileged\.\n$/,
    ),
  });
  await expectNothingLeft();
});

it('names the quota that leaves no room', async () => {
  const { klf, core, expectNothingLeft } = await fleet({ a: {} });
  await cluster.api('POST', `${core}/resourcequotas`, {
    metadata: { name: 'tight' },
    spec: { hard: { pods: '0' } },
  });
  await expect
    .poll(async () => (await cluster.api('GET', `${core}/resourcequotas/tight`)).status.used, SOON)
    .toBeDefined();
  expect(await klf()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a ResourceQuota leaves no room (exceeded quota: tight'),
  });
  await expectNothingLeft();
});

it.each(['jobs', 'configmaps', 'pods/log'])('says so when RBAC denies %s', async (denied) => {
  const { klf, expectNothingLeft } = await fleet({ a: sampleHost('a') });
  const rules = DOCUMENTED_RULES.map((rule) => ({
    ...rule,
    resources: rule.resources.filter((each) => each !== denied),
  }));
  const kubeconfig = await cluster.addUser(
    `without-${namespaces}`,
    rules.filter(({ resources }) => resources.length > 0),
  );
  expect(await klf([], { kubeconfig })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(`^klf: .*RBAC denies it .* resource "${denied}".*\n$`),
  });
  await expectNothingLeft();
});

it('explains a Job that never starts', async () => {
  const { klf, untilPods, expire, expectNothingLeft } = await fleet({ stuck: {} });
  const run = klf();
  await untilPods(1);
  await expire(/-1$/);
  expect(await run).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('(stuck): No report came back: its Job never started'),
  });
  await expectNothingLeft();
});

it('tells of a pod that a silent kubelet leaves, with a command that removes it', async () => {
  const { klf, untilPods, expire, objects, expectNothingLeft } = await fleet({ mute: { silent: true } });
  const run = klf();
  await untilPods(1);
  await expire(/-1$/);
  const [, command] = /warning: a Job's pod is left on mute\. .*run: kubectl (.*)/.exec((await run).stderr);
  expect(await objects()).toEqual([expect.stringMatching(/^klf-\w+-1-\w+$/)]);
  await cluster.kubectl(command.split(' '));
  await expectNothingLeft();
});

it('creates nothing for someone who may not delete Jobs', async () => {
  const { klf, objects } = await fleet({ a: sampleHost('a') });
  const rules = DOCUMENTED_RULES.map((rule) =>
    rule.apiGroups ? { ...rule, verbs: ['create', 'list'] } : rule,
  );
  expect(await klf([], { kubeconfig: await cluster.addUser('no-delete', rules) })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^klf: cannot start the Jobs: RBAC .*cannot delete resource "jobs".*\n$/),
  });
  expect(await objects()).toEqual([]);
});

it('runs ten Jobs at a time, and removes everything on Ctrl-C', async () => {
  const { klf, runner, untilPods, objects, expectNothingLeft } = await fleet(
    Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`node-${index}`, {}])),
  );
  const run = klf();
  await untilPods(10);
  expect(await objects()).toHaveLength(10 + 10 + 2);
  run.child.kill('SIGINT');
  expect(await run).toMatchObject({ signal: 'SIGINT', stdout: '', stderr: 'klf: removing the Jobs.\n' });
  await expectNothingLeft();
  expect(runner.pods.size).toBe(10);
});

it('leaves nothing for good after SIGKILL', async () => {
  const { klf, untilPods, objects, expire, expectNothingLeft } = await fleet({ a: {} });
  const run = klf();
  await untilPods(1);
  run.child.kill('SIGKILL');
  await run;
  expect(await objects()).toHaveLength(4);
  await expire(/^klf-\w+$/);
  await expectNothingLeft();
});

it('prints manifests that the server accepts with --dry-run, and creates nothing', async () => {
  const { klf, objects } = await fleet({ a: {}, b: {} });
  const { status, stdout } = await klf(['--dry-run', '--image', 'mirror.example/node:22']);
  expect(status).toBe(0);
  const manifests = parseAllDocuments(stdout).map((document) => document.toJS());
  expect(manifests.map(({ kind }) => kind)).toEqual(['Job', 'Job', 'Job', 'ConfigMap']);
  expect(manifests[2].spec.template.spec).toMatchObject({
    nodeName: 'b',
    containers: [{ image: 'mirror.example/node:22' }],
  });
  const checked = await cluster.kubectl(['create', '--dry-run=server', '--validate=strict', '-f', '-'], {
    input: stdout,
  });
  expect(checked).toMatchObject({ status: 0, stderr: '' });
  expect(await objects()).toEqual([]);
});
