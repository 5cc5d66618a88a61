// A long lone log is parsed in a worker while this thread reads its records. These are the two ends of the channel.
import { on } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import type { SetBack } from '../common/time.js';
import type { ByteReader } from '../input/byte-reader.js';
import { type PackedRecords, packRecords, unpackRecords } from '../parsers/packed-records.js';
import type { Bench, SourceTask } from './run.js';
import { type ParserSummary, type RecordSink, SourceParser } from './source-parser.js';

const CHUNK_BYTES = 2 ** 18;
/** How far the worker may get ahead. This thread must not run dry while the worker collects garbage. */
const CHUNKS_AHEAD = 12;
/** The same in batches of records, since a reversed log gives all at its end. */
const BATCHES_AHEAD = 50;

export interface RelayTask {
  task: SourceTask;
  port: MessagePort;
  /** How many batches are on their way, in memory that both threads see. */
  waiting: Int32Array;
}

type News =
  | { is: 'wanting-bytes'; room: ArrayBuffer }
  | { is: 'records'; packed: PackedRecords; steps: readonly SetBack[] }
  | { is: 'end'; summary: ParserSummary };

/** The main thread's end. It never ends if the worker dies. */
export function relay(
  bytes: ByteReader,
  { port, waiting }: Omit<RelayTask, 'task'>,
  sink: RecordSink,
): Promise<ParserSummary> {
  const send = async (room: ArrayBuffer) => {
    const chunk = new Uint8Array(room, 0, (await bytes.take(CHUNK_BYTES)).copy(new Uint8Array(room)));
    port.postMessage(chunk, [room]);
  };
  let sending = Promise.resolve();
  return new Promise((resolve, reject) => {
    const hear = async (news: News) => {
      if (news.is === 'end') return resolve(news.summary);
      if (news.is === 'wanting-bytes') return (sending = sending.then(() => send(news.room)));
      sink(unpackRecords(news.packed), news.steps);
      Atomics.sub(waiting, 0, 1);
      Atomics.notify(waiting, 0);
    };
    // An iterator would unpack all that waits at once, and the collector would have to move it.
    port.on('message', (news: News) => void hear(news).catch(reject));
  });
}

/** The worker's end. */
export async function parseRelayed({ task, port, waiting }: RelayTask, bench: Bench): Promise<void> {
  const tell = (news: News) => port.postMessage(news);
  const sink: RecordSink = (batch, steps) => {
    const ahead = Atomics.add(waiting, 0, 1) + 1;
    tell({ is: 'records', packed: packRecords(batch), steps });
    if (ahead >= BATCHES_AHEAD) Atomics.wait(waiting, 0, ahead);
  };

  // The same few buffers go back and forth: new ones would pile up until a full collection.
  const ask = (room: ArrayBuffer) => port.postMessage({ is: 'wanting-bytes', room } satisfies News, [room]);
  async function* chunks(): AsyncGenerator<Buffer> {
    for (let asked = 0; asked < CHUNKS_AHEAD; asked++) ask(new ArrayBuffer(CHUNK_BYTES));
    for await (const [chunk] of on(port, 'message') as AsyncIterable<[Uint8Array<ArrayBuffer>]>) {
      if (chunk.length === 0) return;
      yield Buffer.from(chunk.buffer, 0, chunk.length);
      ask(chunk.buffer);
    }
  }
  const parser = new SourceParser(task, bench, sink, true);
  await parser.read(chunks());
  tell({ is: 'end', summary: parser.summary() });
}
