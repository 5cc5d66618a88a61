import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { hostLogs } from '../../src/input/host/host-logs.js';
import { hostWith, JOURNAL_FOLDER, printedJournal, realJournal } from '../support/host.js';

const NOON = Date.UTC(2024, 4, 23, 12) * 1000;
const SYSTEM = `${JOURNAL_FOLDER}/system.journal`;

async function read(root, since = 0) {
  const [logs, warnings] = [{}, []];
  for (const { name, bytes } of await hostLogs(root, 'worker-1', since, (message) => warnings.push(message)))
    logs[name] = await text(bytes);
  return { logs, warnings, journal: logs['worker-1:journal'] };
}

/** A journal as systemd wrote it before 252, with offsets of eight bytes. A field is a text or `[compression, base64]`. */
function oldJournal(entries) {
  const parts = [Buffer.alloc(240)];
  const numbers = (...values) => Buffer.from(BigUint64Array.from(values, BigInt).buffer);
  const add = (type, flags, ...body) => {
    const [at, size] = [Buffer.concat(parts).length, 16 + Buffer.concat(body).length];
    parts.push(numbers(type + flags * 256, size), ...body, Buffer.alloc(-size & 7));
    return at;
  };
  const data = (field) =>
    Array.isArray(field)
      ? add(1, field[0], Buffer.alloc(48), Buffer.from(field[1], 'base64'))
      : add(1, 0, Buffer.alloc(48), Buffer.from(field));
  const times = entries.map(({ second }) => NOON + second * 1e6);
  const offsets = entries.map(({ boot = 1, fields }, index) =>
    add(3, 0, numbers(index, times[index], 0, boot, 0, 0, ...fields.flatMap((field) => [data(field), 0]))),
  );
  parts[0].write('LPKSHHRH');
  numbers(240).copy(parts[0], 88);
  numbers(offsets.at(-1), 0, entries.length, 0, 0, 0, times[0], times.at(-1)).copy(parts[0], 136);
  return Buffer.concat(parts);
}

const said = (second, message, boot?) => ({
  second,
  boot,
  fields: ['_COMM=kubelet', '_PID=7', `MESSAGE=${message}`],
});
const line = (second, message) =>
  `2024-05-23T12:00:0${second}.000000+00:00 worker-1 kubelet[7]: ${message}\n`;

