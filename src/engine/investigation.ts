import { Workers } from './workers.js';
import type { StoryCache } from '../report/build/nodes.js';
import { ALREADY_COMPLETE, completionOf, type Outline, wholeReport } from '../report/build/outline.js';
import { sumOf } from '../common/collections.js';
import { UserError } from '../common/errors.js';
import type { Micros } from '../common/time.js';
import { Account } from '../input/account.js';
import { type Input, openInputs, type OpenOptions } from '../input/open.js';
import { Shelf } from '../storage/shelf.js';
import type { LogSource } from '../input/source.js';
import { Spool } from '../storage/spool.js';
import type { Report } from '../model/report.js';
import { Context } from '../report/build/context.js';
import { LogText } from '../report/log-text.js';
import { mergeReports } from '../report/merge.js';
import type { KeptLog, RawLine } from '../report/raw-lines.js';
import { SavedReports } from '../report/saved/saved-reports.js';
import { spanOfWindow, type Window } from '../report/window.js';
import { BatchRun } from './batch-run.js';
import { ContainerLogs } from './container-logs.js';
import { LiveRun } from './live-run.js';
import { withInput } from './describe-input.js';
import { explainNoLog } from './not-understood.js';
import { RecordStore } from './record-store.js';
import { Rulebook } from './rulebook.js';
import type { RunOptions, Surroundings } from './run.js';
import { Sources } from './sources.js';

const FOLLOWED_SPOOL_BYTES = 512 * 2 ** 20;

export interface InvestigationOptions extends RunOptions {
  /** Spools every record, so that `rawLines` and `keptLog` can be used. */
  keepLines?: boolean;
  onProgress?: OpenOptions['onProgress'];
}

/** One run over a set of inputs, from bytes to a report. Close it when done. */
export class Investigation {
  readonly filesRead: string[] = [];

  private readonly spool = new Spool();
  private readonly account = new Account();
  private readonly sources = new Sources(this.account);
  private readonly store: RecordStore | undefined;
  private readonly text: LogText;
  private readonly saved: SavedReports;
  private readonly containerLogs = new ContainerLogs(new Shelf(this.spool), this.account);
  private readonly surroundings: Surroundings;
  private readonly workers: Workers;
  /** The input goes to one of these two. */
  private readonly live: LiveRun;
  private readonly batch: BatchRun;
  private readonly stories: StoryCache = new WeakMap();
  private changes = 0;

  constructor(private readonly options: InvestigationOptions) {
    const follows = options.pace === 'follow';
    this.text = new LogText(options.redact ?? true);
    this.saved = new SavedReports(this.text, options.clock, this.account);
    this.store = options.keepLines ? new RecordStore(follows ? FOLLOWED_SPOOL_BYTES : Infinity) : undefined;
    const { spool, store, account, sources, text, containerLogs } = this;
    const book = new Rulebook(options.detectors);
    const surroundings = (this.surroundings = { book, spool, store, account, sources, text, containerLogs });
    this.workers = new Workers(options, surroundings);
    this.live = new LiveRun(options, surroundings, this.workers);
    this.batch = new BatchRun(options, surroundings, this.workers);
  }

  /** Changes whenever a report could have. */
  get revision(): number {
    return this.changes + this.live.pauses + sumOf(this.sources.summaries(), ({ source }) => source.lines);
  }

  get caughtUp(): boolean {
    return this.live.caughtUp;
  }

  get readsSavedReports(): boolean {
    return this.saved.report !== null;
  }

  async read(inputs: readonly Input[]): Promise<void> {
    const { live, batch } = this;
    if (this.options.pace === 'follow' && inputs.length > 1)
      await live.readSideBySide(inputs, (input) => this.open([input]));
    else {
      for await (const source of this.open(inputs))
        await (source.alone ? live.readAlone(source) : batch.add(source));
      if (!live.isUsed) await batch.finish();
    }
    this.changes++;
    this.requireContent();
  }

  /** Tells a followed log that time goes by, so that a rule about a missing line need not wait for another. */
  passTime(now: Micros): void {
    if (this.caughtUp && this.live.passTime(now)) this.changes++;
  }

  /** Throws, saying why, if there is nothing to analyse so far. */
  requireContent(): void {
    const problem = this.saved.report ? null : explainNoLog(this.sources.summaries(), this.account.warnings);
    if (problem) throw new UserError(problem);
  }

  linesIn(source: string): number {
    return this.sources.summaries().find((each) => each.source.name === source)?.source.lines ?? 0;
  }

  /** What is known so far, as plain data. Without `timelines`, those of pods are left empty, which is much quicker. */
  report({ timelines = true } = {}): Report {
    return wholeReport(this.outline(), timelines ? this.stories : null);
  }

  /** The same with stories that tell only what happened inside a window. A saved report stays as it is. */
  async reportWithin(window: Window): Promise<Report> {
    const { live, batch } = this;
    const span = spanOfWindow(window);
    const machines = live.isUsed ? live.outlines(span) : await batch.outlinesWithin(span);
    return wholeReport(this.merge(machines), new WeakMap());
  }

  outline(): Outline {
    return this.merge((this.live.isUsed ? this.live : this.batch).outlines());
  }

  /** The records that a test accepts, source by source, made safe to show. */
  *rawLines(accept: (line: RawLine) => boolean): Generator<RawLine> {
    this.saved.requireLog();
    const { context, shifts } = this.clocks();
    const nodes = this.sources.nodesOfOrigins();
    for (const { origin, ...record } of this.store ?? []) {
      const { source, time, text, eventBody } = record;
      const line = {
        ...record,
        source: context.sourceOf(record),
        node: origin === null ? null : (nodes[source]?.[origin] ?? null),
        time: context.timestampIfAny(time && time + (shifts[source] ?? 0)),
      };
      if (accept(line))
        yield { ...line, text: this.text.quote(text), eventBody: eventBody && this.text.quote(eventBody) };
    }
  }

  /** The log so far, to be read in any order. It has no pages where the lines are not kept. */
  keptLog(): KeptLog {
    const { context, shifts } = this.clocks();
    const pages = (this.store?.pages() ?? []).map((page) => {
      const shift = shifts[page.source] ?? 0;
      return {
        ...page,
        source: context.sourceOf(page),
        timestamp: (time: number) => context.timestamp(time + shift),
      };
    });
    return { pages, text: this.text, isCut: this.store?.isCut ?? false };
  }

  close(): void {
    void this.workers.stop();
    this.spool.close();
    this.store?.close();
  }

  private merge(machines: readonly Outline[]): Outline {
    if (this.saved.report) return { report: this.saved.report, complete: ALREADY_COMPLETE };
    const merged = mergeReports(machines.map(({ report }) => report));
    return {
      report: withInput(merged, this.surroundings, this.live.unreadSoFar()),
      complete: completionOf(machines),
    };
  }

  private clocks(): { context: Context; shifts: Micros[] } {
    const { basis, shifts } = this.sources.clocks();
    // Kept lines have their times as logged.
    return {
      context: new Context({ ...basis, steps: [] }, this.sources.names(this.text), this.text),
      shifts,
    };
  }

  private open(inputs: readonly Input[]): AsyncIterable<LogSource> {
    const { onProgress } = this.options;
    return this.saved.takeFrom(
      openInputs(inputs, {
        account: this.account,
        onProgress,
        onFile: (path) => this.filesRead.push(path),
        onContainerLog: this.containerLogs.add,
      }),
    );
  }
}
