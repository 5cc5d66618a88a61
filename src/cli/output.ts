// Writes to standard output, or to the file that --out names.
import { once } from 'node:events';
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { describeError, UserError } from '../common/errors.js';
import { asJson } from '../render/json.js';
import type { Options } from './options.js';

const STANDARD_OUTPUT = 1;

export function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line.trimEnd()}\n`).join('');
}

export async function writeOutput(content: string | Iterable<string>, { out }: Options): Promise<void> {
  const pieces = typeof content === 'string' ? [content] : content;
  if (out !== undefined) return writeAtomically(out, pieces);
  for (const piece of pieces) if (!print(piece) && !(await readerCatchesUp())) return;
}

export function writeJsonOrText(data: () => object, lines: () => string[], options: Options): Promise<void> {
  return writeOutput(options.format === 'json' ? asJson(data()) : asText(lines()), options);
}

/** Writes to standard output. False if its reader is behind, or gone. */
export function print(text: string): boolean {
  const stdout: NodeJS.WritableStream = process.stdout;
  // A pipe or a terminal is a socket. Loading that class to ask would slow a short run.
  if ('remoteAddress' in stdout) return stdout.write(text);
  try {
    // For a file, Node's stream makes one system call and does not look at how much it wrote.
    writeFileSync(STANDARD_OUTPUT, text);
    return true;
  } catch (error) {
    throw new UserError(`cannot write the output: ${describeError(error)}.`);
  }
}

/** What a slow reader has not taken yet would pile up in memory. The stream's errors are told in main.ts. */
function readerCatchesUp(): Promise<boolean> {
  return once(process.stdout, 'drain').then(
    () => true,
    () => false,
  );
}

/** Whatever goes wrong, the file has either its old content or all of the new. */
async function writeAtomically(path: string, pieces: Iterable<string>): Promise<void> {
  let temporary = '';
  const cleanUp = () => {
    if (existsSync(temporary)) rmSync(temporary);
  };
  const callOff = onExit(cleanUp);
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe, such as /dev/stdout, must not be replaced.
    if (existing && !existing.isFile()) return await writeFile(path, pieces);
    const target = existing ? realpathSync(path) : path;
    temporary = join(dirname(target), `.${basename(target)}.${crypto.randomUUID().slice(0, 8)}.tmp`);
    await writeFile(temporary, pieces, { flag: 'wx', mode: existing?.mode, flush: true });
    renameSync(temporary, target);
  } catch (error) {
    cleanUp();
    throw new UserError(`cannot write ${path}: ${describeError(error)}. Nothing was changed.`);
  } finally {
    callOff();
  }
}
