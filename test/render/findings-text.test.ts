import { expect, it } from 'vitest';
import { renderFindings } from '../../src/render/text/findings.js';
import { Style } from '../../src/render/text/style.js';
import { renderTimelines } from '../../src/render/text/timeline.js';
import {
  analyzeRows,
  APP,
  every,
  idle,
  kubeletStart,
  pleg,
  running,
  runtimeDown,
  startFailed,
  syncFailed,
} from '../support/log.js';

const render = async (rows, all = false) =>
  renderFindings(await analyzeRows(rows), new Style(80, false), all);
const pod = (n) => `pod="shop/web-${n}" podUID="${String(n).padStart(8, '0')}-2222-4333-8444-555555555555"`;
const noSandbox = (at, n) =>
  syncFailed(
    at,
    `failed to "CreatePodSandbox" for "x" with CreatePodSandboxError: "dial unix /run/containerd/containerd.sock: connect: no such file or directory"`,
    pod(n),
  );
const noSecret = (at, n) => startFailed(at, 'CreateContainerConfigError', 'secret "db" not found', pod(n));
const HARMLESS = '5 E "RemoveStaleState: removing container" containerName="app"';

it('shows one fault on many pods as one group, and keeps a finding for each', async () => {
  const rows = every(1, 1, 40, (n) => noSecret(n, n));
  const text = (await render(rows)).join('\n');
  expect(text.match(/^warning\[/gm)).toHaveLength(1);
  expect(text).toContain('likewise pods shop/web-2, shop/web-3, shop/web-4 and 36 more');
  expect((await render(rows, true)).join('\n').match(/^warning\[/gm)).toHaveLength(40);
});

it('puts the cause in the first lines, with its symptoms beneath it', async () => {
  const lines = await render([
    noSecret(0, 9),
    every(1, 1, 5, (n) => [runtimeDown(n), noSandbox(n + 0.5, n)]),
  ]);
  expect(
    lines.filter((line) => /^ *\w+\[[a-z-]+\]:|led to/.test(line)).map((line) => line.replace(/\]:.*/, ']')),
  ).toEqual([
    'warning[runtime-unavailable]',
    '  It led to:',
    '  warning[sandbox-create-failed]',
    'warning[container-config-error]',
  ]);
});

it('never calls a node healthy while errors are unexplained', async () => {
  const lines = await render([
    kubeletStart(0),
    every(1, 1, 3, (n) => `${n} E "Widget exploded" err="widget ${n} is gone"`),
    idle(900),
  ]);
  expect(lines[0]).toMatch(/^No known failure on node-1; .*3 unexplained error lines\.$/);
  expect(lines).toContain('  3× "Widget exploded" err="widget 1 is gone" (line 3)');
});

it('names harmless lines, and gives the reason with --all', async () => {
  expect(await render([HARMLESS])).toEqual(
    expect.arrayContaining([
      'No problems found on node-1.',
      '1 harmless error line: stale state removed (1). --all says why.',
    ]),
  );
  expect((await render([HARMLESS], true)).join(' ')).toContain('Routine bookkeeping');
});

it('says what the log cannot show', async () => {
  const chatty = (at) => `${at} I "SyncLoop (housekeeping)"`;
  const { limits } = await analyzeRows(
    kubeletStart(0),
    idle(100),
    kubeletStart(110, 3000),
    chatty(120),
    chatty(900),
  );
  expect(limits).toMatchObject([
    {
      kind: 'verbosity',
      text: expect.stringMatching(/^Part of the log looks like --v=0/),
      blindRules: expect.arrayContaining(['probe-failed']),
    },
    { kind: 'restarts' },
    { kind: 'gap', text: expect.stringContaining('no lines for 13m from 10:02:00') },
  ]);
});

it('does not let one summary speak for another Secret', async () => {
  const other = startFailed(3, 'CreateContainerConfigError', 'secret "tls" not found', pod(3));
  const text = (await render([noSecret(1, 1), noSecret(2, 2), other])).join('\n');
  expect(text.match(/likewise .*/g)).toEqual(['likewise pod shop/web-2']);
});

it("dates the findings over a node's timeline, and tells a repeated one once", async () => {
  const outage = (from) => [
    every(1, from, from + 20, runtimeDown),
    pleg(from + 22, 'Started', APP),
    idle(from + 900),
  ];
  const report = await analyzeRows(running(0), outage(100), outage(3700));
  expect(report.findings.map(({ rule }) => rule)).toEqual(['runtime-unavailable', 'runtime-unavailable']);
  const text = renderTimelines(report.nodes, report, new Style(200, false)).join('\n');
  expect(text.match(/^\w+\[.*\n.*/gm)).toEqual([
    expect.stringContaining('10:01:40 to 11:02:00, 2 findings alike'),
  ]);
});
