// A worker parses a long lone log and reads its warnings and errors, while this thread does the rest.
// These are the two ends of the channel.
import { on, once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import type { SetBack } from '../common/time.js';
import { MessageCache } from '../events/message-cache.js';
import { readingOf, type Reading } from '../events/reading.js';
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
  | { is: 'records'; packed: PackedRecords; readings: Reading[]; steps: readonly SetBack[] }
  | { is: 'end'; summary: ParserSummary };

/** The main thread's end. It never ends if the worker dies. */
export async function relay(
  bytes: ByteReader,
  { port, waiting }: Omit<RelayTask, 'task'>,
  sink: RecordSink,
): Promise<ParserSummary> {
  const send = async (room: ArrayBuffer) => {
    const chunk = new Uint8Array(room, 0, (await bytes.take(CHUNK_BYTES)).copy(new Uint8Array(room)));
    port.postMessage(chunk, [room]);
  };
  let sending = Promise.resolve();
  for (;;) {
    // One at a time: a listener would unpack all that waits, and keep the input from being read meanwhile.
    const news = (receiveMessageOnPort(port)?.message ??
      ((await once(port, 'message')) as unknown[])[0]) as News;
    if (news.is === 'end') return news.summary;
    if (news.is === 'wanting-bytes') sending = sending.then(() => send(news.room));
    else {
      sink(unpackRecords(news.packed), news.steps, news.readings);
      Atomics.sub(waiting, 0, 1);
      Atomics.notify(waiting, 0);
      await setImmediate();
    }
  }
}

/** The worker's end. */
export async function parseRelayed({ task, port, waiting }: RelayTask, bench: Bench): Promise<void> {
  const tell = (news: News) => port.postMessage(news);
  const cache = new MessageCache((record) => readingOf(record, bench.book));
  const sink: RecordSink = (batch, steps) => {
    // All but information is searched for every rule's words. That is half of the reading, and evens out the threads.
    const readings = cache.readAll(batch, [], ({ level }) => level !== 'I');
    const ahead = Atomics.add(waiting, 0, 1) + 1;
    tell({ is: 'records', packed: packRecords(batch), readings, steps });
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
      // Each line that it remembers keeps a whole piece of the input.
      cache.clear();
    }
  }
  const parser = new SourceParser(task, bench, sink, true);
  await parser.read(chunks());
  tell({ is: 'end', summary: parser.summary() });
}
