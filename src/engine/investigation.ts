import type { StoryCache } from '../report/build/pods.js';
import { ALREADY_COMPLETE, completionOf, type Outline, wholeReport } from '../report/build/outline.js';
import { sumOf } from '../common/collections.js';
import { UserError } from '../common/errors.js';
import type { Micros } from '../common/time.js';
import { type Input, openInputs, type OpenOptions } from '../input/open.js';
import type { LogSource } from '../input/source.js';
import type { Report } from '../model/report.js';
import { Context } from '../report/build/context.js';
import { mergeReports } from '../report/merge.js';
import type { KeptLog } from '../report/kept-log.js';
import { SavedReports } from '../report/saved/saved-reports.js';
import { spanOfWindow, type Window } from '../report/window.js';
import { BatchRun } from './batch-run.js';
import { LiveRun } from './live-run.js';
import { withInput } from './describe-input.js';
import { explainNoLog } from './not-understood.js';
import { Run, type RunOptions } from './run.js';

export interface InvestigationOptions extends RunOptions {
  onProgress?: OpenOptions['onProgress'];
}

/** One run over a set of inputs, from bytes to a report. Close it when done. */
export class Investigation {
  readonly filesRead: string[] = [];

  private readonly run: Run;
  readonly saved: SavedReports;
  /** The input goes to one of these two. */
  readonly live: LiveRun;
  private readonly batch: BatchRun;
  private readonly stories: StoryCache = new WeakMap();
  private changes = 0;

  constructor(private readonly options: InvestigationOptions) {
    const run = (this.run = new Run(options));
    this.saved = new SavedReports(run.text, options.clock, run.account);
    this.live = new LiveRun(run);
    this.batch = new BatchRun(run);
  }

  /** Changes whenever a report could have. */
  get revision(): number {
    return (
      this.changes + this.live.pauses + sumOf(this.run.sources.summaries(), ({ source }) => source.lines)
    );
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
    if (this.live.caughtUp && this.live.passTime(now)) this.changes++;
  }

  /** Throws, saying why, if there is nothing to analyse so far. */
  requireContent(): void {
    const { sources, account } = this.run;
    const problem = this.saved.report ? null : explainNoLog(sources.summaries(), account.warnings);
    if (problem) throw new UserError(problem);
  }

  linesIn(source: string): number {
    return this.run.sources.summaries().find((each) => each.source.name === source)?.source.lines ?? 0;
  }

  /** What is known so far, as plain data. Without `timelines`, those of pods are left empty, which is much quicker. */
  report({ timelines = true } = {}): Report {
    return wholeReport(this.outline(), timelines ? this.stories : null);
  }

  /** The same with stories that tell only what happened inside a window. A saved report stays as it is. */
  async reportWithin(window: Window): Promise<Report> {
    const { live, batch } = this;
    const span = spanOfWindow(window);
    const machines = live.isUsed ? live.outlines(span) : await batch.judge(span);
    return wholeReport(this.merge(machines), new WeakMap());
  }

  outline(): Outline {
    return this.merge(this.live.isUsed ? this.live.outlines() : this.batch.outlines);
  }

  /** The log so far, to be read in any order. It has no pages where the lines are not kept. */
  keptLog(): KeptLog {
    const { sources, store, text } = this.run;
    const [names, machines] = [sources.names(text), sources.machinesOfOrigins()];
    // Kept lines have their times as logged, each on its own source's scale.
    const { basis, shifts } = sources.clocks();
    const context = new Context({ ...basis, steps: [] }, [], text);
    const pages = store?.pages((source) => ({
      name: names[source] ?? '',
      machines: machines[source] ?? [],
      timestamp: (time) => (time === null ? null : context.timestamp(time + (shifts[source] ?? 0))),
    }));
    return { pages: pages ?? [], text, isCut: store?.isCut ?? false };
  }

  close(): void {
    void this.run.workers.stop();
    this.run.spool.close();
    this.run.store?.close();
  }

  private merge(machines: readonly Outline[]): Outline {
    if (this.saved.report) return { report: this.saved.report, complete: ALREADY_COMPLETE };
    const merged = mergeReports(machines.map(({ report }) => report));
    return {
      report: withInput(merged, this.run, this.live.unreadSoFar()),
      complete: completionOf(machines),
    };
  }

  private open(inputs: readonly Input[]): AsyncIterable<LogSource> {
    const { account, containerLogs } = this.run;
    const onFile = (path: string) => this.filesRead.push(path);
    const hooks = { onProgress: this.options.onProgress, onFile, onContainerLog: containerLogs.add };
    return this.saved.takeFrom(openInputs(inputs, { account, ...hooks }));
  }
}

export async function reportOn(inputs: readonly Input[], options: InvestigationOptions): Promise<Report> {
  const investigation = new Investigation({ checksums: true, ...options });
  try {
    await investigation.read(inputs);
    return investigation.report();
  } finally {
    investigation.close();
  }
}
