import { Batch } from '../common/batch.js';
import { copy } from '../common/strings.js';
import type { SetBack } from '../common/time.js';
import { bareReaderFor } from '../events/bare-messages.js';
import { hashToRemember } from '../events/message-cache.js';
import type { Reading } from '../events/reading.js';
import { watching } from '../input/byte-reader.js';
import { noticingIdle } from '../input/idle.js';
import { readLines } from '../input/lines.js';
import { unitOfFile } from '../input/select/unit-hint.js';
import type { Speaker } from '../model/record.js';
import type { Source } from '../model/report.js';
import { Clock } from '../parsers/clock.js';
import { LogParser } from '../parsers/log-parser.js';
import type { Parsed } from '../parsers/packed-records.js';
import type { MarkedRecord } from '../parsers/repeats.js';
import { KERNEL_WORDS } from '../vocabulary/programs.js';
import { understood } from './not-understood.js';
import type { Bench, SourceTask } from './run.js';

const BARE_UPTIME = /^\[[ +]*\d+\.\d+\] (?!\[|(?:\S+ )?kernel: )/;

/** What parsing has shown of a source, as plain data. */
export type ParserSummary = ReturnType<SourceParser['summary']>;

/** `steps` are where the clock was set back, up to the last of these records. A few may have been read already. */
export type RecordSink = (batch: Parsed[], steps: readonly SetBack[], readings?: Reading[]) => void;

/** Takes one source from bytes to records. */
export class SourceParser {
  readonly clock: Clock;
  readonly parser: LogParser;
  readonly speakers = new Set<Speaker>();
  /** Build tools count seconds in brackets too, so that prefix alone does not make a kernel's log. */
  showsKernel = false;

  private readonly parsed: Batch<Parsed>;
  /** The lines that were too long to keep whole. */
  private readonly cutLines: number[] = [];
  private sha256: string | null = null;

  constructor(
    private readonly task: SourceTask,
    { book, spool }: Bench,
    sink: RecordSink,
    /** Its lines are then copied on their way to the other thread. */
    private readonly isRelayed = false,
  ) {
    this.clock = new Clock(task.clock);
    const readBare = bareReaderFor(book.matcher);
    this.parser = new LogParser(this.clock, spool, this.take, readBare, unitOfFile(task.name));
    this.parsed = new Batch((batch) => sink(batch, this.clock.steps));
    if (task.prefixInUtc) this.clock.learnPrefixZone(0);
  }

  async read(bytes: AsyncIterable<Buffer>, onIdle?: () => void): Promise<void> {
    const hash = this.task.checksums ? (await import('node:crypto')).createHash('sha256') : null;
    const summed = hash ? watching(bytes, (chunk) => hash.update(chunk)) : bytes;
    const onCut = () => this.cutLines.push(this.parser.lines);
    const push = (line: string) => this.parser.push(this.isRelayed ? line : copy(line));
    await readLines(onIdle ? noticingIdle(summed, onIdle) : summed, { push }, onCut);
    this.sha256 = hash?.digest('hex') ?? null;
    this.parser.end();
    this.catchUp();
  }

  /** Passes on every record that is complete. */
  catchUp(): void {
    this.parsed.flush();
  }

  /** Passes on whatever is waiting for another line too. */
  pause(): void {
    this.parser.pause();
    this.catchUp();
  }

  summary() {
    const { lines, linesSkipped: skipped, remarks, losses } = this.parser;
    const source: Source = {
      name: this.task.name,
      lines,
      skipped,
      sha256: this.sha256,
      remarks: remarks.all,
    };
    return {
      source,
      basis: this.clock.basis(),
      losses,
      cutLines: this.cutLines,
      ...understood(this, source),
    };
  }

  private readonly take = (record: MarkedRecord): void => {
    this.speakers.add(record.speaker);
    if (record.speaker === 'kernel')
      this.showsKernel ||= !BARE_UPTIME.test(record.text) || KERNEL_WORDS.test(record.body);
    this.parsed.push({
      record,
      hash: hashToRemember(record),
      shiftToUtc: this.clock.shiftToUtc,
      leftOut: this.parser.markers.entriesLeftOut,
    });
  };
}
