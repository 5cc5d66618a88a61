import { describe, expect, it } from 'vitest';
import { textOf } from '../../src/tui/line.js';
import { messageOf } from '../../src/tui/log/message.js';
import { press, work } from '../../src/tui/navigation.js';
import { ReportIndex } from '../../src/tui/report-index.js';
import { initialState } from '../../src/tui/state.js';
import { viewportOf } from '../../src/tui/viewport.js';
import { every, idle, kubeletStart, running, SHAPES } from '../support/log.js';
import { CRASH_LOOP, crashing, journal, manyPods, OUTAGE } from './logs.js';
import { ENTER, ESCAPE, open, reportIndexOf, TAB } from './open.js';

const ticks = (from, to) => every(1, from, to, (at) => `${at} I "Tick" number=${at}`);
/** Several pages on disk, with the trouble in the middle. */
const LONG = journal(
  kubeletStart(0),
  manyPods(3, 1),
  running(5),
  ticks(10, 2499),
  crashing(2500, 2640),
  ticks(2641, 4999),
  '5000 I "Fetched" url="https://alice:hunter2@db.acme-corp.com/x" pod="shop/web-0"',
);
const selected = (text) => new RegExp(`^> .*${text}`, 'm');
const rowsOf = (frame) => frame.split('\n').filter((row) => /^[> ] [X!i ] +\d+ \d\d:/.test(row));

describe('the log', () => {
  it('goes to both ends, and searches round them', async () => {
    const tui = await open(LONG);
    await tui.press('Lg', /^> +1 .*Kubelet version/m);
    await tui.press('G', /line 4,869, 100%/);
    await tui.press(`/NUMBER=123${ENTER}`, selected('number=123 '));
    await tui.press('n', selected('number=1230 '));
    await tui.press('N', selected('number=123 '));
    await tui.press('N', selected('number=1239 '));
    await tui.press(`/nowhere${ENTER}`, 'No match for "nowhere"');
  });

  it('scrolls over every line once, holding only some', async () => {
    const context = { reportIndex: await reportIndexOf(LONG), columns: 80, rows: 40 };
    let state = press(press(initialState(), 'L', context), 'g', context);
    const seen = new Set();
    for (let page = 0; page < 180; page++) {
      for (let next = state; next; next = work(state, context)) state = next;
      const { view, top, height } = viewportOf(state, context);
      expect(view.rows.length).toBeLessThanOrEqual(400);
      for (const row of view.rows.slice(top, top + height)) seen.add(Number(/\d+/.exec(textOf(row.draw()))));
      state = press(state, 'pageDown', context);
    }
    expect([...seen]).toEqual(
      LONG.trimEnd()
        .split('\n')
        .map((_, at) => at + 1),
    );
  });

  it('comes to rest when the selected line is no longer kept', async () => {
    const context = { reportIndex: await reportIndexOf(LONG), columns: 80, rows: 24 };
    const inLog = press(initialState(), 'L', context);
    let state = { ...inLog, cursor: { key: '9999999', index: 201, offset: 3 } };
    for (let turn = 0; turn < 5; turn++) state = work(state, context) ?? state;
    expect(work(state, context)).toBeUndefined();
  });

  it('stops a search with Esc, and stays open', async () => {
    const context = { reportIndex: await reportIndexOf(LONG), columns: 80, rows: 24 };
    const inLog = press(initialState(), 'L', context);
    const task = viewportOf(inLog, context).view.find('nowhere', 1);
    expect(task.next().done).toBe(false);
    expect(press({ ...inLog, task }, 'escape', context)).toEqual({
      ...inLog,
      notice: 'Stopped.',
    });
  });

  it('finds what is shown, and not what is hidden', async () => {
    const tui = await open(LONG, { columns: 140 });
    await tui.press(`L/hunter2${ENTER}`, 'No match');
    await tui.press(`/alice:«redacted pass${ENTER}`, selected('Fetched'));
  });

  it.each(['ns-2/pod-4" ', 'host-1.example/x'])(
    'finds the stand-in %s, and no real name',
    async (standIn) => {
      const tui = await open(await reportIndexOf(LONG, { anonymize: true }), { columns: 160 });
      await tui.press(`Lg/acme-corp${ENTER}`, 'No match');
      expect(await tui.press(`/${standIn}${ENTER}`, selected(standIn))).not.toMatch(/shop|web-0|acme/);
    },
  );

  it('goes to a time, counted from the selected line', async () => {
    const tui = await open(LONG);
    await tui.press(`L:11:10${ENTER}`, selected('11:10:00.000 .*number=4200'));
    await tui.press(`:1h${ENTER}`, selected('number=600 '));
    await tui.press(`:quux${ENTER}`, /^ "quux" is not a time/m);
    await tui.press(`:23:00${ENTER}`, selected('Fetched'));
  });

  it('narrows to errors, and folds them', async () => {
    const tui = await open(LONG);
    const errors = rowsOf(await tui.press('Lg!', /Only errors *\n/));
    expect(errors.map((row) => row.includes('Error syncing pod'))).toEqual(Array(10).fill(true));
    expect(rowsOf(await tui.press('f', /repeats folded *\n/))).toEqual([expect.stringMatching(/^> ! .*×10/)]);
    await tui.press('f!', /The whole log *\n[^]*^> ! 2500 /m);
  });

  it.each([false, true])(
    "narrows to a line's pod, or the selected one (anonymized: %s)",
    async (anonymize) => {
      const tui = await open(await reportIndexOf(LONG, { anonymize }), { rows: 40 });
      expect(rowsOf(await tui.press('LGp', /Only pod (shop\/web-0|ns-2\/pod-4) *\n/))).toHaveLength(15);
      expect(rowsOf(await tui.press(`${TAB}jL`, /Only pod (batch\/job-0|ns-1\/pod-1) *\n/))).toHaveLength(1);
    },
  );

  it.each([false, true])("narrows a saved report's quoted lines too (anonymized: %s)", async (anonymize) => {
    const tui = await open(await reportIndexOf(OUTAGE, { keepLines: false, anonymize }), { columns: 160 });
    const all = rowsOf(await tui.press('L', 'The quoted lines'));
    const own = rowsOf(await tui.press(`${TAB}jL`, 'Only pod'));
    expect(own).toEqual(
      all
        .filter((row) => row.includes('Error syncing pod'))
        .map(() => expect.stringContaining('Error syncing pod')),
    );
    expect(own.length).toBeGreaterThan(0);
    expect(own.join().includes('web-0')).toBe(!anonymize);
  });

  it('has the quoted lines that were dropped, before those that are kept', async () => {
    const { selection, log } = await reportIndexOf(LONG);
    const tui = await open(
      new ReportIndex(selection, { ...log.kept, pages: log.kept.pages.slice(-1), isCut: true }),
    );
    await tui.press('L', /The log is not kept[^]*^> ! 2500 [^]*^ +4001 /m);
    expect(await tui.press('G', /line 4,869, 100%/)).not.toContain('not kept');
    await tui.press('g', /^> ! 2500 /m);
  });

  it('reaches a cited line from anywhere', async () => {
    await (await open(LONG)).press('Lge', /^> ! 2500 /m);
  });

  it('holds every file, and moves between them at one time', async () => {
    const other = SHAPES.journal(ticks(0, 300), 'node-2');
    const tui = await open(await reportIndexOf({ 'a.log': CRASH_LOOP, 'b.log': other }));
    await tui.press('L', /a\.log line 10,/);
    await tui.press('s', /^> .*number=60 [^]*b\.log line 61,/m);
    await tui.press(`/Kubelet version${ENTER}`, /a\.log line 1,/);
  });

  it('stays with the newest line after G, until it is moved', async () => {
    const upTo = (last) => reportIndexOf(journal(running(5), ticks(10, last)));
    const tui = await open(await upTo(20));
    await tui.press('LG', selected('number=20 '));
    tui.update({ reportIndex: await upTo(1500) });
    await tui.see(selected('number=1500 '));
    await tui.press('k', selected('number=1499 '));
    tui.update({ reportIndex: await upTo(4000) });
    expect(await tui.see('number=1501')).toMatch(selected('number=1499 '));
  });
});

