import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { klf } from '../support/cli.js';
import {
  analyzeText,
  APP,
  every,
  exited,
  idle,
  killing,
  pleg,
  volumeFailed,
  q,
  running,
  runtimeDown,
  sample,
  SHAPES,
  startFailed,
  UID,
} from '../support/log.js';

const essence = async (log, options = {}) =>
  (await analyzeText(log, options)).findings.map(
    ({ rule, severity, status, summary, count, first, last, pod }) => ({
      rule,
      severity,
      status,
      summary,
      count,
      first,
      last,
      pod,
    }),
  );
const excerptOf = (log, ...args) => klf(['-o', 'log', ...args], log).stdout;

it.each(readdirSync('samples').filter((name) => /^(?!healthy).*\.log$/.test(name)))(
  'gives the findings of %s again',
  async (name) => {
    const log = sample(name.slice(0, -4));
    expect(await essence(excerptOf(log))).toEqual(await essence(log));
  },
);

const ROWS = [
  running(0),
  every(1, 3, 9, idle),
  `10 @kernel oom-kill:constraint=CONSTRAINT_MEMCG,task_memcg=/kubepods/pod${UID}/${APP},task=app,pid=1`,
  startFailed(12, 'CreateContainerConfigError', 'secret "db" not found'),
  every(1, 20, 25, runtimeDown),
  every(60, 60, 900, idle),
];

it.each(Object.entries(SHAPES))(
  'carries the year, zone and end of a log in %s form',
  async (_shape, write) => {
    const excerpt = excerptOf(write(ROWS), '--year', '2024', '--tz', 'UTC');
    expect(await essence(excerpt)).toEqual(await essence(write(ROWS), { year: 2024, tz: 'UTC' }));
    expect(excerpt).toContain('-- End: 2024-05-23T10:15:00.000001Z --\n');
    expect(excerpt).toContain('-- 14 entries left out --\n');
  },
);

it('leaves out what does not concern the chosen pod', () => {
  // The first of them stays, since it shows which runtime the node has.
  expect(excerptOf(SHAPES.journal(ROWS), '--pod', 'web-0').match(/Unable to retrieve pods/g)).toHaveLength(1);
});

it('keeps Event rows that had no time', async () => {
  const table = `Name: web-0\nNamespace: shop\nEvents:\n  Type Reason Age From Message\n  Warning  Failed  3s (x48 over 9m)  kubelet  Error: secret ${q('db')} not found\n`;
  expect(await essence(excerptOf(table))).toMatchObject([{ rule: 'container-config-error', count: 48 }]);
});

it('keeps a JSON line whole when it redacts a command', async () => {
  const timeOut = (at) =>
    `${q({ ts: 1716458400000 + at * 1000, caller: 'a/log.go:32', msg: 'ExecSync cmd from runtime service failed', err: 'command timed out', cmd: ['check', '--key', 'hunter2'] })}\n`;
  const log = every(60, 0, 7200, timeOut).join('');
  expect(excerptOf(log)).toContain('"cmd":["check","«redacted command argument»"]}');
  expect(await essence(excerptOf(log))).toEqual(await essence(log));
});

it('does not count its own header and gaps as skipped', async () => {
  expect((await analyzeText(excerptOf(sample('started-after-delete')))).input.skipped).toBe(0);
});

const DAYS = 2 * 86_400;
/** Real loops do not keep time. */
const turns = (step, until, rows) =>
  every(step, 100, until, (at) =>
    rows(at + ((at * 7) % 11) / 4, (at * 2654435761).toString(16).padEnd(64, 'e')),
  );
const backOff = (at) =>
  startFailed(at, 'CrashLoopBackOff', `back-off 5m0s restarting failed container=app pod=web-0_shop(${UID})`);
const oomKill = (at, id) =>
  `${at} @kernel oom-kill:constraint=CONSTRAINT_MEMCG,task_memcg=/kubepods/pod${UID}/${id},task=app,pid=${Math.round(at) + 1000}`;
const probeFailed = (at) =>
  `${at} I "Probe failed" probeType="Liveness" pod="shop/web-0" podUID="${UID}" containerName="app" probeResult="failure" output="HTTP probe failed with statuscode: 500"`;

