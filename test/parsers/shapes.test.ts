// One log, written in every shape that people bring it in, must give one result.
import { expect, it } from 'vitest';
import { analyzeText, q, sample } from '../support/log.js';
import { parse } from '../support/parse.js';

const BLOCK = [
  'I1225 00:21:41.000001     255 prober.go:107] "Probe failed" probeType="Readiness" output=<',
  '\tfirst line',
  ' > pod="shop/in-block" podUID="77777777-2222-4333-8444-555555555555"',
];
const messages = sample('started-after-delete')
  .trimEnd()
  .split('\n')
  .map((line) => line.slice(line.indexOf(']: ') + 3));
messages.splice(
  messages.findIndex((message) => message.slice(6, 14) > '00:21:41'),
  0,
  ...BLOCK,
);

let clock;
const rows = messages.map((message) => {
  clock = /^[IWE]1225 (\S+)/.exec(message)?.[1] ?? clock;
  const utc = `2026-12-25T05${clock.slice(2)}Z`;
  return { message, clock, utc, micros: Date.parse(utc.slice(0, 19) + 'Z') * 1000 + Number(clock.slice(9)) };
});
const tagged = (message) => `worker-1 kubelet[255]: ${message.replace('\t', '        ')}`;
const short = ({ clock, message }) => `Dec 25 ${clock.slice(0, 8)} ${tagged(message)}`;
const fields = ({ micros, message }) => ({
  __REALTIME_TIMESTAMP: String(micros),
  _HOSTNAME: 'worker-1',
  SYSLOG_IDENTIFIER: 'kubelet',
  _PID: '255',
  MESSAGE: message,
});
const pairs = (row, indent) =>
  Object.entries(fields(row))
    .map(([name, value]) => `${indent}${name}=${value}`)
    .join('\n');
