import { Batch } from '../common/batch.js';
import { bareReaderFor } from '../events/bare-messages.js';
import { unitOfFile } from '../input/select/unit-hint.js';
import type { Spool } from '../storage/spool.js';
import type { Losses } from '../model/losses.js';
import type { Origin } from '../model/origin.js';
import type { Micros, TimeBasis } from '../common/time.js';
import { contentOf, explainShape, explainUnread } from './not-understood.js';
import { Extractor } from '../events/extractor.js';
import type { LineFilter } from '../events/reading.js';
import type { Matcher } from '../events/matcher.js';
import type { LogEvent } from '../model/event.js';
import type { LogRecord, Speaker } from '../model/record.js';
import type { Source } from '../model/report.js';
import { Clock, type ClockOptions } from '../parsers/clock.js';
import { LogParser } from '../parsers/log-parser.js';
import { type MarkedRecord, Repeater } from '../parsers/repeats.js';
import { KERNEL_WORDS } from '../vocabulary/programs.js';
import { ROUTINE_LINES } from '../model/facts.js';

const BARE_UPTIME = /^\[[ +]*\d+\.\d+\] (?!\[|(?:\S+ )?kernel: )/;

/** All that is needed of a source once its events are made, as plain data. */
export interface SourceSummary {
  source: Source;
  origins: readonly Origin[];
  basis: TimeBasis;
  losses: Losses;
  content: ReturnType<typeof contentOf>;
  /** The lines that were too long to keep whole. */
  cutLines: readonly number[];
  /** The first line at which time went back, if that came too late to be put right. */
  unsortedFrom?: number | null;
  /** What it is, if that is known and is no log. */
  shape: string | null;
  unread: ReturnType<typeof explainUnread>;
}

interface ReaderOptions {
  index: number;
  name: string;
  matcher: Matcher;
  filters: readonly LineFilter[];
  spool: Spool;
  clock: ClockOptions;
  onEvent: (event: LogEvent) => void;
  /** Takes each record with the events that were made of it. */
  onRecord: ((record: LogRecord, events: readonly LogEvent[]) => void) | undefined;
}

/** A record, with what the parser knew when it gave it. */
interface Parsed {
  record: MarkedRecord;
  shiftToUtc: Micros | null;
  leftOut: number;
}

/** Takes one source from lines to events. */
export class SourceReader {
  readonly clock: Clock;
  /** How many of each program's records there were. */
  readonly records: Record<Speaker, number> = {
    kubelet: 0,
    runtime: 0,
    distribution: 0,
    kernel: 0,
    systemd: 0,
    event: 0,
    other: 0,
  };

  sha256: string | null = null;
  readonly cutLines: number[] = [];
  /** Build tools count seconds in brackets too, so that prefix alone does not make a kernel's log. */
  showsKernel = false;

  readonly parser: LogParser;
  private readonly extractor: Extractor;
  private readonly parsed = new Batch<Parsed>((batch) => batch.forEach((each) => this.read(each)));
  /** The events of the record at hand, where records are kept. */
  private readonly made: LogEvent[] = [];
  // What is played back was never a line of this source, so it is not kept as one.
  private readonly repeater = new Repeater((record) => {
    this.extractor.push(record);
    this.made.length = 0;
  });

  constructor(private readonly options: ReaderOptions) {
    const { index, name, matcher, filters, spool, onEvent, onRecord } = options;
    const emit = (event: LogEvent) => {
      if (onRecord) this.made.push(event);
      if (event.speaker === 'kernel' && event.fact.kind === 'signal') this.showsKernel = true;
      onEvent(event);
    };
    const take = (record: MarkedRecord) => {
      this.records[record.speaker]++;
      if (record.speaker === 'kernel')
        this.showsKernel ||= !BARE_UPTIME.test(record.text) || KERNEL_WORDS.test(record.body);
      this.parsed.push({
        record,
        shiftToUtc: this.clock.shiftToUtc,
        leftOut: this.parser.markers.entriesLeftOut,
      });
    };
    this.clock = new Clock(options.clock);
    this.extractor = new Extractor({ source: index, matcher, filters, emit });
    this.parser = new LogParser(this.clock, spool, take, bareReaderFor(matcher), unitOfFile(name));
  }

  /** Makes the events of every record that has been parsed. */
  catchUp(): void {
    this.parsed.flush();
  }

  /** Passes on whatever is waiting for another line. */
  pause(): void {
    this.parser.pause();
    this.catchUp();
    this.extractor.flush();
  }

  end(): void {
    this.parser.end();
    this.catchUp();
    this.extractor.end();
  }

  summary(): SourceSummary {
    return {
      source: this.describe(),
      origins: this.extractor.origins.all,
      basis: this.clock.basis(),
      losses: this.parser.losses,
      content: contentOf(this),
      cutLines: this.cutLines,
      shape: explainShape(this),
      unread: explainUnread(this),
    };
  }

  describe(): Source {
    return {
      name: this.options.name,
      lines: this.parser.lines,
      skipped: this.parser.linesSkipped,
      sha256: this.sha256,
      remarks: this.parser.remarks.all,
    };
  }

  private read({ record, shiftToUtc, leftOut }: Parsed): void {
    this.extractor.shiftToUtc = shiftToUtc;
    this.repeater.advanceTo(record);
    this.extractor.push(record);
    // What klf itself cut from an excerpt was routine, so the excerpt is judged as its log was.
    if (leftOut >= ROUTINE_LINES) this.extractor.noteRoutine(record, leftOut);
    this.options.onRecord?.(record, this.made.splice(0));
  }
}