const LOOPS = {
  'a crash loop': turns(300, DAYS, (at, id) => [
    pleg(at, 'Started', id),
    exited(at + 2, id, 1),
    pleg(at + 2.1, 'Died', id),
    every(60, at + 3, at + 290, backOff),
  ]),
  'a crash loop whose exit code changes': turns(300, DAYS, (at, id) => [
    pleg(at, 'Started', id),
    exited(at + 2, id, (at > 60_000 && at < 75_000) || Math.floor(at / 300) % 97 === 0 ? 2 : 1),
    pleg(at + 2.1, 'Died', id),
    backOff(at + 3),
  ]),
  'OOM kills': turns(300, DAYS, (at, id) => [
    pleg(at, 'Started', id),
    oomKill(at + 1, id),
    exited(at + 2, id, 137),
    pleg(at + 2.1, 'Died', id),
    backOff(at + 3),
  ]),
  'liveness kills': turns(300, DAYS, (at, id) => [
    pleg(at, 'Started', id),
    every(10, at + 10, at + 30, probeFailed),
    killing(at + 31, id),
    exited(at + 32, id, 143),
    pleg(at + 32.1, 'Died', id),
    backOff(at + 33),
  ]),
  'a failing unmount': turns(122, DAYS, (at) =>
    volumeFailed(at, 'UnmountVolume.TearDown failed', '2m2s', 'device is busy'),
  ),
  'three outages': every(20_000, 100, 50_000, (from) => every(1, from, from + 400, runtimeDown)),
  'a kubelet that cannot start': turns(10, 9000, (at) => [
    `${at} @systemd Started kubelet: The Kubernetes Node Agent.`,
    `${at + 0.1} I#${Math.round(at) + 3000} "Kubelet version" kubeletVersion="v1.30.1"`,
    `${at + 0.2} E "command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap"`,
    `${at + 0.3} @systemd kubelet.service: Main process exited, code=exited, status=1/FAILURE`,
  ]),
};

it.each(Object.entries(LOOPS))(
  'keeps only the ends of %s, and gives its findings again',
  async (_name, rows) => {
    const log = SHAPES.journal([running(0), rows]);
    const excerpt = excerptOf(log, '--year', '2024', '--tz', '+08:00');
    const findings = await essence(log, { year: 2024, tz: '+08:00' });
    expect(findings).not.toEqual([]);
    expect(await essence(excerpt)).toEqual(findings);
    expect(excerpt.length).toBeLessThan(40_000);
    expect(await essence(excerptOf(excerpt))).toEqual(findings);
  },
);

it('ignores a mark that stands for more repeats than any can', async () => {
  const log = SHAPES.journal([running(0), LOOPS['a failing unmount']]);
  const damaged = excerptOf(log).replace(/repeats [\d,]+/, 'repeats 999,999,999,999');
  expect(await essence(damaged)).toMatchObject([{ rule: 'teardown-backoff', count: 12 }]);
});

it.each([[[]], [['--utc']]])(
  "keeps the node's zone where the prefixes are in another, with %j",
  async (args) => {
    const log = SHAPES.journal([running(0), every(20, 10, 200, backOff)]).replaceAll(
      'May 23 10:',
      'May 23 02:',
    );
    const findings = await essence(excerptOf(log, '--year', '2024', '--tz', '+08:00', ...args));
    expect(findings).toMatchObject([{ first: '2024-05-23T10:00:10.000001+08:00' }]);
  },
);

it('opens an excerpt that release 0.1 wrote', async () => {
  expect(await essence(readFileSync('test/fixtures/excerpt-v1.log', 'utf8'))).toEqual(
    await essence(sample('teardown-backoff')),
  );
});

it.each([
  ['new', (turn) => 3000 + turn * 17],
  ['used again', (turn) => 3000 + ((turn * 17) % 20_400)],
])('keeps the number of 3,000 kubelet starts, with process ids that are %s', async (_, pidOf) => {
  const start = (turn, at = 100 + turn * 10 + ((turn * 7) % 11) / 20) => [
    `${at + 0.1} I#${pidOf(turn)} "Kubelet version" kubeletVersion="v1.30.1"`,
    `${at + 0.2} E "command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap"`,
    `${at + 0.3} @systemd kubelet.service: Main process exited, code=exited, status=1/FAILURE`,
  ];
  const excerpt = excerptOf(SHAPES.journal(every(1, 1, 3000, (turn) => start(turn))));
  expect(excerpt.length).toBeLessThan(40_000);
  expect((await analyzeText(excerpt)).nodes[0].runs).toHaveLength(3000);
});
