import { Batch } from '../common/batch.js';
import type { LogEvent } from '../model/event.js';
import { OutOfOrderBuffer } from './out-of-order-buffer.js';
import type { Bench, SourceTask } from './run.js';
import { type Relay, SourceReader, type SourceSummary } from './source-reader.js';
import { SteadyTime } from './steady-time.js';

/** Takes a log that is merged with no other from bytes to events, in the order of their times. */
export class LoneReader {
  private readonly reader: SourceReader;
  private readonly buffer: OutOfOrderBuffer;
  private readonly ordered: Batch<LogEvent>;

  constructor(task: SourceTask, bench: Bench, take: (events: LogEvent[]) => void) {
    const steady = new SteadyTime();
    this.ordered = new Batch(take);
    this.buffer = new OutOfOrderBuffer(this.ordered.push);
    this.reader = new SourceReader(task, bench, (event) =>
      this.buffer.push(steady.place(event, this.reader.steps)),
    );
    if (task.pace === 'follow') this.buffer.release();
  }

  async read(input: AsyncIterable<Buffer> | Relay, onPause?: () => void): Promise<void> {
    const pause = () => {
      this.reader.pause();
      this.release();
      onPause?.();
    };
    await this.reader.read(input, onPause && pause);
    this.release();
  }

  catchUp(): void {
    this.reader.catchUp();
    this.ordered.flush();
  }

  summary(): SourceSummary {
    return { ...this.reader.summary(), unsortedFrom: this.buffer.unsortedFrom };
  }

  private release(): void {
    this.buffer.release();
    this.ordered.flush();
  }
}