describe("a node's journal", () => {
  it('reads as journalctl prints it', async () => {
    expect(await read(hostWith({ [SYSTEM]: realJournal() }))).toMatchObject({
      journal: printedJournal(),
      warnings: [],
    });
  });

  it('is read up to where it is cut short', async () => {
    const { journal, warnings } = await read(hostWith({ [SYSTEM]: realJournal().subarray(0, -50_000) }));
    expect(journal.split('\n').length).toBeGreaterThan(500);
    expect(printedJournal().startsWith(journal)).toBe(true);
    expect(warnings).toEqual([expect.stringMatching(/^skipped part of .* entries are damaged or missing$/)]);
  });

  it('steps over a lost entry, and counts it unless it is from before --since', async () => {
    const file = oldJournal([said(1, 'one'), said(2, 'lost'), said(3, 'three'), said(4, 'four')]);
    const root = hostWith({ [SYSTEM]: file.fill(0, file.indexOf('lost'), file.indexOf('lost') + 200) });
    const whole = await read(root);
    expect(whole.journal).toBe(
      line(1, 'one') + line(3, 'three').replace('kubelet', 'unknown') + line(4, 'four'),
    );
    expect(whole.warnings).toEqual([`skipped part of /${SYSTEM}: 2 of 4 entries are damaged or missing`]);
    expect(await read(root, NOON + 4e6)).toMatchObject({ journal: line(4, 'four'), warnings: [] });
  });

  it('counts a field whose zstd data is damaged', async () => {
    const broken = { second: 0, fields: [[4, 'KLUv/QRYUQEASTA1MjMg']] };
    expect(await read(hostWith({ [SYSTEM]: oldJournal([broken, said(1, 'a')]) }))).toMatchObject({
      journal: line(1, 'a'),
      warnings: [`skipped part of /${SYSTEM}: 1 of 2 entries is damaged or missing`],
    });
  });

  it('does not hide the syslog from before it began', async () => {
    const root = hostWith({
      [SYSTEM.replace('var', 'run')]: oldJournal([said(5, 'a')]),
      'var/log/messages': 'a\n',
    });
    expect(Object.keys((await read(root, NOON)).logs)).toEqual([
      'worker-1:journal',
      'worker-1:/var/log/messages',
    ]);
  });

  it.each([
    [
      'LZ4',
      2,
      'gQIAAAAAAAD/H01FU1NBR0U9YSBsb25nIG1lc3NhZ2UgdGhhdCByZXBlYXRzOiBhZ2FpbiBhbmQKAP//PVAgZW5kcw==',
    ],
    [
      'xz',
      1,
      '/Td6WFoAAAD/EtlBAgAhAQwAAACPmEGc4AKAADxdACaRRqzQb3S4pf6LPTr8AFOVV9LB7GdTozUNPNK7arphShrH8t2i69yKwsHYstue0BDWMsJAClYmsssi/AAAAVCBBQAAADq1g3SoAAr8AgAAAAAAWVo=',
    ],
  ])('has fields in %s', async (_name, compression, packed) => {
    const entry = { second: 0, fields: ['_COMM=kubelet', '_PID=7', [compression, packed]] };
    const { journal } = await read(hostWith({ [SYSTEM]: oldJournal([entry]) }));
    expect(journal).toBe(line(0, `a long message that repeats: ${'again and '.repeat(60)}ends`));
  });

  it('joins its files in order of time, from --since on, and marks a new boot', async () => {
    const root = hostWith({
      [`${JOURNAL_FOLDER}/system@1.journal~`]: oldJournal([said(1, 'too early'), said(2, 'before')]),
      [SYSTEM.replace('var', 'run')]: oldJournal([said(3, 'two\nlines', 2)]),
      [SYSTEM]: oldJournal([said(4, 'last', 2)]),
      [`${JOURNAL_FOLDER}/user-1000.journal`]: oldJournal([said(5, 'private')]),
    });
    expect((await read(root, NOON + 2e6)).journal).toBe(
      `${line(2, 'before')}-- Boot 02${'0'.repeat(30)} --\n${line(3, `two\n${' '.repeat(line(3, '').length - 1)}lines`)}${line(4, 'last')}`,
    );
  });

  it('is refused in a format of the future, and syslog is read instead', async () => {
    const root = hostWith({ [SYSTEM]: oldJournal([said(1, 'a')]).fill(32, 12, 13), 'var/log/syslog': 'a\n' });
    expect(await read(root)).toMatchObject({
      logs: { 'worker-1:/var/log/syslog': 'a\n' },
      warnings: [expect.stringContaining(`cannot read /${SYSTEM}: it is in a newer journal format`)],
    });
  });
});

it("takes the daemons' recent files beside a journal, and no others", async () => {
  const rke2 = 'var/lib/rancher/rke2/agent/logs';
  const taken = [
    'var/log/k3s.log',
    'var/log/kubelet.log.1.gz',
    `${rke2}/kubelet-2024-05-23T10-00-00.000.log`,
  ];
  const left = ['var/log/syslog', 'var/log/auth.log', 'var/log/kubelet.log.2'];
  const root = hostWith({
    [SYSTEM]: oldJournal([said(0, 'a')]),
    ...Object.fromEntries([...taken, ...left].map((path) => [path, 'a\n'])),
  });
  utimesSync(join(root, 'var/log/kubelet.log.2'), 0, 0);
  expect(Object.keys((await read(root, NOON)).logs)).toEqual([
    'worker-1:journal',
    ...taken.map((path) => `worker-1:/${path}`),
  ]);
});

it("takes Talos's kernel and its pods' runtime, and not the runtime of its own services", async () => {
  const names = ['containerd.log', 'cri.log', 'kernel.log', 'kubelet.log'].map((name) => `var/log/${name}`);
  const { logs } = await read(hostWith(Object.fromEntries(names.map((name) => [name, 'a\n']))));
  expect(Object.keys(logs)).toEqual(names.slice(1).map((name) => `worker-1:/${name}`));
});
