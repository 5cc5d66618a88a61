import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { columns } from '../../src/render/text/layout.js';
import { idle, kubeletStart, running, sample, startFailed, syncLoop } from '../support/log.js';
import { CRASH_LOOP, crashing, journal, manyPods, OUTAGE } from './logs.js';
import {
  DOWN,
  ENTER,
  ESCAPE,
  LEFT,
  open,
  PAGE_DOWN,
  reportIndexOf,
  RIGHT,
  TAB,
  workInScratch,
} from './open.js';

describe('findings', () => {
  it('reach the proving line in two keys', async () => {
    const tui = await open(sample('started-after-delete'));
    await tui.see(/^> .*started .* after its pod/m);
    const [, line] = /^ +(\d+) \| /m.exec(await tui.press(ENTER, '◂ chosen'));
    await tui.press(ENTER, new RegExp(`^> [X!] +${line} `, 'm'));
    await tui.press(ESCAPE, '◂ chosen');
  });

  it('fold symptoms beneath their cause', async () => {
    const tui = await open(OUTAGE);
    expect(await tui.see(/^> ▸ error.*runtime.*\+1 symptom/m)).not.toContain('└');
    await tui.press(RIGHT, /└ .*web-0/);
    await tui.press(DOWN, /^> +└/m);
    expect(await tui.press(LEFT, /^> ▸ error/m)).not.toContain('└');
  });

  it('fold and unfold with Space, which on a symptom folds its cause', async () => {
    const tui = await open(OUTAGE);
    await tui.press(' ', /^> ▾ error[^]*└/m);
    expect(await tui.press('j ', /^> ▸ error/m)).not.toContain('└');
  });

  it('unfold to show what a search finds', async () => {
    const tui = await open(OUTAGE);
    await tui.press(`/web-0${ENTER}`, /^> +└ .*web-0/m);
  });

  it('mark what is still failing', async () => {
    expect((await open(CRASH_LOOP)).frame()).toMatch(/\* still failing[^]*^> +error\* +web-0/m);
  });

  it('preview the line that names the cause', async () => {
    const pull = (at, error) =>
      startFailed(at, 'ErrImagePull', `failed to pull image "shop/web:1": ${error}`);
    const log = journal(running(0), pull(10, 'oops'), pull(40, 'manifest unknown'), pull(99, 'oops'));
    expect((await open(log)).frame()).toMatch(/^ +6 \| /m);
  });

  it('step from one to the next, and name their cause', async () => {
    const tui = await open(OUTAGE);
    await tui.press(ENTER, 'Finding 1 of 2');
    expect(await tui.press('e', 'Finding 2 of 2')).toContain('caused by runtime-unavailable');
    await tui.press('E', 'Finding 1 of 2');
  });

  it('fall back to the evidence where the log is not kept', async () => {
    const tui = await open(await reportIndexOf(CRASH_LOOP, { keepLines: false }));
    expect(await tui.press(ENTER + ENTER, 'The log is not kept')).toContain('CrashLoopBackOff');
  });

  it('stay readable when withdrawn', async () => {
    const tui = await open(CRASH_LOOP);
    await tui.press(ENTER, 'Finding 1 of 1');
    tui.update({ reportIndex: await reportIndexOf(journal(running(5))) });
    expect(await tui.see('Withdrawn finding')).toContain('crash-loop');
  });
});

