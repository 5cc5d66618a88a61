// From the paths that the user gave to the text of each rule file.
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { describeError, UserError } from '../common/errors.js';
import { compareText } from '../common/strings.js';
import { identityOf } from '../input/disk.js';
import { decode } from '../input/encoding.js';

const MAX_BYTES = 1024 * 1024;
/** Hidden names are editors' copies, and the inner links of a mounted ConfigMap. */
const RULE_FILE = /^[^.].*\.ya?ml$/i;

export interface RuleFile {
  path: string;
  text: string;
}

/** A file that is named twice, or is also in a named folder, is read once. */
export async function readRuleFiles(paths: readonly string[]): Promise<RuleFile[]> {
  const files = new Map<string, RuleFile>();
  // The path at hand, for an error to name.
  let path = '';
  try {
    for (path of paths) {
      for (path of await filesIn(path)) {
        const identity = identityOf(path, await stat(path, { bigint: true }));
        if (!files.has(identity)) files.set(identity, { path, text: await readText(path) });
      }
    }
  } catch (error) {
    throw new UserError(`cannot read rules from ${path}: ${describeError(error).replace(/\w$/, '$&.')}`);
  }
  return [...files.values()];
}

async function filesIn(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => RULE_FILE.test(name));
  if (names.length === 0) throw new Error('the folder holds no .yaml or .yml file');
  return names.sort(compareText).map((name) => join(path, name));
}

async function readText(path: string): Promise<string> {
  // A pipe has no size to ask for, so one byte too many is read instead.
  const stream = createReadStream(path, { end: MAX_BYTES });
  let text = '';
  for await (const piece of decode(stream)) text += piece;
  if (stream.bytesRead > MAX_BYTES) throw new Error('it is larger than 1 MiB. Is it a log?');
  return text.replace(/\r\n?/g, '\n');
}
