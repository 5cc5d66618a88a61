// The answer depends on what the log says: not on its format, its length, or when it is asked for.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { DETECTORS } from '../../src/detectors/index.js';
import { Investigation } from '../../src/engine/investigation.js';
import { klf, scratch } from '../support/cli.js';
import { kubeletJson } from '../support/kubelet-json.js';
import {
  added,
  alarms,
  analyzeRows,
  analyzeText,
  APP,
  cleanedUp,
  deleted,
  every,
  exited,
  idle,
  killing,
  kubeletStart,
  NAME,
  pleg,
  POD,
  removed,
  running,
  SANDBOX,
  SHAPES,
  UID,
  volumeFailed,
} from '../support/log.js';
import { failed, REFUSED, registerFailed } from '../support/node-log.js';
import { backOff } from '../support/pod-log.js';
import { analyzeBehindRoutine, findingsOf } from '../support/same-answer.js';

const DAY = 86_400;
const uidOf = (n) => `${String(n).padStart(8, '0')}${UID.slice(8)}`;
const idOf = (kind, n) => `${kind}${String(n).padStart(7, '0')}`.repeat(8);
/** The same rows about another pod. */
const asPod = (n, rows, name = `web-${n}`) =>
  rows.flat(Infinity).map((row) => row.replaceAll(UID, uidOf(n)).replaceAll('web-0', name));
const inOrder = (rows) => rows.flat(Infinity).sort((a, b) => parseFloat(a) - parseFloat(b));
const headlines = (report) =>
  alarms(report)
    .map(({ rule, pod }) => `${rule} ${pod?.name ?? 'node'}`)
    .sort();

describe('three removed pods whose sandboxes kept dying', () => {
  const lap = (pod, round) => {
    const [at, n] = [round * 100 + pod * 10, pod * 10 + round];
    return [
      pleg(at, 'Started', idOf('a', n)),
      exited(at + 1, idOf('b', n), 0),
      pleg(at + 2, 'Died', idOf('a', n)),
    ];
  };
  const life = (pod) => asPod(pod, [[0, 1, 2].map((round) => lap(pod, round)), removed(300 + pod)]);
  const rows = [inOrder([1, 2, 3].map(life)), idle(400)];
  const CHURN = ['sandbox-churn web-1', 'sandbox-churn web-2', 'sandbox-churn web-3'];

  it('keep their root cause when an idle line follows ten minutes later', async () => {
    const report = await analyzeRows(rows, idle(900));
    expect(headlines(report)).toEqual(['cgroup-driver-mismatch node', ...CHURN]);
    expect(
      findingsOf(report)
        .filter(({ pod }) => pod)
        .map(({ causedBy }) => causedBy),
    ).toEqual(Array(3).fill('cgroup-driver-mismatch'));
  });

  it('keep their findings when one is cleaned up late', async () => {
    const report = await analyzeRows(rows, idle(900), cleanedUp(901, uidOf(1)), idle(910));
    const churn = alarms(report).filter(({ rule }) => rule === 'sandbox-churn');
    expect(churn.map(({ pod, count }) => `${pod.name} ${count}`).sort()).toEqual([
      'web-1 3',
      'web-2 3',
      'web-3 3',
    ]);
  });
});

it.each([
  ['text', SHAPES.journal],
  ['JSON', kubeletJson],
])('finds a failing probe in the keys of a line, as %s', async (_name, write) => {
  const rows = [0, 40].map((at) => `${at} I "SyncLoop (probe)" probe="liveness" status="unhealthy" ${NAME}`);
  expect(headlines(await analyzeText(write(rows), { year: 2024, tz: 'UTC' }))).toEqual([
    'probe-failed web-0',
  ]);
});

it('shows a few error lines that usually echo a failure, when there is none to echo', () => {
  const busy = (at) =>
    failed(at, 'Failed to remove sandbox', 'rpc error: code = Unknown desc = device or resource busy');
  const log = SHAPES.journal([idle(0), every(10, 10, 30, busy), idle(100)]);
  const { findings, unexplained } = JSON.parse(klf(['-o', 'json'], log).stdout);
  const counts = [...findings, ...unexplained]
    .filter((entry) => JSON.stringify(entry).includes('resource busy'))
    .map(({ count }) => count);
  expect(counts).toEqual([3]);
  expect(klf([], log).stdout).toContain('resource busy');
});

