// From what the user gave to each log in it.
import { sumOf } from '../common/collections.js';
import { describeError, UserError } from '../common/errors.js';
import { formatCount } from '../common/strings.js';
import type { LogOwner } from '../model/container-log.js';
import { Account } from './account.js';
import { watching } from './byte-reader.js';
import { filesAt } from './disk.js';
import { Budget, MAX_PICKED_LOGS } from './limits.js';
import { placeOf } from './select/layouts.js';
import { isNamedAsLog, missingLogs, type PassedOver } from './select/passed-over.js';
import type { InputFile, LogSource, NamedBytes } from './source.js';
import { unpack } from './unpack.js';

/** A cluster's files are known only as they arrive. Each can be read until the next is asked for. */
type Fetch = (account: Account, onStep: (step: string) => void) => AsyncIterable<NamedBytes>;

/** A path, bytes with the name to cite them by, or a cluster. */
export type Input = string | NamedBytes | { fetch: Fetch };

export interface OpenOptions {
  /** Told about whatever could not be read, when the rest still can. */
  account: Account;
  /** Told about each file on disk that held a log. */
  onFile?: (path: string) => void;
  /** Given the last lines of each container's log in a folder or archive. */
  onContainerLog?: (name: string, owner: LogOwner, ending: string) => void;
  /** Counts bytes as they are stored. The total is null when an input is a pipe or a cluster, until its end. */
  onProgress?: (bytesRead: number, totalBytes: number | null, step?: string) => void;
}

/**
 * Yields each log among the inputs, and throws a `UserError` if there is none. Read one to its end before
 * asking for the next.
 */
export async function* openInputs(
  inputs: readonly Input[],
  { account, onProgress, onFile, onContainerLog }: OpenOptions,
): AsyncGenerator<LogSource> {
  let [logs, containerLogs, bytesRead] = [0, 0, 0];
  let step: string | undefined;
  const listed = await listInputs(inputs, account, (text) => onProgress?.(bytesRead, null, (step = text)));
  const sizes = listed.flatMap(({ files }) =>
    Array.isArray(files) ? files.map(({ size }) => size) : undefined,
  );
  const total = sizes.includes(undefined) ? null : sumOf(sizes, Number);
  const advance = (bytes: number) => onProgress?.((bytesRead += bytes), total, step);

  const read: string[] = [];
  const passedOver: PassedOver[] = [];
  const onEnding = (name: string, owner: LogOwner, ending: string) => {
    onContainerLog?.(name, owner, ending);
    containerLogs++;
  };

  async function* logsIn(input: Listed): AsyncGenerator<LogSource> {
    for await (const file of input.files) {
      const { node, prefixInUtc, size } = file;
      if (node) account.fetchedFrom.set(file.name, node);
      const [budget, end] = [new Budget(), bytesRead + (size ?? 0)];
      const stored = watching(file.bytes, ({ length }) => {
        budget.earn(length);
        advance(length);
      });
      const item = { ...file, bytes: stored, layers: 0, budget, account, passedOver, onEnding };
      for await (const { name, bytes, found, isEmpty } of unpack(item)) {
        if (++logs > MAX_PICKED_LOGS && found) {
          const limit = `there are more than ${formatCount(MAX_PICKED_LOGS)} logs`;
          return account.notRead(input.name, `stopped at ${name}: ${limit}`, 'part');
        }
        if (!isEmpty) read.push(name);
        if (size !== undefined) onFile?.(file.name);
        const isFetched = !Array.isArray(input.files);
        const alone = inputs.length === 1 && !found && !isFetched;
        const place = isFetched ? { folder: node ?? null, name: node ?? null } : placeOf(name);
        const reopen = alone && size !== undefined ? () => logAt(file.name) : undefined;
        const isIncidental = found && !isNamedAsLog(name);
        yield { name, bytes, node, prefixInUtc, alone, place, isIncidental, reopen };
      }
      if (end > bytesRead) advance(end - bytesRead);
    }
  }

  const barren: string[] = [];
  for (const input of listed) {
    const before = logs + containerLogs + account.count;
    yield* logsIn(input);
    if (logs + containerLogs + account.count === before) barren.push(input.name);
  }
  onProgress?.(bytesRead, bytesRead, step);
  // An empty input that stands alone is explained with more care, once it is known that there is no log.
  for (const { name, isEmpty, isGiven } of missingLogs(passedOver, read)) {
    const problem = isEmpty ? 'is empty' : "holds no line of a node's log";
    if (!isGiven || inputs.length > 1)
      account.notRead(name, `${name === '-' ? 'standard input' : name} ${problem}`);
  }
  for (const name of barren) account.notRead(name, nothingIn(name));
  if (logs === 0)
    throw new UserError(account.unread[0]?.reason ?? nothingIn(listed.map(({ name }) => name).join(', ')));
}

/** Whatever is wrong with it was told when it was first read. */
async function* logAt(path: string): AsyncGenerator<Buffer> {
  for await (const { bytes } of openInputs([path], { account: new Account() })) yield* bytes;
}

interface Listed {
  name: string;
  files: InputFile[] | AsyncIterable<InputFile>;
}

async function listInputs(
  inputs: readonly Input[],
  account: Account,
  onStep: (step: string) => void,
): Promise<Listed[]> {
  const paths = inputs.filter((input) => typeof input === 'string');
  const listed: Listed[] = [];
  for (const input of inputs) {
    if (typeof input === 'string') {
      try {
        listed.push({ name: input, files: await filesAt(input, account, paths) });
      } catch (error) {
        const problem = `cannot read ${input}: ${describeError(error)}`;
        if (inputs.length === 1) throw new UserError(`${problem}. Check the path, or pipe the log in.`);
        account.notRead(input, problem);
      }
    } else if ('fetch' in input) listed.push({ name: 'the cluster', files: input.fetch(account, onStep) });
    else listed.push({ name: input.name, files: [input] });
  }
  return listed;
}

function nothingIn(name: string): string {
  return `no kubelet, runtime or system log found in ${name}. If one is there, give that file itself`;
}
