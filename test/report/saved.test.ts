import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { create } from 'tar';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/index.js';
import { ByteReader } from '../../src/input/byte-reader.js';
import { holdsReport } from '../../src/input/select/saved-report.js';
import { klf, klfJson, scratch } from '../support/cli.js';

const LOG = 'samples/mounted-after-rejection.log';
const saved = klf([LOG, '-o', 'json']).stdout;
const report = JSON.parse(saved);

async function* streamOf(...chunks) {
  yield* chunks;
}
const load = (content) => analyze(streamOf(content));

function edited(edit) {
  const copy = structuredClone(report);
  edit(copy);
  return JSON.stringify(copy);
}

const sortKeys = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

describe('a saved report', () => {
  test.each([
    [],
    ['--all'],
    ['pods'],
    ['timeline', 'ledger-lqn8snxfq-xlbnb'],
    ['--pod', 'ledger-lqn8snxfq-xlbnb', '--since', '5m', '--utc'],
  ])('renders as its log did: %s %s', (...args) => {
    const { stdout, status } = klf([...args, '-'], saved);
    expect(status).toBe(0);
    expect(stdout).toBe(klf([...args, LOG]).stdout);
  });

  test.each([
    ['minified', JSON.stringify(report)],
    ['with sorted keys', JSON.stringify(report, sortKeys, 2)],
    ['with a BOM and CRLF', `\ufeff\r\n${saved.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${saved}`, 'utf16le')],
    ['in big-endian UTF-16', Buffer.from(saved, 'utf16le').swap16()],
    ['gzipped', gzipSync(saved)],
    ['twice', saved + saved],
  ])('loads %s', async (_name, content) => {
    expect(await load(content)).toEqual(report);
  });

  test('is found in a folder and an archive, among other JSON', async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'etcd-1.json'), saved);
    writeFileSync(join(cwd, 'manifest.json'), '{"schemaVersion":2,"mediaType":"x"}');
    writeFileSync(join(cwd, 'dashboard.json'), '{"schemaVersion":27,"time":{},"version":3}');
    expect(await analyze(cwd)).toEqual(report);
    const file = join(scratch(), 'reports.tgz');
    await create({ cwd, file, gzip: true }, ['.']);
    expect(await analyze(file)).toEqual(report);
  });

  test('keeps unknown fields, and has every string cleaned', async () => {
    const loaded = await load(
      edited((copy) => {
        copy.findings[0].later = { note: 'a\x1b[31mb' };
        copy.nodes[0].kubeletVersion = 'v1\x07';
        copy.redaction.secrets = false;
      }),
    );
    expect(loaded.findings[0].later).toEqual({ note: 'ab' });
    expect(loaded.nodes[0].kubeletVersion).toBe('v1');
    expect(loaded.redaction.secrets).toBe(true);
  });

  test("keeps a rule's commands, though they look like secrets", async () => {
    const whole = klfJson(['samples/cgroup-cleanup-stuck.log']);
    expect(whole.findings.flatMap(({ commands }) => commands).join()).toMatch(/-path '\*pod\w{8}\*'/);
    expect(await load(JSON.stringify(whole))).toEqual(whole);
  });

  test('keeps what follows a header that was redacted', async () => {
    const error = 'got 403 with headers=«redacted header»: the policy denies access';
    const { findings } = await load(edited((copy) => (copy.findings[0].error = error)));
    expect(findings[0].error).toBe(error);
  });

  test.each([
    ['was saved without redaction', (copy) => (copy.redaction.secrets = false)],
    ['quotes a secret', (copy) => (copy.findings.at(-1).evidence[0].text = 'login password=hunter2secret')],
  ])('has its commands redacted too if it %s', async (_, edit) => {
    const content = edited((copy) => {
      copy.incidents[0].commands = copy.findings[0].commands = ['login password=hunter2secret'];
      edit(copy);
    });
    expect(JSON.stringify(await load(content))).not.toContain('hunter2');
  });

  test('loses its links to findings that were taken out', async () => {
    const { pods } = await load(edited((copy) => (copy.findings = [])));
    expect(pods.flatMap(({ findings }) => findings)).toEqual([]);
  });

  test('has a repeated id told apart', async () => {
    const { id } = report.findings[0];
    const { findings } = await load(
      edited((copy) => copy.findings.push({ ...copy.findings[0], causedBy: id })),
    );
    expect(findings.filter((finding) => finding.id === `${id}-2`)).toMatchObject([{ causedBy: id }]);
  });

  test('keeps saying how it was narrowed', () => {
    const { rule } = report.findings[0];
    const narrowed = klf([LOG, '--rule', rule, '--since', '5m', '-o', 'json']).stdout;
    const { since } = JSON.parse(narrowed).filters;
    expect(klfJson(['--since', '1h', '--skip-rule', 'evicted'], narrowed).filters).toMatchObject({
      since,
      rules: [rule],
      skippedRules: ['evicted'],
    });
    expect(klfJson(['--since', '1m'], narrowed).filters.since > since).toBe(true);
    expect(klf(['--rule', 'evicted'], narrowed).stderr).toContain(`rule ${rule}`);
    expect(klf(['--pod', 'zzz'], narrowed).stderr).toContain('was saved with only');
  });
});