it('leaves a live report as it was when more lines arrive', async () => {
  const bytes = new PassThrough();
  const investigation = new Investigation({
    clock: { now: 1.8e15, year: 2024 },
    detectors: DETECTORS,
    pace: 'live',
  });
  onTestFinished(() => investigation.close());
  const reading = investigation.read([{ name: '-', bytes }]);
  bytes.write(SHAPES.journal([running(0), idle(5)]));
  await vi.waitUntil(() => investigation.live.caughtUp && investigation.report().pods.length > 0, 30_000);
  // One is read at once, the other only after the pod has gone.
  const [readAtOnce, readLater] = [structuredClone(investigation.report()), investigation.report()];
  bytes.end(SHAPES.journal([deleted(10), killing(11, APP), exited(12, APP, 0), removed(15)]));
  await reading;

  expect(readAtOnce.pods).toMatchObject([{ outcome: 'running' }]);
  expect(investigation.report().pods).toMatchObject([{ outcome: 'deleted' }]);
  expect(structuredClone(readLater)).toEqual(readAtOnce);
});

it("keeps the words of a user's summary once the failure is over", async () => {
  const rules = join(scratch(), 'rules.yaml');
  const rule = {
    id: 'my/stall',
    scope: 'pod',
    match: 'Disk stalled',
    summary: 'you cannot write to the disk of {pod}',
    examples: ['Disk stalled'],
  };
  writeFileSync(rules, JSON.stringify({ version: 1, rules: [rule] }));
  const log = SHAPES.journal([running(0), `5 I "Disk stalled" ${POD}`, deleted(10), removed(15), idle(900)]);
  expect(alarms(await analyzeText(log, { rules }))).toMatchObject([
    { status: 'ended', summary: expect.stringMatching(/^you cannot write to the disk of \S*web-0$/) },
  ]);
});

it('counts every exit of a three-day crash loop, in a sandbox that never dies', async () => {
  const crash = (n) => {
    const [at, id] = [n * 300 + 1, idOf('b', n)];
    return [
      pleg(at, 'Started', id),
      exited(at + 2, id, 1),
      pleg(at + 2.1, 'Died', id),
      every(60, at + 15, at + 255, (time) => [
        `${time} I "RemoveContainer" containerID="${id}"`,
        backOff(time + 0.1, '5m0s'),
      ]),
    ];
  };
  const report = await analyzeRows(
    kubeletStart(-5),
    added(0),
    pleg(0.5, 'Started', SANDBOX),
    every(1, 0, 863, crash),
  );
  expect(alarms(report)).toMatchObject([{ rule: 'crash-loop', count: 864, status: 'ongoing' }]);
});

it('takes a UID from a routine line late in a long log', async () => {
  const { pods, findings } = await analyzeBehindRoutine([
    added(0),
    `0.1 I "Predicate failed on Pod" ${NAME} err="Predicate NodeAffinity failed"`,
    deleted(9),
    `9 I "Pod is being synced for the first time" ${POD}`,
    removed(9),
  ]);
  expect(pods).toMatchObject([{ name: 'web-0', uid: UID }]);
  expect(findings).toMatchObject([{ rule: 'admission-rejected', pod: { uid: UID } }]);
});

it('tells apart outages that begin at the same time of day, and lists the effect of each once', async () => {
  const NO_CACHE = 'failed to sync configmap cache: timed out waiting for the condition';
  const outage = (day) => {
    const at = day * DAY;
    return inOrder([
      every(10, at, at + 120, (time) => registerFailed(time, REFUSED)),
      asPod(day + 1, [volumeFailed(at + 45, 'MountVolume.SetUp failed', '1m4s', NO_CACHE)], 'web-0'),
    ]);
  };
  const { findings } = await analyzeRows([0, 1, 2].map(outage));
  const dayOf = (finding) => finding?.first.slice(0, 10);
  const causeOf = ({ causedBy }) => findings.find(({ id }) => id === causedBy);
  expect(
    findings
      .filter(({ pod }) => pod)
      .map((finding) => [dayOf(finding), finding.pod.uid, dayOf(causeOf(finding))])
      .sort(),
  ).toEqual([
    ['2024-05-23', uidOf(1), '2024-05-23'],
    ['2024-05-24', uidOf(2), '2024-05-24'],
    ['2024-05-25', uidOf(3), '2024-05-25'],
  ]);
  expect(new Set(findings.map(({ id }) => id)).size).toBe(6);
});

it('keeps 30 pods as 30 through a long kubelet restart loop', async () => {
  const pods = every(1, 1, 30, (n) => n);
  const start = (n) => [
    kubeletStart(n * 20, 2000 + n),
    pods.map((pod) => asPod(pod, [added(n * 20 + 1)])),
    pods.map((pod) => asPod(pod, [pleg(n * 20 + 2, 'Started', idOf('a', pod))])),
  ];
  const report = await analyzeRows(every(1, 0, 100, start));
  expect(report.pods.map(({ name, uid }) => [name, uid])).toEqual(pods.map((n) => [`web-${n}`, uidOf(n)]));
  expect(report.nodes[0].runs).toHaveLength(101);
  expect(alarms(report)).toMatchObject([{ rule: 'kubelet-restart-loop', count: 100 }]);
});