describe('the events', () => {
  it('open at a finding, among those of every pod, and lead to their lines', async () => {
    const log = OUTAGE + journal(manyPods(1, 220), idle(221));
    const tui = await open(log, { columns: 120 });
    const frame = await tui.press('v', /10:00:50 to 10:02:50/);
    expect(frame).toMatch(/shop\/web-0: [^]*^> 10:01:50.*node: the runtime/m);
    expect(frame).not.toContain('job-0');
    await tui.press(ENTER, 'in the log');
    await tui.press(ESCAPE, '› Events');
    await tui.press('l', /10:01:50 to 10:03:50[^]*batch\/job-0: /);
  });
});

describe('a row', () => {
  it.each([
    'Dec 25 00:17:56.216233 worker-1',
    'Dec  5 00:17:56',
    'Fri 2026-12-25 00:17:56 UTC worker-1',
    '2026-12-25T00:17:56+0000 worker-1',
    '[    1.216233] worker-1',
  ])('keeps its speaker after %s', (prefix) => {
    for (const said of ['kernel: Command line: root=/dev/vda', 'systemd[1]: a.service: Succeeded.'])
      expect(messageOf(`${prefix} ${said}`)).toBe(said);
    const klog = 'I1225 00:17:56.216233       7 a.go:1] "Hi"';
    expect(messageOf(`${prefix} kube-proxy[7]: ${klog}`)).toBe('kube-proxy[7]: I "Hi"');
    for (const unit of ['kubelet', 'kubenswrapper'])
      expect(messageOf(`${prefix} ${unit}[7]: ${klog}`)).toBe('I "Hi"');
  });

  it('names its source where there are several', async () => {
    const tui = await open(
      await reportIndexOf({
        'logs/node-a/kubelet.log': journal(ticks(1, 2)),
        'logs/node-b/kubelet.log': journal(ticks(3, 4)),
      }),
    );
    expect(await tui.press('Lg', /node-a\S+ 2 .*number=2/)).toMatch(/node-b\S+ 1 .*number=3/);
  });
});
