import { gzipSync } from 'node:zlib';
// What klf says of the parts of its input that it could not use, and of time that does not run straight.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { footnotes } from '../../src/render/text/leftovers.js';
import { Style } from '../../src/render/text/style.js';
import { klf, klfJson, scratch } from '../support/cli.js';
import { analyzeText } from '../support/log.js';
import { parse } from '../support/parse.js';

const clock = (second) => new Date(36e6 + second * 1000).toISOString().slice(11, 19);
const klog = (time, date = '0523') => `I${date} ${time}.000100    2210 kubelet.go:1] "Tick" at="${time}"`;
const log = (...seconds) =>
  seconds.map((second) => `May 23 ${clock(second)} n1 kubelet[2210]: ${klog(clock(second))}`).join('\n');
const limitOf = async (kind, text) => (await analyzeText(text)).limits.find((limit) => limit.kind === kind);
const LISTING = '<!doctype html>\n<pre>\n<a href="pods/">pods/</a>\n<a href="syslog">syslog</a>\n</pre>\n';

describe('skipped lines', () => {
  it('gives no advice about wrapping for prose', async () => {
    expect(await limitOf('skipped-lines', `${log(1)}\n${'We saw it again.\n'.repeat(30)}`)).toMatchObject({
      advice: null,
    });
  });

  it('gives it for pieces of log lines', async () => {
    const { advice } = await limitOf(
      'skipped-lines',
      `${log(1)}\n3f2a9c0d11e4b7 of\n3f2a9c0d11e4b8 it\n`.repeat(30),
    );
    expect(advice).toContain('without wrapping');
  });
});

describe('a lone log', () => {
  const quiet = `${log(1, 2, 3)}\n`;
  const packed = gzipSync(log(...Array.from({ length: 2000 }, (_, second) => second)));

  it.each([
    ['a packed file joined to it', Buffer.concat([Buffer.from(quiet), packed]), 'is binary data'],
    ['mostly other text', quiet + 'id;value\n'.repeat(1000), 'most of standard input was not understood'],
  ])('is read only in part if it has %s', (_, input, reason) => {
    const { status, stdout } = klf(['--fail-on', 'error', '-o', 'json'], input);
    expect(status).toBe(2);
    expect(JSON.parse(stdout).input.account).toMatchObject([
      { read: 'part', reason: expect.stringContaining(reason) },
    ]);
  });

  it.each([
    ["a ticket's prose", 'We saw it again.\n'.repeat(200)],
    ['hex dumps', `00000010  ${'74 '.repeat(16)} |${'t'.repeat(16)}|\n`.repeat(2000)],
    ['blank lines', '\r\n'.repeat(5000)],
  ])('is read whole among %s', async (_, rest) => {
    expect((await analyzeText(quiet + rest)).input.account).toMatchObject([{ read: 'whole' }]);
  });
});

it('names the setting when the log query is off', () => {
  const { status, stderr } = klf([], LISTING);
  expect([status, stderr]).toEqual([2, expect.stringContaining('enableSystemLogQuery')]);
});

it('names the files of a folder that were picked and not understood', () => {
  const folder = scratch();
  writeFileSync(join(folder, 'journal.log'), log(1, 2));
  writeFileSync(join(folder, 'containerd.log'), '10:00:01 | a format of its own\n');
  writeFileSync(join(folder, 'kubelet.log'), LISTING);
  expect(klfJson([folder]).input.warnings).toEqual([
    expect.stringContaining('containerd.log was not understood'),
    expect.stringContaining('kubelet.log is an HTML listing'),
  ]);
});

describe('a clock that steps back', () => {
  it('is reported with its line and size', async () => {
    expect((await limitOf('clock-step', log(0, 100, 55, 56, 57, 110))).text).toContain(
      'clock steps back by 45s (line 3)',
    );
  });

  it.each([
    ['one late line', log(0, 100, 55, 101, 102)],
    ['files joined newest first', log(100, 110, 10, 20, 30)],
    ['files that overlap', log(0, 10, 20, 30, 40, 10, 20, 30, 40)],
    ['two excerpts in a ticket', `${log(0, 100)}\n\nAnd earlier:\n\n${log(55, 56, 57)}`],
    ['two nodes', `${log(0, 100)}\n${log(55, 56, 57).replaceAll('n1', 'n2')}`],
  ])('is not seen in %s', async (_name, text) => expect(await limitOf('clock-step', text)).toBeUndefined());
});

it('never ends a log before its start when the clocks go back in an unknown zone', () => {
  const lines = ['02:55:00', '02:59:00', '02:01:00', '02:05:00'].map((time) => klog(time, '1027'));
  const { time } = klfJson(['--year', '2024'], lines.join('\n'));
  expect([time.start.slice(11, 16), time.end.slice(11, 16)]).toEqual(['02:01', '03:01']);
});

it('keeps a fraction after a comma', () => {
  expect(parse('2024-05-23 10:00:00,250 n1 systemd[1]: Started x.').records[0].time % 1e6).toBe(250_000);
});

it('reads "last night" the same in every zone', () => {
  const since = (TZ) =>
    JSON.parse(klf(['--year', '2024', '--since', 'last night', '-o', 'json'], log(1), { TZ }).stdout).filters
      .since;
  expect(['UTC', 'America/Los_Angeles'].map(since)).toEqual(Array(2).fill('2024-05-22T00:00:00.000000'));
});

it('names the limit that stopped it, where it has found no log', () => {
  const { status, stderr } = klf([], gzipSync(Buffer.alloc(2 ** 24, '\n')));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/no log lines.*far more lines than a log/)]);
});

it('names the node whose restarts it counts', async () => {
  const other = log(2, 101).replaceAll('n1', 'n2').replaceAll('2210', '4000');
  const report = await analyzeText([log(1, 3), log(100).replaceAll('2210', '2310'), other].join('\n'));
  expect(footnotes(report, new Style(80, false))).toContain('n1: The kubelet restarted once.');
});
