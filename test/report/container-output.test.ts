import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/index.js';
import { chunked, zip } from '../input/archives.js';
import { klf, klfJson, scratch } from '../support/cli.js';
import * as log from '../support/log.js';
import { backOff, oomKill, probeFailed, probeKill } from '../support/pod-log.js';
import { ENTER, indexOfSaved, open } from '../tui/open.js';

const { APP, APP2, OTHER_UID, UID } = log;
const START = Date.UTC(2024, 4, 23, 10);
const said = (at, text) => `${new Date(START + at * 1000).toISOString()} stderr F ${text}\n`;
const journal = (rows) =>
  log
    .entries(rows)
    .map(({ time, unit, level, message }) => {
      const header = unit
        ? `${unit}:`
        : `kubelet[2000]: ${level}0523 ${time.slice(11, 23)}000 2000 kubelet.go:1]`;
      return `${time.slice(0, -1)}000+00:00 worker-1 ${header} ${message}\n`;
    })
    .join('');

const LOOP = [log.running(0), log.exited(20, APP, 1), backOff(21, '10s'), backOff(50, '20s')];
const CRASH = said(19, 'panic: no cart');
const PODS = `pods/shop_web-0_${UID}/app`;
const GATHERED = 'namespaces/shop/pods/web-0/app/app/logs';
const TALOS = 'worker-1/kubernetes-logs/shop';

