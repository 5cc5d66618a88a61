import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { analyze } from '../../src/index.js';
import { scratch } from '../support/cli.js';
import {
  added,
  analyzeText,
  APP,
  deleted,
  idle,
  sample,
  SANDBOX,
  SHAPES,
  story,
  UID,
} from '../support/log.js';

function analyzeFiles(files) {
  const folder = scratch();
  return analyze(
    Object.entries(files).map(([name, text]) => {
      writeFileSync(join(folder, name), text);
      return join(folder, name);
    }),
  );
}

const logrus = (time, message) =>
  `time="2024-05-23T${time}+02:00" level=info msg=${JSON.stringify(message)}\n`;
const RUNTIME =
  logrus(
    '10:00:01.5',
    `RunPodSandbox for &PodSandboxMetadata{Name:web-0,Uid:${UID},Namespace:shop,Attempt:0,} returns sandbox id "${SANDBOX}"`,
  ) +
  logrus(
    '10:00:30.5',
    `CreateContainer within sandbox "${SANDBOX}" for &ContainerMetadata{Name:app,Attempt:0,} returns container id "${APP}"`,
  ) +
  logrus('10:00:31.5', `StartContainer for "${APP}" returns successfully`);

it('counts once what rotated files share, in whatever order they come', async () => {
  const lines = sample('teardown-backoff').split('\n');
  const { findings } = await analyzeFiles({
    'kubelet.log': lines.slice(20).join('\n'),
    'kubelet.log.1': lines.slice(0, 35).join('\n'),
  });
  const [whole] = (await analyzeText(lines.join('\n'))).findings;
  expect(findings[0]).toMatchObject({ id: whole.id, count: 10, first: whole.first, last: whole.last });
});

it('merges a runtime log by time, and borrows its year and zone', async () => {
  const { pods, findings, time } = await analyzeFiles({
    'containerd.log': RUNTIME,
    'kubelet.log': SHAPES.bare([added(0), deleted(10)]),
  });
  expect(story(pods[0])).toEqual([
    'pod arrives on the node',
    'sandbox created',
    'deletion requested',
    'container app created',
    'container app started',
  ]);
  expect([findings[0].rule, time.start]).toEqual([
    'started-after-delete',
    '2024-05-23T10:00:00.000001+02:00',
  ]);
});

it('reads a runtime log alone', async () => {
  expect(await analyzeText(RUNTIME)).toMatchObject({
    pods: [{ uid: UID, outcome: 'running' }],
    limits: [{ kind: 'no-kubelet-lines' }],
  });
});

it("takes the logs in one node's folder for one node, by the name that its kubelet gives", async () => {
  const folder = join(scratch(), 'kind-worker');
  mkdirSync(folder);
  writeFileSync(join(folder, 'containerd.log'), RUNTIME);
  writeFileSync(
    join(folder, 'kubelet.log'),
    SHAPES.bare(['0 I "Attempting to register node" node="real-name"', added(0.5)]),
  );
  const { nodes, pods } = await analyze(folder);
  expect([nodes.map(({ name }) => name), pods.length]).toEqual([['real-name'], 1]);
});

describe('files that were joined newest first', () => {
  const lines = sample('started-after-delete').trimEnd().split('\n');
  const half = Math.floor(lines.length / 2);
  const [early, late] = [lines.slice(0, half), lines.slice(half)];
  const joined = [...late.toSpliced(1, 0, '\n'.repeat(100_000)), '', ...early].join('\n');
  const gist = ({ findings, pods, input }) => ({
    findings: findings.map(({ rule, status, first, last }) => [rule, status, first, last]),
    pods: pods.map(({ uid, outcome, phases }) => [uid, outcome, phases]),
    warnings: input.warnings,
  });
  const inFile = (log) => {
    const path = join(scratch(), 'joined.log');
    writeFileSync(path, log);
    return analyze(path);
  };

  it.each([
    ['a pipe', analyzeText],
    ['a file', inFile],
    ['one of several files', (log) => analyzeFiles({ 'a.log': log, 'b.log': SHAPES.journal([idle(0)]) })],
  ])('are sorted in %s, however late time goes back', async (_, read) => {
    const sorted = gist(await read(lines.join('\n')));
    expect(sorted.findings).not.toEqual([]);
    expect(gist(await read(joined))).toEqual(sorted);
  });

  it('bring a warning in a pipe that could not be copied', async () => {
    vi.stubEnv('TMPDIR', join(scratch(), 'missing'));
    const { input } = await analyzeText(joined + '\n'.repeat(200_000)).finally(() => vi.unstubAllEnvs());
    expect(input.warnings).toEqual([expect.stringContaining('time goes backwards at line 100')]);
  });
});

it('sorts a later file that came first into an earlier one that goes on past the lines held back', async () => {
  const lines = sample('started-after-delete').trimEnd().split('\n');
  const third = Math.floor(lines.length / 3);
  const [early, middle, late] = [0, 1, 2].map((at) =>
    lines.slice(at * third, at < 2 ? (at + 1) * third : undefined),
  );
  const gist = ({ findings, pods, input }) => ({
    findings: findings.map(({ rule, status, first, last }) => [rule, status, first, last]),
    pods: pods.map(({ uid, outcome, phases }) => [uid, outcome, phases]),
    warnings: input.warnings,
  });
  const joined = [...late, ...early, '\n'.repeat(100_000), ...middle].join('\n');
  expect(gist(await analyzeText(joined))).toEqual(gist(await analyzeText(lines.join('\n'))));
});

it('keeps what two named nodes say in the same microsecond', async () => {
  const log = sample('teardown-backoff');
  const host = log.split(/ +/)[3];
  const { findings } = await analyzeFiles({ 'a.log': log, 'b.log': log.replaceAll(host, 'twin') });
  const counts = findings
    .filter(({ rule }) => rule === 'teardown-backoff')
    .map(({ node, count }) => [node, count]);
  expect(counts).toEqual([
    [host, 10],
    ['twin', 10],
  ]);
});
