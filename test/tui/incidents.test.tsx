import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { writeTicket } from '../../src/tui/ticket.js';
import { analyzeText, APP, exited, idle, kubeletStart, running, SHAPES } from '../support/log.js';
import { CRASH_LOOP, crashing, journal, OUTAGE } from './logs.js';
import { ENTER, indexOfSaved, open, reportIndexOf, RIGHT, TAB, workInScratch } from './open.js';

const TALL = { columns: 120, rows: 70 };
const rowsOf = (frame) => frame.split('\n').filter((row) => /^[> ] [▸▾ ] (error|warning|info)\*? /.test(row));

/** The TUI on a report that `change` has altered. */
async function openChanged(log, change, size = TALL) {
  const { report } = await reportIndexOf(log);
  change(report);
  return open(await indexOfSaved(report), size);
}

/** The same pod crashes on two nodes whose names differ in the middle. */
const TWO_NODES = ['ip-10-0-195-177', 'ip-10-0-187-218']
  .map((host) =>
    SHAPES.journal(
      [kubeletStart(0), running(5), crashing(60, 200), idle(201)].flat(),
      `${host}.ec2.internal`,
    ),
  )
  .join('');
const TWO_FAULTS = OUTAGE + CRASH_LOOP.replaceAll('node-1', 'node-2');

describe('the first screen', () => {
  it("has a row for each incident, in the report's order", async () => {
    const rules = async (change) =>
      rowsOf((await openChanged(TWO_FAULTS, change, { columns: 160, rows: 30 })).frame()).map(
        (row) => /runtime-unavailable|crash-loop/.exec(row)[0],
      );
    expect(await rules(() => {})).toEqual(['runtime-unavailable', 'crash-loop']);
    expect(await rules(({ incidents }) => incidents.reverse())).toEqual([
      'crash-loop',
      'runtime-unavailable',
    ]);
  });

  it('gives no verdict until the input is read', async () => {
    const tui = await open(journal(kubeletStart(0), running(5)), { isLoading: true });
    expect(await tui.see('Still reading')).not.toContain('No problems found');
    tui.update({ isLoading: false });
    await tui.see('No problems found');
    tui.update({ status: 'following' });
    expect(await tui.see('following')).toContain('No problems found');
  });

  it('does not say what the log lacks until it is read', async () => {
    const tui = await open(CRASH_LOOP, { isLoading: true });
    expect(await tui.see('Still reading')).not.toMatch(/^ +limit /m);
    tui.update({ isLoading: false });
    await tui.see(/^ +limit /m);
  });

  it('does not say that the input has no times until it is read', async () => {
    const report = await analyzeText(CRASH_LOOP);
    const untimed = { ...report, time: { ...report.time, start: null, end: null } };
    const tui = await open(await indexOfSaved(untimed), { isLoading: true });
    expect(await tui.see('Still reading')).not.toContain('no times');
    tui.update({ isLoading: false });
    await tui.see('no times in the input');
  });

  it('says what is accepted', async () => {
    expect((await open(CRASH_LOOP)).frame()).not.toContain('accepted');
    const tui = await openChanged(CRASH_LOOP, ({ incidents, findings }) => {
      incidents[0].accepted = findings[0].accepted = true;
    });
    await tui.see(/^> .*web-0.* accepted *$/m);
    expect(await tui.press(ENTER, 'Finding 1')).toContain('accepted error[crash-loop]');
  });

  it("finds a container's last output, as the pods do", async () => {
    const tui = await openChanged(TWO_FAULTS, ({ findings }) => {
      const crash = findings.find(({ rule }) => rule === 'crash-loop');
      crash.containerOutput = { source: '0.log', lines: ['panic: no cart'] };
    });
    expect(await tui.press(`/no cart${ENTER}`, /^> .*web-0/m)).toContain('last output: panic: no cart');
    await tui.press(`${TAB}n`, /^> X node-2 +shop\/web-0/m);
  });
});

describe("a finding's screen", () => {
  it("shows its fingerprint, and a root its incident's story", async () => {
    const reportIndex = await reportIndexOf(OUTAGE);
    const frame = await (await open(reportIndex, TALL)).press(ENTER, 'the incident');
    expect(frame).toContain(`fingerprint ${reportIndex.report.findings[0].fingerprint}`);
    expect(frame).toMatch(/pod shop\/web-0 cannot start[^]*10:01:51 +shop\/web-0: [^]*the evidence/);
    expect(frame.match(/fingerprint/g)).toHaveLength(1);
  });

  it.each([
    ['ongoing', false],
    ['recovered', true],
  ])('advises a fix for cause and symptom only until it is over: %s', async (status, isOver) => {
    const tui = await openChanged(OUTAGE, ({ incidents, findings }) => {
      incidents[0].status = status;
      for (const each of [...incidents, ...findings]) each.advice = 'Restart it.';
    });
    for (const [key, name] of [
      [ENTER, 'Finding 1'],
      ['e', 'Finding 2'],
    ]) {
      const frame = await tui.press(key, name);
      expect([frame.includes('nothing needs fixing'), frame.includes('Restart it.')]).toEqual([
        isOver,
        !isOver,
      ]);
    }
  });
});

describe('with several nodes', () => {
  it('every row says which, by the part that differs', async () => {
    const tui = await open(TWO_NODES, TALL);
    await tui.press(RIGHT, /195-177 web-0: /);
    await tui.see(/187-218 web-0: /);
    await tui.press('v', /195-177 shop\/web-0: /);
    await tui.press('Lg', / 1 195-177 [^]* 18 187-218 /);
    await tui.press(TAB, /187-218 shop\/web-0 /);
  });

  it("the log's rows keep real names from showing under --anonymize", async () => {
    const tui = await open(await reportIndexOf(TWO_NODES, { anonymize: true }), TALL);
    expect(await tui.press('Lg', / 1 node-\d /)).not.toMatch(/195-177|187-218/);
  });
});

describe('a lane', () => {
  it.each([
    [1, true],
    [0, false],
  ])('shows an exit with code %i as a crash: %s', async (code, isCrash) => {
    const tui = await open(journal(kubeletStart(0), running(5), exited(100, APP, code), idle(200)));
    expect(/web-0 .*↯/.test(await tui.press(TAB, '1 pod'))).toBe(isCrash);
  });

  it('shows a crash with no exit code, once the container is restarted', async () => {
    const tui = await openChanged(
      journal(kubeletStart(0), running(5), idle(200)),
      ({ pods: [pod], time }) => {
        const run = { container: 'app', exitCode: null, endedBy: 'unknown' };
        pod.runs = [
          { ...run, end: pod.firstSeen },
          { ...run, end: time.end },
        ];
      },
    );
    expect(await tui.press(TAB, '1 pod')).toMatch(/web-0 [^↯\n]*↯━[^↯\n]*$/m);
  });
});

it('writes the ticket of the selected incident, and of no other with its rule', async () => {
  const report = await analyzeText(
    OUTAGE + OUTAGE.replaceAll('node-1', 'node-2').replaceAll(' 10:0', ' 14:0'),
  );
  const reportIndex = await indexOfSaved(report);
  expect(reportIndex.incidents).toHaveLength(2);
  workInScratch();
  for (const { findings, root } of reportIndex.incidents) {
    const ticket = readFileSync(writeTicket({ findings }, reportIndex).replace('Wrote ', ''), 'utf8');
    const [own, other] = root.node === 'node-1' ? ['10:01:50', '14:01:50'] : ['14:01:50', '10:01:50'];
    expect(ticket).toContain(own);
    expect(ticket).not.toContain(other);
  }
});
