// Runs tasks in worker threads once the input proves large enough to pay for them, and otherwise in this thread.
import type { MessagePort } from 'node:worker_threads';
import type { ByteReader } from '../input/byte-reader.js';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import type { Tinypool } from 'tinypool';
import { describeError, UserError } from '../common/errors.js';
import { FEW_PENDING_BYTES, Spool } from '../storage/spool.js';
import type { ParserSummary, RecordSink } from './source-parser.js';
import type { Bench, RunOptions, SourceTask } from './run.js';
import { type JudgedMachine, judgeMachine, type MachineTask, type ReadSource, readSource } from './tasks.js';
import type { WorkerSettings } from './worker.js';

/** A worker has to load and warm up the whole program. */
const WORTH_WORKERS_BYTES = 12e6;
/** One that only parses has much less to warm up. */
const WORTH_RELAY_BYTES = 4e6;
/** Half of the usual room, since each worker has its own. */
const LIMITS = { maxYoungGenerationSizeMb: 24 };
/** Each has a heap of its own, and one thread unpacks for all. */
const MOST_THREADS = 16;
/** A worker that has warmed up is kept for the next task. */
const IDLE_MILLISECONDS = 600_000;

/** Why a worker gave nothing. */
export interface Failure {
  failure: string;
}

type Tasks = typeof import('./worker.js');
type Outcome<Result> = Promise<Result | Failure>;

export class Workers {
  readonly threads: number;

  private pool: Promise<Tinypool> | undefined;
  private bytes = 0;
  private readonly reading = new Set<Promise<unknown>>();
  private readonly spools = new Set<Spool>();
  private readonly watched = new WeakSet<object>();

  constructor(
    private readonly options: RunOptions,
    private readonly bench: Bench,
  ) {
    this.threads = options.ruleFiles ? Math.min(availableParallelism(), MOST_THREADS) : 1;
  }

  /** Resolves once the bytes are taken. `onRead` may be called later, and at the latest by `finishReading`. */
  async read(
    task: SourceTask,
    bytes: AsyncIterable<Buffer>,
    onRead: (result: ReadSource | Failure) => void,
  ): Promise<void> {
    // Lines that are kept go to this thread's store.
    if (this.threads === 1 || this.bench.store) return onRead(await readSource(task, bytes, this.bench));
    const spool = new Spool(FEW_PENDING_BYTES);
    this.spools.add(spool);
    for await (const chunk of bytes) spool.write(chunk);
    this.bytes += spool.size;
    const result = this.paysOff
      ? this.inWorker('read', { task, bytes: spool.share() })
      : Promise.resolve(await readSource(task, spool.chunks(), this.bench));
    const reading: Promise<unknown> = result.then((read) => {
      onRead(read);
      spool.close();
      this.spools.delete(spool);
      this.reading.delete(reading);
    });
    this.reading.add(reading);
    // Unpacking runs only a little ahead, so that few sources lie on disk at once.
    while (this.reading.size > 2 * this.threads) await Promise.race(this.reading);
  }

  /** Whether a lone log is long enough to be relayed. One that is watched as it comes cannot wait to show that. */
  async paysOffFor(bytes: ByteReader): Promise<boolean> {
    if (this.threads === 1 || this.options.pace) return false;
    return (await bytes.peek(WORTH_RELAY_BYTES)).length === WORTH_RELAY_BYTES;
  }

  async relay(task: SourceTask, bytes: ByteReader, sink: RecordSink): Promise<ParserSummary> {
    const { relay } = await import('./relay.js');
    const { port1: port, port2: theirs } = new (await import('node:worker_threads')).MessageChannel();
    const waiting = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const parsing = this.inWorker('relay', { task, port: theirs, waiting }, [theirs]).then((result) => {
      if (result) throw new UserError(`cannot read ${task.name}: its worker stopped: ${result.failure}`);
    });
    try {
      const [summary] = await Promise.all([relay(bytes, { port, waiting }, sink), parsing]);
      if (bytes.failure) throw bytes.failure;
      return summary;
    } finally {
      port.close();
      await this.stop();
    }
  }

  async finishReading(): Promise<void> {
    await Promise.all(this.reading);
  }

  async judge(task: MachineTask): Outcome<JudgedMachine> {
    return this.paysOff ? this.inWorker('judge', task) : judgeMachine(task, this.bench);
  }

  /** Frees the workers' memory. Another task starts them anew. */
  async stop(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    await (await pool)?.destroy();
    for (const spool of this.spools) spool.close();
  }

  private get paysOff(): boolean {
    return this.bytes >= WORTH_WORKERS_BYTES;
  }

  private async inWorker<Name extends keyof Tasks>(
    name: Name,
    work: Parameters<Tasks[Name]>[0],
    transferList: MessagePort[] = [],
  ): Outcome<Awaited<ReturnType<Tasks[Name]>>> {
    try {
      const pool = await (this.pool ??= this.start(name === 'relay'));
      const result = pool.run(work, { name, transferList });
      this.watchThreads(pool);
      return (await result) as Awaited<ReturnType<Tasks[Name]>>;
    } catch (error) {
      return { failure: describeError(error) };
    }
  }

  /** The pool knows of a thread's death only by its error, and would wait for ever on one that just exits. */
  private watchThreads(pool: Tinypool): void {
    for (const thread of pool.threads) {
      if (this.watched.has(thread)) continue;
      this.watched.add(thread);
      thread.once('exit', (code: number) => {
        if (pool.threads.includes(thread)) thread.emit('error', new Error(`it exited with code ${code}`));
        this.watchThreads(pool);
        // Threads that die while they start are not replaced, so nothing would take the tasks that wait.
        if (pool.threads.length === 0 && pool.queueSize > 0) void pool.destroy();
      });
    }
  }

  private async start(onlyParses: boolean): Promise<Tinypool> {
    const { Tinypool } = await import('tinypool');
    const { ruleFiles = [], redact = true } = this.options;
    // A relay leaves nothing on the spool, and once that is shared it writes each small thing by itself.
    const spool = onlyParses ? null : this.bench.spool.share();
    const pool = new Tinypool({
      workerData: { spool, ruleFiles, redact } satisfies WorkerSettings,
      filename: pathToFileURL(createRequire(import.meta.url).resolve('#worker')).href,
      // The caller's options may not suit a worker, which refuses --input-type.
      execArgv: [],
      resourceLimits: LIMITS,
      minThreads: 1,
      maxThreads: this.threads,
      idleTimeout: IDLE_MILLISECONDS,
    });
    // A worker that dies between tasks has lost nothing, and is replaced.
    return pool.on('error', () => undefined);
  }
}
