// The only way to a cluster: the user's own kubectl or oc, so that klf never handles credentials.
import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { ListMeta } from 'kubernetes-types/meta/v1.js';
import { onExit } from 'signal-exit';
import { describeError, errorCode, UserError } from '../../common/errors.js';
import { shorten, stripControls } from '../../common/plain-text.js';
import { shellQuote } from '../../common/strings.js';

const PROGRAMS = ['kubectl', 'oc'];
const DEFAULT_SECONDS = 120;
const KEPT_STDERR = 16 * 1024;
const LONGEST_REASON = 400;

export interface CallOptions {
  stdin?: string | Buffer;
  /** After this long the call is ended, and fails. */
  seconds?: number;
  signal?: AbortSignal;
}

interface Page<Item> {
  items: Item[];
  metadata?: ListMeta;
}

/** A call that failed. The message is kubectl's own reason, on one line. */
export class KubectlError extends UserError {
  constructor(
    message: string,
    /** The server's word for it, such as `Forbidden` or `NotFound`; `Timeout` also when klf stopped waiting. */
    readonly status: string | null = null,
  ) {
    super(message);
  }
}

/** For a `catch` that deals only with a failed call: it throws anything else again. */
export function failureOf(error: unknown): KubectlError {
  if (error instanceof KubectlError) return error;
  throw error;
}

/** Data goes into an argument as `--flag=value` or inside a path, so that it is never read as a flag. */
export class Kubectl {
  private readonly flags: string[];

  /** Takes the flags that go with every call, such as `context`. */
  constructor(flags: Record<string, string | undefined>) {
    this.flags = Object.entries(flags).flatMap(([flag, value]) =>
      value === undefined ? [] : `--${flag}=${value}`,
    );
  }

  /** Yields standard output, and throws a `KubectlError` after it if the call failed. */
  async *stream(
    args: readonly string[],
    { stdin, seconds = DEFAULT_SECONDS, signal }: CallOptions = {},
  ): AsyncGenerator<Buffer> {
    signal?.throwIfAborted();
    const child = await start([...this.flags, ...args]);
    const closed = new Promise((resolve) => child.on('close', resolve));
    let stderr = '';
    const deadline = AbortSignal.timeout(seconds * 1000);
    // A credential plugin that outlives kubectl would hold the pipes open.
    const stop = () => {
      child.kill('SIGKILL');
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const callOff = onExit(stop);
    for (const each of [deadline, signal]) each?.addEventListener('abort', stop);
    child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-KEPT_STDERR)));
    child.stdin.on('error', () => undefined).end(stdin);
    try {
      signal?.throwIfAborted();
      yield* child.stdout;
      await closed;
      if (child.exitCode !== 0) throw failure(stderr, child);
    } catch (error) {
      signal?.throwIfAborted();
      throw deadline.aborted ? new KubectlError(`no complete answer in ${seconds}s`, 'Timeout') : error;
    } finally {
      for (const each of [deadline, signal]) each?.removeEventListener('abort', stop);
      stop();
      callOff();
    }
  }

  /** For the user to run. */
  commandLine(args: readonly string[]): string {
    return ['kubectl', ...this.flags, ...args].map(shellQuote).join(' ');
  }

  text(args: readonly string[], options?: CallOptions): Promise<string> {
    return text(this.stream(args, options));
  }

  /** A list of objects, or one page of it. */
  async list<Item>(args: readonly string[], options?: CallOptions): Promise<Page<Item>> {
    const reply = await this.text(['get', ...args], options);
    try {
      const page = JSON.parse(reply) as { items?: Item[] | null };
      return { ...page, items: page.items ?? [] };
    } catch {
      throw new KubectlError(`the answer is not JSON: ${oneLine(reply) || 'it is empty'}`);
    }
  }
}

async function start(args: readonly string[]): Promise<ChildProcessWithoutNullStreams> {
  for (const program of PROGRAMS) {
    const child = spawn(program, args);
    if (child.pid !== undefined) return child;
    const [error] = (await once(child, 'error')) as unknown[];
    if (errorCode(error) !== 'ENOENT') throw new UserError(`cannot run ${program}: ${describeError(error)}.`);
  }
  throw new UserError('--from-cluster needs kubectl or oc, and neither is on PATH.');
}

/** kubectl's own log lines and warnings come before its verdict. */
function failure(stderr: string, { exitCode, signalCode }: ChildProcess): KubectlError {
  const said = stderr.replace(/^(?:[IWE]\d{4} |Warning: ).*$/gm, '').trim() || stderr;
  const [prefix = '', status] = /^(?:Error from server(?: \((\w+)\))?|error): /.exec(said) ?? [];
  const reason = oneLine(said.slice(prefix.length));
  return new KubectlError(reason || `kubectl ended with ${signalCode ?? `exit code ${exitCode}`}`, status);
}

function oneLine(words: string): string {
  return shorten(stripControls(words).replace(/\s+/g, ' ').trim(), LONGEST_REASON).replace(/\.$/, '');
}
