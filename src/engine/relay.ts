// A long lone log is read in a worker while this thread builds its timelines. These are the two ends of the channel.
import { on } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import type { ByteReader } from '../input/byte-reader.js';
import type { LogEvent } from '../model/event.js';
import { type PackedEvents, packEvents, unpackEvents } from '../timeline/packed-events.js';
import { LoneReader } from './lone-reader.js';
import type { SourceSummary } from './source-reader.js';
import type { Bench, SourceTask } from './run.js';

const CHUNK_BYTES = 2 ** 18;
/** How far the worker may get ahead. It must not run dry while this thread judges pods or collects garbage. */
const CHUNKS_AHEAD = 16;
/** The same in batches of events, since a reversed log gives all at its end. The lines held back at first must fit. */
const BATCHES_AHEAD = 300;

export interface RelayTask {
  task: SourceTask;
  port: MessagePort;
  /** How many batches are on their way, in memory that both threads see. */
  waiting: Int32Array;
}

type News =
  | { is: 'wanting-bytes' }
  | { is: 'events'; packed: PackedEvents }
  | { is: 'summary' | 'end'; summary: SourceSummary };

export interface Listener {
  onEvents: (events: LogEvent[]) => void;
  /** It comes before any events that may need machines to be decided, and at the end. */
  onSummary: (summary: SourceSummary) => void;
}

/** The main thread's end. It fails as `signal` does. */
export async function relay(
  bytes: ByteReader,
  { port, waiting }: Omit<RelayTask, 'task'>,
  { onEvents, onSummary }: Listener,
  signal: AbortSignal,
): Promise<void> {
  for await (const [news] of on(port, 'message', { signal }) as AsyncIterable<[News]>) {
    if (news.is === 'wanting-bytes') {
      const chunk = new Uint8Array(await bytes.take(CHUNK_BYTES));
      port.postMessage(chunk, [chunk.buffer]);
    } else if (news.is === 'events') {
      onEvents(unpackEvents(news.packed));
      Atomics.sub(waiting, 0, 1);
      Atomics.notify(waiting, 0);
    } else onSummary(news.summary);
    if (news.is === 'end') return;
  }
}

/** The worker's end. */
export async function readRelayed({ task, port, waiting }: RelayTask, bench: Bench): Promise<void> {
  const tell = (news: News) => port.postMessage(news);
  const isFirst = firstsOfOrigins();
  const reader = new LoneReader(task, bench, (events) => {
    if (events.filter(isFirst).length > 0) tell({ is: 'summary', summary: reader.summary() });
    const ahead = Atomics.add(waiting, 0, 1) + 1;
    tell({ is: 'events', packed: packEvents(events) });
    if (ahead >= BATCHES_AHEAD) Atomics.wait(waiting, 0, ahead);
  });

  async function* chunks(): AsyncGenerator<Buffer> {
    for (let asked = 0; asked < CHUNKS_AHEAD; asked++) tell({ is: 'wanting-bytes' });
    for await (const [chunk] of on(port, 'message') as AsyncIterable<[Uint8Array]>) {
      if (chunk.length === 0) return;
      tell({ is: 'wanting-bytes' });
      yield Buffer.from(chunk.buffer);
    }
  }
  await reader.read(chunks());
  tell({ is: 'end', summary: reader.summary() });
}

/** Machines are decided at an origin's first tick, and at the first thing that it says. */
function firstsOfOrigins(): (event: LogEvent) => boolean {
  const [ticked, spoken] = [new Set<number>(), new Set<number>()];
  return ({ origin, fact }) => {
    const known = fact.kind === 'tick' ? ticked : spoken;
    return known.size < known.add(origin).size;
  };
}
