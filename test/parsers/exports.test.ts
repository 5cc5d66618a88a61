// What a log store knows of a line must reach its record, whatever the store calls it.
import { describe, expect, it } from 'vitest';
import { formatTimestamp } from '../../src/common/time.js';
import { exportStamp } from '../../src/parsers/envelopes/export-times.js';
import { klf } from '../support/cli.js';
import { q } from '../support/log.js';
import { parse } from '../support/parse.js';

const LINE = 'E0304 09:00:01.100200    2210 kubelet.go:107] "Failed, again; sorry" pod="shop/web"';
const TIME = '2021-03-04T09:00:01.101Z';
const cell = (text) => `"${text.replaceAll('"', '""')}"`;
const read = (text) => parse(text).records;

const ONE_LINE = {
  'CSV in any order': `Message,HOST,Date\n${cell(LINE)},n1,${TIME}`,
  'semicolons under a title': `Search results\n\n_time;host;_raw\n;;\n${TIME};n1;${cell(LINE)}`,
  'TSV with no quoting': `time\tnode_name\tline\n${TIME}\tn1\t${LINE}`,
  'a message column of any name': `time,host,payload\n${TIME},n1,${cell(LINE)}`,
  'Azure CSV': `TimeGenerated [UTC],Computer,SyslogMessage\n"3/4/2021, 9:00:01.101 AM",n1,${cell(LINE)}`,
  'Kibana CSV': `"@timestamp","host.name",message\n"Mar 4, 2021 @ 09:00:01.101",n1,${cell(LINE)}`,
  'Grafana CSV': `labels,Time,Line\n${cell(q({ host: 'n1' }))},2021-03-04 09:00:01,${cell(LINE)}`,
  'Datadog CSV': `Date,Host,Content\n${TIME},"""n1""",${cell(LINE)}`,
  'JSON in a cell': `@timestamp,host,@message\n${TIME},n1,${cell(q({ log: LINE }))}`,
  'Datadog JSON': q({ data: [{ attributes: { timestamp: TIME, host: 'n1', message: LINE } }] }),
  'Splunk JSON': q({ result: { _time: TIME, _raw: `Mar  4 09:00:01 n1 kubelet[2210]: ${LINE}` } }),
  'Elastic JSON': q({ _source: { '@timestamp': TIME, host: { name: 'n1' }, message: LINE } }),
  'Fluent Bit': q({ date: Date.parse(TIME) / 1000, HOSTNAME: 'n1', MESSAGE: LINE }),
  "Azure's API": q({
    tables: [
      {
        columns: ['TimeGenerated', 'Computer', 'LogEntry'].map((name) => ({ name })),
        rows: [[TIME, 'n1', LINE]],
      },
    ],
  }),
  'syslog in JSON in JSON': q({ time: TIME, log: q({ message: `<30>Mar  4 09:00:01 n1 kubelet: ${LINE}` }) }),
  "a journal line in a runtime's file": `${TIME} stdout F Mar  4 09:00:01 n1 kubelet[2210]: ${LINE}`,
  'RFC 5424': `<30>1 ${TIME} n1 kubelet 2210 - [origin note="a \\] b"] ${LINE}`,
};

it.each(Object.entries(ONE_LINE))('takes the host and the year from %s', (_name, text) => {
  const { records, parser } = parse(text);
  expect(records).toMatchObject([
    { host: 'n1', speaker: 'kubelet', line: parser.lines, message: 'Failed, again; sorry' },
  ]);
  expect(formatTimestamp(records[0].time, null)).toBe('2021-03-04T09:00:01.100200');
});

describe('CSV', () => {
  it('cites the true line after a cell of several, newest first', () => {
    const block =
      'I0304 09:00:05.000000    2210 prober.go:107] "Probe failed" output=<\n\ta, "b"\n > pod="shop/db"';
    const rows = [block, ...[4, 3, 2, 1].map((second) => LINE.replace(':01.', `:0${second}.`))];
    const records = read(`host,message\n${rows.map((row) => `n1,${cell(row)}`).join('\n')}`);
    expect(records.map(({ line }) => line)).toEqual([8, 7, 6, 5, 2]);
    expect(records[4].field('pod')).toBe('shop/db');
  });

  it('believes the unit column', () => {
    const rows = ['kubelet.service', 'kube-apiserver'].map((unit) => `${unit},${cell(LINE)}`);
    expect(read(`unit,message\n${rows.join('\n')}`).map(({ speaker }) => speaker)).toEqual([
      'kubelet',
      'other',
    ]);
  });

  it.each([
    `"${TIME}","n1",${cell(LINE)},x`,
    `> ${TIME};${cell(LINE)}`,
    `time,message\n${TIME},${cell(LINE).slice(0, -1)}`,
  ])('reads the fragment %s', (text) =>
    expect(read(text).map((record) => record.field('pod'))).toEqual(['shop/web']),
  );

  it.each(['time,message', 'Date, host, and so on'])('leaves a log whole under the words "%s"', (words) => {
    expect(read(`${words}\n${LINE}\n${LINE}`).map((record) => record.field('pod'))).toEqual([
      'shop/web',
      'shop/web',
    ]);
  });

  it('names the columns when none is the message', () => {
    const { status, stderr } = klf([], `_time,host,count\n${TIME},n1,4\n`);
    expect([status, stderr.replace(/\s+/g, ' ')]).toEqual([
      2,
      expect.stringContaining('columns are: _time, host, count.'),
    ]);
  });
});

describe('a journal in a JSON string', () => {
  const journal = `done\n${[1, 2].map((n) => `Mar 04 09:00:01 n${n} kubelet[2210]: ${LINE}\n`).join('')}\n[stderr]\n`;
  it.each([q(journal), q({ a: { StandardOutput: journal } }), q({ value: [{ message: journal }] })])(
    '%#',
    (text) => {
      expect(read(text).map(({ host, message }) => [host, message])).toEqual([
        ['n1', 'Failed, again; sorry'],
        ['n2', 'Failed, again; sorry'],
      ]);
    },
  );
});

it('lets the line settle whether the day or the month comes first, and never guesses', () => {
  for (const date of ['03/04/2021', '04/03/2021', '4.3.21', '4 March 2021', '2021/03/04'])
    expect(exportStamp(`${date} 12:30:00 AM`, '', LINE)).toMatchObject({
      year: 2021,
      month: 3,
      day: 4,
      timeOfDay: 1800e6,
    });
  expect(exportStamp('03/04/2021 09:00:01', '', 'Started')).toBeNull();
});

it('keeps the line of a record that also has a list', () => {
  const record = { time: TIME, host: 'worker-1', data: [{ message: 'tagged' }], message: LINE };
  expect(read(JSON.stringify(record)).map(({ message }) => message)).toEqual(['Failed, again; sorry']);
});

it('reads an array whose elements share rows, as Jackson writes it', () => {
  const row = (text) => `  "message" : "E0304 09:00:02.100200 22 kubelet.go:193] ${text}"`;
  expect(parse(['[ {', row('one'), '}, {', row('two'), '} ]'].join('\n')).records).toMatchObject([
    { line: 2, body: 'one' },
    { line: 4, body: 'two' },
  ]);
});
