// The files that a path stands for.
import { type BigIntStats, createReadStream, readFileSync, statSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describeError } from '../common/errors.js';
import type { Account } from './account.js';
import { type Found, judgeFound, judgePath } from './select/by-path.js';
import { ownerOf } from './select/log-owner.js';
import { standsForLog } from './select/passed-over.js';
import type { InputFile } from './source.js';

const CHUNK_BYTES = 256 * 1024;
/** Container logs come in thousands, and allocating a large chunk for each costs more than reading it. */
const SMALL_CHUNK_BYTES = 64 * 1024;
const LOG_FOLDER_OR_FILE = /^(?:var|logs?)$|\.log(?:\.|$)/;

/** Throws if the path itself is not there. `given` are all the paths of the run. */
export async function filesAt(
  path: string,
  account: Account,
  given: readonly string[],
): Promise<InputFile[]> {
  const stats = await stat(path);
  if (stats.isDirectory()) return walk(path, account, given);
  return [{ name: path, bytes: bytesOf(path), size: stats.isFile() ? stats.size : undefined }];
}

/** Only a file found in a folder is trusted to be as small as it says, since those in /proc are not. */
export async function* bytesOf(path: string, size = Infinity, found?: Found): AsyncGenerator<Buffer> {
  const highWaterMark = found?.owner ? SMALL_CHUNK_BYTES : CHUNK_BYTES;
  if (size > SMALL_CHUNK_BYTES) yield* createReadStream(path, { highWaterMark });
  // A stream's four trips to the thread pool would cost many times more. Keys and signals are heard between files.
  else yield await setImmediate().then(() => readFileSync(path));
}

/**
 * The files under a folder that may be a node's or a container's logs, by code point. Links to folders are not
 * followed: they loop, and in an unpacked bundle they lead to this machine's own logs.
 */
async function walk(root: string, account: Account, given: readonly string[]): Promise<InputFile[]> {
  const byIdentity = new Map<string, InputFile>();

  async function visit(folder: string): Promise<void> {
    const path = join(root, folder);
    const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) =>
      account.cannotRead(path, describeError(error)),
    );
    for (const entry of entries ?? []) {
      const inside = folder + entry.name;
      if (entry.isDirectory()) await visit(`${inside}/`);
      else await consider(inside, entry.isSymbolicLink());
    }
  }

  async function consider(inside: string, isLink: boolean): Promise<void> {
    const path = join(root, inside);
    // Whatever a container's log holds is quoted, so a link must not pass off another file as one.
    const found = judgeFound(path, inside, !isLink || ownerOf(await realPathOf(path)) !== null);
    if (!found) return;
    let stats: BigIntStats;
    try {
      // A trip to the thread pool for each file would cost more than the call.
      stats = statSync(path, { bigint: true });
    } catch (error) {
      // Bundles are full of dangling links.
      if (!isLink || found.likelihood === 'likely' || standsForLog(inside))
        account.cannotRead(path, describeError(error));
      return;
    }
    if (stats.isDirectory() && (await hidesLogs(inside)))
      account.notRead(path, `${path} is a link to a folder, and was not followed. Give it as an input too`);
    // glog's `kubelet.INFO` is a link to a file whose name says more.
    const identity = identityOf(path, stats);
    if (!stats.isFile() || (isLink && byIdentity.has(identity))) return;
    const size = Number(stats.size);
    byIdentity.set(identity, { name: path, bytes: bytesOf(path, size, found), size, found });
  }

  /** Whether a link leads out of all that was given, to what may be a node's logs. */
  async function hidesLogs(link: string): Promise<boolean> {
    const target = await realPathOf(join(root, link));
    if (isWithin(await realPathOf(root), target)) return false;
    for (const path of given) if (isWithin(target, await realPathOf(path))) return false;
    const mayBeLog = (name: string) => {
      const likelihood = judgePath(`${link}/${name}`);
      return likelihood === 'likely' || (likelihood === 'possible' && LOG_FOLDER_OR_FILE.test(name));
    };
    return standsForLog(link) || (await readdir(target).catch(() => [])).some(mayBeLog);
  }

  await visit('');
  return [...byIdentity.values()].sort((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name)));
}

/** The same for all names of one file, where its file system can tell. */
export function identityOf(path: string, { dev, ino }: BigIntStats): string {
  return ino === 0n ? path : `${dev}:${ino}`;
}

function realPathOf(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

function isWithin(path: string, folder: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}