const each = (write) => rows.map(write).join('\n');
const pretty = (value) => JSON.stringify(value, null, 2);
const wrapWords = (line) => line.replace(/(.{100,}?) (?=[^ ]+=")/g, '$1\n');

const SHAPES = {
  'short, with markers and -x': () =>
    `-- Logs begin at Fri 2026-12-25 00:17:56 EST. --\n-- Boot 0123abcd --\n░░ Subject: x\n${each(short)}`,
  'short --utc': () => each(({ utc, message }) => `Dec 25 ${utc.slice(11, 19)} ${tagged(message)}`),
  'short --no-hostname': () => each((row) => short(row).replace('worker-1 ', '')),
  'short -r': () => rows.map(short).reverse().join('\n'),
  'short in French': () => each((row) => short(row).replace('Dec', 'déc.')),
  'short in Chinese': () => each((row) => short(row).replace('Dec', '12月')),
  'short-iso-precise': () => each(({ clock, message }) => `2026-12-25T${clock}-0500 ${tagged(message)}`),
  'with-unit': () =>
    each(
      ({ clock, message }) =>
        `Fri 2026-12-25 ${clock.slice(0, 8)} EST ${tagged(message).replace('[', '.service[')}`,
    ),
  'short-unix': () => each(({ micros, message }) => `${(micros / 1e6).toFixed(6)} ${tagged(message)}`),
  'short-delta': () => each(({ message }) => `[    5.001000 <    0.001000 >] ${tagged(message)}`),
  verbose: () =>
    each(
      (row) =>
        `Fri 2026-12-25 ${row.clock} CST [s=1;i=2;t=${row.micros.toString(16)};x=3]\n${pairs(row, '    ')}`,
    ),
  export: () => each((row) => `__CURSOR=s=1\n${pairs(row, '')}\n`),
  'export with binary values': () =>
    each((row) => `__CURSOR=s=1\n${pairs(row, '').replace('MESSAGE=', 'MESSAGE\n\n\x01\0\0\0\0\0\0')}\n`),
  json: () => each((row) => q(fields(row))),
  'json with byte arrays': () => each((row) => q({ ...fields(row), MESSAGE: [...Buffer.from(row.message)] })),
  'json-pretty': () => each((row) => pretty(fields(row))),
  'json-sse': () => each((row) => `data: ${q(fields(row))}\n`),
  'json-seq': () => each((row) => `\x1e${q(fields(row))}`),
  rsyslog: () =>
    each(
      ({ clock, message }) =>
        `2026-12-25T${clock}-05:00 worker-1 kubelet[255]: ${message.replace('\t', '#011')}`,
    ),
  'docker json-file': () =>
    each(({ utc, message }) => q({ log: `${message}\n`, stream: 'stderr', time: utc })),
  'CRI log with partial lines': () =>
    each(
      ({ utc, message }) => `${utc} stderr P ${message.slice(0, 70)}\n${utc} stderr F ${message.slice(70)}`,
    ),
  CSV: () =>
    `@timestamp,@message\n${each(({ utc, message }) => `${utc},"${message.replaceAll('"', '""')}"`)}`,
  'wrapped inside the header': () =>
    each((row) =>
      short(row)
        .replace('worker-1', 'worker-1.a-long-domain.example')
        .replace(/(?<=[IWE]1225 )/, '\n'),
    ),
  'two files joined the wrong way round': () =>
    [...rows.slice(60), ...rows.slice(0, 60)].map(short).join('\n'),
  'docker logs -t': () => each(({ utc, message }) => `${utc} ${message}`),
  'docker compose': () => each(({ message }) => `kubelet-1  | ${message}`),
  k0s: () =>
    each(
      ({ clock, message }) =>
        `Dec 25 ${clock.slice(0, 8)} worker-1 k0s[9]: time="2026-12-25 ${clock.slice(0, 8)}" level=info msg=${q(message)} component=kubelet stream=stderr`,
    ),
  'a glog file': () =>
    `Log file created at: 2026/12/25 00:17:56\nRunning on machine: worker-1\n${messages.join('\n')}`,
  'a minikube report': () =>
    `==> kube-scheduler [ab12] <==\nW1225 00:20:50.000001       1 x.go:1] "Oops" pod="shop/other"\n==> kubelet <==\n${each(short)}`,
  "Loki's API, newest first": () =>
    q({
      data: {
        result: [
          {
            stream: { host: 'worker-1' },
            values: rows.map(({ micros, message }) => [`${micros}000`, message]).reverse(),
          },
        ],
      },
    }),
  'Cloud Logging': () =>
    pretty(
      rows.map(({ utc, message }) => ({
        jsonPayload: { MESSAGE: message, _HOSTNAME: 'worker-1' },
        timestamp: utc,
      })),
    ),
  'CloudWatch holding journal JSON': () =>
    pretty({ events: rows.map((row) => ({ timestamp: row.micros / 1000, message: q(fields(row)) })) }),
  'Elastic holding syslog lines': () =>
    each((row) => q({ _source: { '@timestamp': row.utc, message: short(row) } })),
  'a code fence in prose': () => `It broke:\n\n\`\`\`\n${messages.join('\n')}\n\`\`\`\nHelp?`,
  quotes: () => each(({ message }) => `> ${message}`),
  bullets: () => each((row) => `- \`${short(row)}\``),
  'grep -n': () => each(({ message }, at) => `logs/kubelet.log:${at + 98}:${message}`),
  colour: () => each((row) => `\x1b[0;1;31m${short(row)}\x1b[0m`),
  'HTML entities': () =>
    each((row) =>
      short(row)
        .replaceAll('&', '&amp;')
        .replaceAll('"', '&quot;')
        .replaceAll('<', '&lt;')
        .replaceAll('>', '&gt;'),
    ),
  'collapsed spaces': () => each((row) => short(row).replace(/ +/g, ' ')),
  'lost escapes': () => each((row) => short(row).replaceAll('\\', '')),
  'doubled escapes': () =>
    each(({ message }) => (BLOCK.includes(message) ? message : q(message).slice(1, -1))),
  'wrapped by a terminal': () => each(({ message }) => message.replace(/.{80}(?=.)/g, '$&\n')),
  'wrapped between words': () =>
    each(({ message }) =>
      BLOCK.includes(message) || message.includes('status=') ? message : wrapWords(message),
    ),
  'glued together': () =>
    rows.map((row) => (BLOCK.includes(row.message) ? `\n${short(row)}\n` : short(row))).join(' '),
};

const essence = ({ pods, findings, unexplained }) => ({
  pods: pods.map(({ uid, name, outcome, firstSeen }) => [uid, name, outcome, firstSeen]),
  findings: findings.map(({ rule, summary, first, last }) => [rule, summary, first, last]),
  unexplained: unexplained.length,
});

it('reads the plain log', async () => {
  const { pods, findings } = await analyzeText(messages.join('\n'));
  expect([pods.map(({ name }) => name), findings[0].rule]).toEqual([
    ['render-jl286m9cb-tmt52', 'in-block'],
    'started-after-delete',
  ]);
});

it.each(Object.entries(SHAPES))('reads %s as it reads the plain log', async (_name, write) => {
  expect(essence(await analyzeText(write()))).toEqual(essence(await analyzeText(messages.join('\n'))));
});

const CLEAN_LINES = 6000;
const clean = `${short({ clock: '00:20:00', message: 'I1225 00:20:00.000001     255 a.go:1] "Idle"' })}\n`;

it.each([
  'bullets',
  'colour',
  'HTML entities',
  'wrapped inside the header',
  'wrapped by a terminal',
  'wrapped between words',
  'glued together',
])('repairs a paste (%s) wherever in a log it stands', (name) => {
  const recordsBehind = (count) =>
    parse(clean.repeat(count) + SHAPES[name]())
      .records.slice(count)
      .map(({ line, time, site, body }) => [line - count, time, site, body]);
  const early = recordsBehind(1);
  expect(early).toHaveLength(parse(messages.join('\n')).records.length);
  expect(recordsBehind(CLEAN_LINES)).toEqual(early);
});

it.each(['short -r', 'json-pretty', 'verbose', 'export', 'Cloud Logging', 'CloudWatch holding journal JSON'])(
  'cites the right lines of %s',
  async (name) => {
    const text = SHAPES[name]();
    const { findings } = await analyzeText(text);
    for (const { line, time } of findings[0].evidence)
      expect(text.split('\n')[line - 1]).toContain(`I1225 ${time.slice(11, 26)}`);
  },
);

it('keeps a stack whole across the blank lines of an export', () => {
  const stack = ['panic: boom', 'goroutine 1 [running]:', 'main.main()'];
  const { records, parser } = parse(
    stack.map((message) => `__CURSOR=s=1\n${pairs({ ...rows[0], message }, '')}\n`).join('\n'),
  );
  expect([records.map(({ body }) => body), parser.linesSkipped]).toEqual([[stack.join('\n')], 0]);
});

it("takes no field of an export for a table's row", () => {
  const message = `read a,"${BLOCK[0].split(' "')[0]} quoted"`;
  const { records } = parse(`__CURSOR=s=1\n${pairs({ ...rows[0], message }, '')}\n`);
  expect(records).toMatchObject([{ host: 'worker-1', body: message }]);
});

it('leaves the curly quotes and entities in sound JSON alone', () => {
  const message = 'said “no” and &quot;never&quot;';
  expect(parse(q(fields({ ...rows[0], message }))).records).toMatchObject([{ host: 'worker-1', message }]);
});

it('joins a line that journald split at LineMax', async () => {
  const long = `E1225 00:20:45.000001     255 a.go:1] "Failed" err="${'x'.repeat(50_000)}" pod="shop/at-the-end"`;
  const { pods } = await analyzeText(
    [long.slice(0, 49_152), long.slice(49_152)]
      .map((message) => short({ clock: '00:20:45', message }))
      .join('\n'),
  );
  expect(pods).toMatchObject([{ name: 'at-the-end' }]);
});

it.each([
  [q({ ...fields(rows[0]), MESSAGE: null }), '1 long message was left out as null.', '--all'],
  [short({ ...rows[0], message: '[4.8K blob data]' }), '1 message was shown only as "blob data".', '--all'],
  [`${short(rows[0]).slice(0, 100)}>`, '1 line was cut at the edge of a screen.', '--no-pager'],
  [
    'Dec 25 00:20:47 worker-1 systemd-journald[9]: Suppressed 1229 messages from kubelet.service',
    '1,229 messages were dropped by a rate limit.',
    'RateLimit',
  ],
])('says what was lost in %s', async (line, text, flag) => {
  const { limits } = await analyzeText(`${line}\n${each(short)}`);
  expect(limits).toContainEqual(expect.objectContaining({ text, advice: expect.stringContaining(flag) }));
});
