// Which files --out may not replace.
import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { describeError, UserError } from '../common/errors.js';
import type { Input } from '../input/open.js';
import { isLogLine } from '../parsers/envelopes/stored-text.js';
import type { Options } from './options.js';

const STANDARD_INPUT = 0;
const HEAD_BYTES = 4096;
const EXCERPT = '-- klf excerpt --\n';
/** klf writes only text. Archives, compressed logs and journals have a NUL early on. */
const BINARY = /\0/;
/** The first lines of journalctl, its exports, a JSON logger, and dmesg. */
const OTHER_LOG =
  /^(?:-- .* --$|__CURSOR=|\{(?!"schemaVersion").*"(?:ts|time|@?timestamp|msg|MESSAGE|__CURSOR)":|\[ *\d+\.\d+\] |[IWEF]\d{4} \d\d:)/;

/** Refuses, before anything is read, a destination that is one of the inputs under any name, or is another log. */
export function checkDestination({ out, format }: Options, inputs: readonly Input[]): void {
  const target = out && identityOf(out);
  if (!target) return;
  if (inputs.some((input) => identityOf(typeof input === 'string' ? input : STANDARD_INPUT) === target))
    throw new UserError(`--out ${out} is also an input. Choose another name.`);
  const head = headOf(out);
  if (head === '' || head.startsWith(EXCERPT)) return;
  if ((format === 'log' && out.toLowerCase().endsWith('.log')) || beginsLikeLog(head))
    throw new UserError(
      `--out ${out} would replace a log that klf did not write. Choose another name, or remove it.`,
    );
}

function identityOf(file: string | number): string | undefined {
  try {
    const stats = typeof file === 'string' ? statSync(file) : fstatSync(file);
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** A file that cannot be read cannot be told from a log. */
function headOf(path: string): string {
  try {
    const [descriptor, head] = [openSync(path, 'r'), Buffer.alloc(HEAD_BYTES)];
    const length = readSync(descriptor, head);
    closeSync(descriptor);
    return head.toString('utf8', 0, length);
  } catch (error) {
    throw new UserError(`cannot see what --out ${path} would replace: ${describeError(error)}.`);
  }
}

/** A report quotes log lines too, but never on its first two lines. A cut log may begin with half of one. */
function beginsLikeLog(head: string): boolean {
  return BINARY.test(head) || head.split(/\r?\n/, 2).some((line) => isLogLine(line) || OTHER_LOG.test(line));
}