function folderOf(files, rows = LOOP) {
  const folder = scratch();
  for (const [path, text] of Object.entries({ 'worker-1/kubelet.log': journal(rows), ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** The finding, which must quote the same from a folder and from an archive. */
async function findingIn(files, rows = LOOP, rule = 'crash-loop') {
  const archive = zip({ ...files, 'worker-1/kubelet.log': journal(rows) });
  const reports = [await analyze(folderOf(files, rows)), await analyze(chunked(archive))];
  const [onDisk, packed] = reports.map(({ findings }) => findings.find((each) => each.rule === rule));
  expect(packed.containerOutput?.lines).toEqual(onDisk.containerOutput?.lines);
  return onDisk;
}

const section = (name, text) =>
  `==== START logs for container ${name} of pod shop/web-0 ====\n${text}\n==== END logs for container ${name} of pod shop/web-0 ====\n`;

test.each([
  [`${GATHERED}/previous.log`, CRASH, { [`${GATHERED}/current.log`]: said(70, 'starting') }],
  [
    `worker-1/${PODS}/10.log`,
    CRASH,
    { [`${PODS}/9.log`]: said(5, 'old'), [`${PODS}/11.log`]: said(70, 'up') },
  ],
  [
    `worker-1/containers/web-0_shop_app-${APP}.log`,
    CRASH,
    { [`web-0_shop_app-${APP2}.log`]: said(70, 'up') },
  ],
  [`containers/${APP}/${APP}-json.log`, '{"log":"panic: no cart\\n","time":"2024-05-23T10:00:19Z"}\n', {}],
  [`${TALOS}/app-exited.log`, CRASH, { [`${TALOS}/app.log`]: said(70, 'up') }],
  ['dump/shop/web-0/logs.txt', section('app', 'panic: no cart') + section('proxy', 'up'), {}],
  [`${PODS}/0.log`, said(1, 'a busy day').repeat(40_000) + CRASH, {}],
])('quotes the run that crashed from %s', async (path, text, others) => {
  const { containerOutput, commands } = await findingIn({ ...others, [path]: text });
  expect(containerOutput).toEqual({ source: expect.stringContaining(path), lines: ['panic: no cart'] });
  expect(commands).toEqual([]);
});

const RECOVERED = [LOOP, log.pleg(70, 'Started', APP2), log.idle(900)];
test.each([
  ['an earlier pod of that name', `pods/shop_web-0_${OTHER_UID}/app/0.log`, CRASH, LOOP],
  ['another namespace', 'namespaces/bank/pods/web-0/app/app/logs/previous.log', CRASH, LOOP],
  ['another container', `pods/shop_web-0_${UID}/proxy/0.log`, CRASH, LOOP],
  ['another node', `worker-2/containers/web-0_shop_app-${APP2}.log`, CRASH, LOOP],
  ['another Talos node', 'worker-2/kubernetes-logs/shop/app-exited.log', CRASH, LOOP],
  [
    'either of two pods',
    `${TALOS}/app-exited.log`,
    CRASH,
    [LOOP, log.syncLoop(51, 'ADD', 'api', 'shop/app-1')],
  ],
  ['the successor of a removed pod', `${GATHERED}/previous.log`, CRASH, [LOOP, log.removed(60)]],
  ['a run long before', `${GATHERED}/previous.log`, said(-3600, 'panic: old'), LOOP],
  ['a run after the recovery', `${GATHERED}/previous.log`, said(3600, 'panic: new'), RECOVERED],
  ['the run that recovered', `${GATHERED}/current.log`, said(71, 'up'), RECOVERED],
])('does not quote %s', async (_, path, text, rows) => {
  const { containerOutput, commands } = await findingIn({ [path]: text }, rows);
  expect(containerOutput).toBeNull();
  expect(commands).toEqual(['kubectl logs web-0 -n shop -c app --previous']);
});

test.each([
  ['oom-killed', [log.event(2, 'Started', 'Started container app'), log.killing(19, APP), oomKill(20)]],
  ['probe-failed', [probeFailed(10, 'Liveness', 'timeout'), probeKill(20)]],
])('quotes a container that was killed: %s', async (rule, rows) => {
  const files = { [`${PODS}/0.log`]: said(19, 'loading'), [`${PODS}/1.log`]: said(25, 'up') };
  const { containerOutput } = await findingIn(files, [log.running(0), rows], rule);
  expect(containerOutput.lines).toEqual(['loading']);
});

test('follows a link only to a container log', async () => {
  const folder = folderOf({ 'notes.md': 'private\n' });
  symlinkSync('notes.md', join(folder, `web-0_shop_app-${APP}.log`));
  expect((await analyze(folder)).findings[0].containerOutput).toBeNull();
});

test('container logs may be given beside a log, but not alone', async () => {
  const folder = folderOf({ [`${PODS}/0.log`]: CRASH });
  const { input, findings } = await analyze([join(folder, 'worker-1/kubelet.log'), join(folder, 'pods')]);
  expect([input.warnings, findings[0].containerOutput.lines]).toEqual([[], ['panic: no cart']]);
  await expect(analyze(join(folder, 'pods'))).rejects.toThrow('no kubelet, runtime or system log found');
});

describe('output', () => {
  const bundle = () =>
    folderOf({
      [`${PODS}/0.log`]: said(19, 'panic: \x1b[31m<b>no cart at db.acme.io:5432 password=hunter2'),
    });

  test.each(['text', 'markdown', 'jira', 'html', 'junit'])(
    '%s shows the lines and the file, made safe',
    (format) => {
      const { stdout } = klf([bundle(), '-o', format], '', { COLUMNS: '200' });
      expect(stdout).toContain('no cart at');
      expect(stdout).toContain('app/0.log');
      for (const unsafe of ['hunter2', '\x1b[31m', ...(['html', 'junit'].includes(format) ? ['<b>no'] : [])])
        expect(stdout).not.toContain(unsafe);
    },
  );

  test('the TUI shows them', async () => {
    const tui = await open(await indexOfSaved(await analyze(bundle())), { rows: 80 });
    expect(await tui.press(ENTER, 'why:')).toContain('no cart at');
  });

  test('--anonymize replaces names in the lines and the path', () => {
    const { source, lines } = klfJson([bundle(), '--anonymize']).findings[0].containerOutput;
    expect(source).toContain(`pods/ns-1_pod-1_${UID}/app/0.log`);
    expect(lines).toEqual(['panic: <b>no cart at host-1.example:5432 password=«redacted password»']);
  });

  test('they survive saving and merging, and an older report has none', async () => {
    const report = await analyze(bundle());
    const [{ containerOutput, ...older }] = report.findings;
    const saved = [report, { ...report, findings: [older] }].map((each) => JSON.stringify(each));
    const { findings } = await analyze(chunked(Buffer.from(saved.join('\n'))));
    expect(findings.map((each) => each.containerOutput)).toEqual([containerOutput, null]);
  });
});
