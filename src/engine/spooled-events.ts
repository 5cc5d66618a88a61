import { deserialize, serialize } from 'node:v8';
import { Batch } from '../common/batch.js';
import type { LogEvent } from '../model/event.js';
import type { Spool, SpoolBlock } from '../storage/spool.js';
import { type PackedEvents, packEvents, unpackEvents } from '../timeline/packed-events.js';

/** Each of a machine's sources has a block in memory while they are merged. */
const EVENTS_PER_BLOCK = 100;

/** A list of events that may outgrow memory. */
export class SpooledEvents {
  private readonly blocks: SpoolBlock[] = [];
  private readonly batch = new Batch<LogEvent>(
    (events) => this.blocks.push(this.spool.write(serialize(packEvents(events)))),
    EVENTS_PER_BLOCK,
  );
  readonly push = this.batch.push;

  constructor(private readonly spool: Spool) {}

  /** `eventsIn` reads the list back from what this gives, in any thread. */
  flush(): SpoolBlock[] {
    this.batch.flush();
    return this.blocks;
  }

  [Symbol.iterator](): Generator<LogEvent> {
    return eventsIn(this.spool, this.flush());
  }
}

export function* eventsIn(spool: Spool, blocks: readonly SpoolBlock[]): Generator<LogEvent> {
  for (const bytes of spool.readEach(blocks)) yield* unpackEvents(deserialize(bytes) as PackedEvents);
}