describe('what is refused', () => {
  test.each([
    [/cut short/, saved.slice(0, 5000)],
    [/cut short/, saved.slice(0, 30)],
    [/cut short/, gzipSync(saved).subarray(0, 2000)],
    [/not valid JSON at line \d/, saved.replace('"pods":', ',"pods":')],
    [/other text follows/, `${saved}$ exit\n`],
    [/schemaVersion 2 \(from klf 9\.0\)/, '{"schemaVersion":2,"version":"9.0"}'],
    [/required property 'pods'/, edited((copy) => delete copy.pods)],
    [/\.findings\[0\]\.first is malformed/, edited((copy) => (copy.findings[0].first = 'noon'))],
    [/\.findings\[0\]\.id is malformed/, edited((copy) => (copy.findings[0].id = '"><b>'))],
    [/\.evidence must/, edited((copy) => (copy.findings[0].evidence = []))],
    [/circle/, edited(({ findings: [first] }) => (first.causedBy = first.id))],
    [/nests/, saved.replace('"pods":', `"deep":${'['.repeat(1e5)}${']'.repeat(1e5)},"pods":`)],
  ])('%s', async (cause, content) => {
    const error = await load(content).catch((thrown) => thrown);
    expect(error.name).toBe('UserError');
    expect(error.message).toMatch(/^cannot use the report in standard input: .*$/);
    expect(error.message).toMatch(cause);
  });

  test('a report that is too large', async () => {
    const blanks = Array(257).fill(Buffer.alloc(2 ** 20, ' '));
    await expect(analyze(streamOf(saved, ...blanks))).rejects.toThrow('over 256 MB');
  }, 60_000);

  test.each([
    [['-', LOG], /standard input is a saved report and \S+ is a log/],
    [[LOG, '-'], /standard input is a saved report and \S+ is a log/],
    [['timeline', 'ledger-lqn8snxfq-xlbnb', '--raw'], /give the log itself/],
  ])('%j exits 2 with one line', (args, cause) => {
    const { status, stderr } = klf(args, saved);
    expect([status, stderr.trim().split('\n').length]).toEqual([2, 1]);
    expect(stderr).toMatch(cause);
  });

  test('--tz, which comes too late', async () => {
    const content = edited((copy) => (copy.time.zoneFrom = 'assumed'));
    await expect(analyze(streamOf(content), { tz: 'UTC' })).rejects.toThrow('Give --tz with the log');
  });
});

describe('telling a report from a log', () => {
  test.each([
    `${readFileSync(LOG, 'utf8').split('\n')[0]}\n`,
    '{"ts":1.5,"caller":"a.go:1","v":0}\n',
    '{"schemaVersion":1,"message":"I0523 09:51:14.520000 1 kubelet.go:1] x"}\n',
    '{\n\t"_PID" : "1",\n\t"MESSAGE" : "{"\n}\n',
    '{ pasted prose\n',
  ])('never waits for more than %j, and puts it back', async (start) => {
    async function* openPipe() {
      yield Buffer.from(start);
      await new Promise(() => {});
    }
    const reader = new ByteReader(openPipe());
    expect(await holdsReport(reader, 'given')).toBe(false);
    expect(String(await reader.take(start.length))).toBe(start);
  });

  test('works a byte at a time', async () => {
    const bytes = Array.from(Buffer.from(JSON.stringify(report, sortKeys)), (byte) => Buffer.of(byte));
    expect(await holdsReport(new ByteReader(streamOf(...bytes)), 'found')).toBe(true);
  });
});
