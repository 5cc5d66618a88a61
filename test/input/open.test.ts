import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { printedJournal, realJournal } from '../support/host.js';
import { LINE, LOG, piped, read, tar } from './archives.js';

let root: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'klf-test-'));
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(root, { recursive: true });
});

function write(name: string, content: string | Buffer): string {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: 0o700 });
  return path;
}

it('reads a folder in order, each file once, without following links to folders', async () => {
  const paths = [write('B/kubelet.log', LOG), write('a/kubelet.log', gzipSync(LOG))];
  write('a/notes.txt', 'hello\n');
  symlinkSync(root, join(root, 'a/loop'));
  symlinkSync(paths[1]!, join(root, 'a/kubelet.INFO'));
  expect(await read([root])).toMatchObject({
    logs: [
      { name: paths[0], alone: false, place: { folder: expect.stringMatching(/\/B$/), name: null } },
      { name: paths[1], lines: [LINE] },
    ],
    warnings: [],
  });
});

it('reads small and large files of a folder whole, and warns of one that has gone', async () => {
  const paths = [write('a/kubelet.log', LOG), write('b/kubelet.log', LOG.repeat(5000))];
  const gone = write('c/kubelet.log', LOG);
  const { logs, names, warnings } = await read([root], () => rmSync(gone, { force: true }));
  expect(names).toEqual(paths);
  expect(logs.map(({ lines }) => lines.length)).toEqual([1, 5000]);
  expect(warnings).toEqual([`cannot read ${gone}: no such file or folder`]);
});

it('reads a file that the user names, whatever it holds', async () => {
  expect((await read([write('pod.yaml', 'kind: Pod\n')])).logs).toMatchObject([{ alone: true }]);
});

it('warns of a missing file among many, and refuses one alone', async () => {
  const missing = join(root, 'missing');
  expect(await read([missing, write('a', LOG)])).toMatchObject({
    logs: [{ alone: false }],
    warnings: [`cannot read ${missing}: no such file or folder`],
  });
  await expect(read([missing])).rejects.toThrow(/Check the path/);
});

it('counts progress in stored bytes', async () => {
  const packed = gzipSync(LOG);
  const onProgress = vi.fn();
  await read([write('a.gz', packed), write('b', LOG)], onProgress);
  expect(onProgress).toHaveBeenLastCalledWith(
    packed.length + LOG.length,
    packed.length + LOG.length,
    undefined,
  );
  await read(piped(packed), onProgress);
  expect(onProgress.mock.calls.slice(-2)).toEqual([
    [packed.length, null, undefined],
    [packed.length, packed.length, undefined],
  ]);
});

describe('a binary journal', () => {
  it('is read as journalctl prints it, with no program and no copy left behind', async () => {
    vi.stubEnv('PATH', root);
    vi.stubEnv('TMPDIR', root);
    expect(await read(piped(tar({ 'system.journal.gz': gzipSync(realJournal()) })))).toMatchObject({
      logs: [{ lines: printedJournal().trimEnd().split('\n') }],
      warnings: [],
    });
    expect(readdirSync(root)).toEqual([]);
  });

  it('is read past a lost page', async () => {
    const journal = realJournal();
    const path = write('system.journal', journal.fill(0, journal.length - 54_096, journal.length - 50_000));
    const { logs, warnings } = await read([path]);
    expect(logs[0].lines).toContain(printedJournal().trimEnd().split('\n').at(-1));
    expect(warnings).toEqual([
      expect.stringMatching(/^skipped part of .*: \d+ of [\d,]+ entries are damaged/),
    ]);
  });

  it.each(['gnu', 'pax'])('gets its holes back from a sparse %s archive', async (format) => {
    execFileSync('cp', ['--sparse=always', write('whole', realJournal()), join(root, 'system.journal')]);
    const archive = execFileSync('tar', ['-cS', `--format=${format}`, 'system.journal'], {
      cwd: root,
      maxBuffer: 2 ** 25,
    });
    expect(archive.length).toBeLessThan(realJournal().length);
    expect(await read(piped(archive))).toMatchObject({
      logs: [{ name: '-!system.journal', lines: printedJournal().trimEnd().split('\n') }],
      warnings: [],
    });
  });

  it('is refused in a format of the future, with the command that converts it', async () => {
    await expect(read(piped(realJournal().fill(32, 12, 13)))).rejects.toThrow('journalctl --file FILE');
  });
});

it('says how to get a Talos bundle that is not encrypted', async () => {
  await expect(read([write('support.zip.age', 'age-encryption.org/v1\n-> X25519 abc\n')])).rejects.toThrow(
    '--no-encryption',
  );
});