describe('pods', () => {
  it('have lanes that read without colour', async () => {
    const tui = await open(CRASH_LOOP);
    expect(await tui.press(TAB, '4 pods')).toMatch(/X shop\/web-0 +failing +·?━+X×+X/);
    expect(tui.raw()).not.toMatch(/\x1b\[3\dm/);
    tui.update({ colour: true });
    expect(tui.raw()).toContain('\x1b[32m━');
  });

  it('are filtered, sorted, zoomed and panned', async () => {
    const tui = await open(CRASH_LOOP);
    expect(await tui.press(`${TAB}!`, '1 troubled pod')).not.toContain('job-0');
    await tui.press('!s', /worst first[^]*web-0[^]*job-0/);
    expect(await tui.press('+', 'zoomed to 1m4')).not.toContain('╷10:02:30');
    await tui.press('llll', '╷10:02:30');
    await tui.press('0', /crash +3m21s/);
  });

  it('show the duration that they are sorted by', async () => {
    await (await open(CRASH_LOOP)).press(`${TAB}sss`, /slowest start first[^]*web-0 +2s /);
  });

  it('are looked into only when they are in sight', async () => {
    const reportIndex = await reportIndexOf(journal(manyPods(500)));
    const touched = new Set();
    for (const pod of reportIndex.report.pods)
      for (const key of ['outcome', 'phases', 'durations', 'containers', 'timeline']) {
        const value = pod[key];
        Object.defineProperty(pod, key, { get: () => (touched.add(pod), value) });
      }
    const tui = await open(reportIndex);
    await tui.press(TAB, 'job-0');
    expect(await tui.press('G', /^> .*job-499/m)).toContain('node node-1');
    expect(touched.size).toBeLessThan(40);
  });

  it('are searched as the query is typed', async () => {
    const tui = await open(journal(manyPods(60)));
    await tui.press(`${TAB}/JOB-4`, /^> .*job-4 /m);
    await tui.press(`${ENTER}n`, /^> .*job-40 /m);
    await tui.press('NN', /^> .*job-49 /m);
    await tui.press('/qw', 'no match');
    await tui.press(ESCAPE, /^> .*job-49 [^]*q quit/m);
    await tui.press('g', /^> .*node-1/m);
    await tui.press(PAGE_DOWN, /^> .*job-11 /m);
  });

  it('keep the selection as the report grows', async () => {
    const tui = await open(journal(running(5)));
    await tui.press(`${TAB}j`, /^> .*web-0/m);
    tui.update({ reportIndex: await reportIndexOf(journal(manyPods(30), running(5))) });
    expect(await tui.see('31 pods')).toMatch(/^> .*web-0/m);
  });
});

describe('a timeline', () => {
  it("shows gaps and repeats, and the node's events on request", async () => {
    const tui = await open(journal(running(5), kubeletStart(30, 2001), crashing(60, 200), idle(201)));
    const story = await tui.press('t', 'Timeline');
    expect(story).toMatch(/^> 10:01:00.000 +\+53s X .*×10/m);
    expect(story).not.toContain('(node)');
    await tui.press('i', '(node) kubelet');
  });

  it("writes a ticket for the node's finding that it is at", async () => {
    workInScratch();
    await (await open(OUTAGE)).press('tw', 'Wrote ./klf-runtime-unavailable.md');
  });

  it('opens a step as fields, with nested JSON laid out', async () => {
    const tui = await open(journal(running(5)));
    await tui.press(`${TAB}j${ENTER}G${ENTER}`, /event +\{\n +"ID": "1111.*\n +"Type": "ContainerStarted",/);
  });
});

describe('every screen', () => {
  const wide = journal(
    syncLoop(0, 'ADD', 'api', 'shop/web-0'),
    `1 E "起動に失敗しました ${'界'.repeat(90)}" err="\\x1b[2J\\u001b]0;x\\u0007 ${'幅'.repeat(200)}"`,
    crashing(60, 200),
  );

  it.each([
    [80, 24],
    [100, 50],
    [40, 12],
    [8, 6],
  ])('fits %i×%i, with wide characters', async (width, rows) => {
    const tui = await open(wide, { columns: width, rows });
    for (const keys of [
      '',
      ENTER,
      'G',
      ENTER,
      'g',
      `${TAB}j`,
      ENTER,
      `${TAB}j`,
      ENTER,
      '?',
      `${TAB}v`,
      'L',
      'f',
      ':',
    ]) {
      await tui.press(keys, '');
      await new Promise(setImmediate);
      const lines = tui.frame().split('\n');
      expect(lines).toHaveLength(rows);
      expect(Math.max(...lines.map(columns))).toBeLessThanOrEqual(width);
      expect(tui.raw().replace(/\x1b\[\d+m|\n/g, '')).not.toMatch(/[\x00-\x1f]/);
    }
  });

  it('shows progress before there is a report', async () => {
    const tui = await open(CRASH_LOOP, {
      reportIndex: 'Waiting',
      status: 'reading 5 kB',
    });
    expect(await tui.see('Waiting')).toContain('reading 5 kB');
  });

  it('says where a ticket went, or why it did not', async () => {
    const tui = await open(CRASH_LOOP);
    workInScratch();
    await tui.press(`${TAB}ew`, 'Wrote ./klf-web-0.md');
    expect(readFileSync('klf-web-0.md', 'utf8')).toContain('crash-loop');
    rmSync(process.cwd(), { recursive: true });
    await tui.press('w', 'No ticket: cannot write ./klf-web-0.md');
  });
});
