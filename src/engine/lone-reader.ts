import type { LogEvent } from '../model/event.js';
import { OutOfOrderBuffer } from './out-of-order-buffer.js';
import type { Bench, SourceTask } from './run.js';
import { SourceReader, type SourceSummary } from './source-reader.js';
import { SteadyTime } from './steady-time.js';

/** A log that is merged with no other puts its own events in the order of their times. */
export class LoneReader extends SourceReader {
  private readonly steady = new SteadyTime();
  private readonly buffer: OutOfOrderBuffer;

  /** `holdsAll` is for a log that is known to be out of order. */
  constructor(task: SourceTask, bench: Bench, onEvent: (event: LogEvent) => void, holdsAll = false) {
    super(task, bench, (event) => this.buffer.push(this.steady.place(event, this.steps)));
    this.buffer = new OutOfOrderBuffer(onEvent, bench.spool, holdsAll);
    if (task.pace === 'follow') this.buffer.release();
  }

  override summary(): SourceSummary {
    return { ...super.summary(), unsortedFrom: this.buffer.unsortedFrom };
  }

  protected override flush(): void {
    super.flush();
    this.buffer.release();
  }
}
