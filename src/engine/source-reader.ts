import type { SetBack } from '../common/time.js';
import { Extractor } from '../events/extractor.js';
import { MessageCache } from '../events/message-cache.js';
import { readingOf, type Reading } from '../events/reading.js';
import type { LogEvent } from '../model/event.js';
import { ROUTINE_LINES } from '../model/facts.js';
import type { Origin } from '../model/origin.js';
import type { LogRecord } from '../model/record.js';
import { Repeater } from '../parsers/repeats.js';
import type { Bench, SourceTask } from './run.js';
import { type ParserSummary, type RecordSink, SourceParser } from './source-parser.js';

/** All that is needed of a source once its events are made, as plain data. */
export interface SourceSummary extends ParserSummary {
  origins: readonly Origin[];
  /** The first line at which time went back, if that came too late to be put right. */
  unsortedFrom?: number | null;
}

/** Parses a source in another thread. */
export type Relay = (sink: RecordSink) => Promise<ParserSummary>;

/** Takes one source from bytes to events. */
export class SourceReader {
  /** Where the clock was set back, as far as the events so far reach. */
  protected steps: readonly SetBack[] = [];

  private readonly parser: SourceParser;
  private readonly extractor: Extractor;
  private readonly cache = new MessageCache((record) => readingOf(record, this.bench.book));
  private relayed: ParserSummary | undefined;
  private hasKernelSignals = false;
  /** The events of the record at hand, where records are kept. */
  private readonly made: LogEvent[] = [];
  // What is played back was never a line of this source, so it is not kept as one.
  private readonly repeater = new Repeater((record) => {
    this.extractor.push(record, this.cache.of(record));
    this.made.length = 0;
  });

  constructor(
    private readonly task: SourceTask,
    private readonly bench: Bench,
    onEvent: (event: LogEvent) => void,
  ) {
    const emit = (event: LogEvent) => {
      if (bench.store) this.made.push(event);
      if (event.speaker === 'kernel' && event.fact.kind === 'signal') this.hasKernelSignals = true;
      onEvent(event);
    };
    this.extractor = new Extractor(task.index, emit);
    this.parser = new SourceParser(task, bench, this.take);
  }

  /** With `onPause`, nothing waits for another line while the input is idle. */
  async read(input: AsyncIterable<Buffer> | Relay, onPause?: () => void): Promise<void> {
    const onIdle = () => {
      this.pause();
      onPause?.();
    };
    if (typeof input === 'function') this.relayed = await input(this.take);
    else await this.parser.read(input, onPause && onIdle);
    this.cache.clear();
    this.flush();
  }

  /** Makes the events of every record that has been parsed. */
  catchUp(): void {
    this.parser.catchUp();
  }

  /** Passes on whatever is waiting for another line. */
  pause(): void {
    this.parser.pause();
    this.flush();
  }

  summary(): SourceSummary {
    const parsed = this.relayed ?? this.parser.summary();
    const content = this.hasKernelSignals ? 'node' : parsed.content;
    return { ...parsed, content, origins: this.extractor.origins.all };
  }

  protected flush(): void {
    this.extractor.flush();
  }

  private readonly take: RecordSink = (batch, steps, known) => {
    this.steps = steps;
    const readings = this.cache.readAll(batch, known);
    batch.forEach(({ record, shiftToUtc, leftOut }, at) => {
      this.extractor.shiftToUtc = shiftToUtc;
      this.repeater.advanceTo(record);
      this.extractor.push(record, readings[at] as Reading);
      // What klf itself cut from an excerpt was routine, so the excerpt is judged as its log was.
      if (leftOut >= ROUTINE_LINES) this.extractor.noteRoutine(record, leftOut);
      if (this.bench.store) this.keep(record, this.made.splice(0));
    });
  };

  private keep(record: LogRecord, events: readonly LogEvent[]): void {
    const { store, book } = this.bench;
    const origin = events.findLast(({ line }) => line === record.line)?.origin ?? null;
    store?.add(this.task.index, record, book.topicsOf(events), origin);
  }
}
