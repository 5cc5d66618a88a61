// The logs of a node whose folders are mounted under `root`.
import { createReadStream } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describeError, errorCode } from '../../common/errors.js';
import { type Micros, MILLISECOND } from '../../common/time.js';
import { bytesOf } from '../disk.js';
import { JOURNAL_HEADER_BYTES, JournalFile, readHeader } from '../journal/file.js';
import { journalText } from '../journal/text.js';
import type { NamedBytes } from '../source.js';
import { LOG_FOLDERS } from './folders.js';

const MACHINE_ID = /^[\da-f]{32}$/;
/** journald adds the `~` to a file that it did not close, as after a crash. */
const SYSTEM_JOURNAL = /^system(?:@.*)?\.journal~?$/;
const ROTATED = String.raw`(?:[-.]\d[-\d.T]*)?(?:\.log)?(?:\.gz)?$`;
const DAEMON_LOG = new RegExp(
  String.raw`^(?:kubelet|containerd|crio?|kernel|docker|k3s(?:-agent)?|k0s(?:worker|controller)?)(?:\.log|\.err)?${ROTATED}`,
);
const SYSLOG = new RegExp(String.raw`^(?:syslog|messages|kern\.log)${ROTATED}`);

type Warn = (message: string) => void;

/** The journal from `since` on, and whole each log file that was written to since then. */
export async function hostLogs(root: string, node: string, since: Micros, warn: Warn): Promise<NamedBytes[]> {
  const journals = await journalFiles(root, since, warn);
  const logs: NamedBytes[] = [];
  if (journals.length > 0)
    logs.push({
      node,
      name: `${node}:journal`,
      bytes: journalText(entriesOf(root, journals, since, warn), node),
    });
  // Syslog repeats the journal, but outlasts one that was rotated away, or was in memory when the node went down.
  const needsSyslog = (journals[0]?.from ?? Infinity) > since;
  for (const folder of [LOG_FOLDERS.system, LOG_FOLDERS.rke2]) {
    const names = await namesIn(root, folder, warn);
    for (const name of names) {
      if (!DAEMON_LOG.test(name) && !(needsSyslog && SYSLOG.test(name))) continue;
      // Talos runs pods in `cri`, and only its own services in `containerd`.
      if (name.startsWith('containerd') && names.includes('cri.log')) continue;
      const path = join(root, folder, name);
      const stats = await stat(path).catch(() => null);
      if (stats?.isFile() && stats.size > 0 && stats.mtimeMs * MILLISECOND >= since)
        logs.push({ node, name: `${node}:${folder}/${name}`, bytes: bytesOf(path) });
    }
  }
  return logs;
}

async function* entriesOf(root: string, files: readonly { name: string }[], since: Micros, warn: Warn) {
  for (const { name } of files) {
    try {
      const file = new JournalFile(await readFile(join(root, name)));
      yield* file.entries(since, ({ message }) => warn(`skipped part of ${name}: ${message}`));
    } catch (error) {
      warn(`cannot read ${name}: ${describeError(error)}`);
    }
  }
}

async function journalFiles(root: string, since: Micros, warn: Warn) {
  const files: { name: string; from: Micros; to: Micros }[] = [];
  for (const store of [`${LOG_FOLDERS.system}/journal`, `${LOG_FOLDERS.volatile}/journal`]) {
    for (const machine of (await namesIn(root, store, warn)).filter((name) => MACHINE_ID.test(name))) {
      const names = await namesIn(root, `${store}/${machine}`, warn);
      for (const file of names.filter((name) => SYSTEM_JOURNAL.test(name))) {
        const name = `${store}/${machine}/${file}`;
        await buffer(createReadStream(join(root, name), { end: JOURNAL_HEADER_BYTES }))
          .then((header) => files.push({ name, ...readHeader(header) }))
          .catch((error: unknown) => warn(`cannot read ${name}: ${describeError(error)}`));
      }
    }
  }
  return files.filter(({ to }) => to >= since).sort((a, b) => a.from - b.from);
}

async function namesIn(root: string, folder: string, warn: Warn): Promise<string[]> {
  try {
    return (await readdir(join(root, folder))).sort();
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') warn(`cannot read ${folder}: ${describeError(error)}`);
    return [];
  }
}
