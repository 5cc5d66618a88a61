// Reads several sources to their end, decides their machines, and then judges each machine on its own.
import { SpooledEvents } from './spooled-events.js';
import { ALREADY_COMPLETE, type Completion, type Outline } from '../report/build/outline.js';
import { setImmediate } from 'node:timers/promises';
import pMap, { pMapIterable } from 'p-map';
import { append } from '../common/collections.js';
import { shared } from '../common/remember.js';
import type { Span } from '../common/spans.js';
import type { LogSource } from '../input/source.js';
import type { Pod, Report } from '../model/report.js';
import type { Machine } from './machines/labels.js';
import type { Run } from './run.js';
import { SourceReader } from './source-reader.js';
import type { SourceInfo } from './sources.js';
import { type JudgedMachine, type MachineTask, type ReadSource, splitBy } from './tasks.js';
import type { Failure } from './workers.js';
import type { SpoolBlock } from '../storage/spool.js';

export class BatchRun {
  outlines: Outline[] = [];

  private readonly given: { info: SourceInfo; read?: ReadSource | Failure }[] = [];
  private feeds = new Map<Machine, MachineTask['feeds']>();

  constructor(private readonly run: Run) {}

  async add({ bytes, ...info }: LogSource): Promise<void> {
    const entry: (typeof this.given)[number] = { info };
    const task = this.run.taskOf(info, this.given.length);
    this.given.push(entry);
    await this.run.workers.read(task, bytes, (read) => (entry.read = read));
  }

  async finish(): Promise<void> {
    const { sources, account } = this.run;
    await this.run.workers.finishReading();
    // In the order given, whichever worker was done first.
    const reads = this.given.map(({ info, read }, index) => {
      if (read && 'failure' in read) account.cannotRead(info.name, `its worker stopped: ${read.failure}`);
      const { summary, ...events } = read && 'summary' in read ? read : this.nothingFrom(info, index);
      sources.add(info, () => summary);
      sources.settle(info, summary);
      return events;
    });
    this.feeds = this.feedsOf(sources.decideMachines(), reads);
    this.outlines = await this.judge();
  }

  private nothingFrom(info: SourceInfo, index: number): ReadSource {
    const reader = new SourceReader(this.run.taskOf(info, index), this.run, () => undefined);
    return { summary: reader.summary(), events: [] };
  }

  /** A source that holds several machines is sorted out once, and not read again for each. */
  private feedsOf(
    machines: readonly Machine[],
    reads: readonly Omit<ReadSource, 'summary'>[],
  ): typeof this.feeds {
    const { sources, spool } = this.run;
    const { shifts } = sources.clocks();
    const feeds: typeof this.feeds = new Map(machines.map((machine) => [machine, []]));
    const ownersOf = sources.machinesOfOrigins();
    for (const [source, { origins }] of sources.summaries().entries()) {
      const [read = { events: [] }, shift = 0, owners = []] = [
        reads[source],
        shifts[source],
        ownersOf[source],
      ];
      const [first] = owners;
      if (first && origins.every(({ index }) => owners[index] === first)) {
        append(feeds, first, { ...read, shift });
        continue;
      }
      const events = new SpooledEvents(spool, read.events);
      for (const [machine, list] of splitBy(events, owners, () => new SpooledEvents(spool)))
        append(feeds, machine, { ...read, events: list.flush(), shift });
    }
    return feeds;
  }

  /** With a `window`, stories tell only what is inside it. */
  async judge(window?: Span): Promise<Outline[]> {
    const { options, account, workers } = this.run;
    const { listsRepeats, timelines = true } = options;
    const wanted = { listsRepeats, timelines: timelines || window !== undefined, window };
    const settingOf = this.run.settingOfEach([...this.feeds.keys()]);
    const judgeOne = async ([machine, feeds]: [Machine, MachineTask['feeds']]) => {
      const label = { name: machine.name, aliases: machine.aliases };
      const setting = settingOf(machine);
      const containerLogs = setting.containerLogs.map((log) => ({ ...log, lines: log.lines() }));
      return { label, result: await workers.judge({ ...wanted, ...setting, containerLogs, label, feeds }) };
    };
    const results: JudgedMachine[] = [];
    const concurrency = 4 * workers.threads;
    for await (const { label, result } of pMapIterable(this.feeds, judgeOne, { concurrency })) {
      if ('report' in result) results.push(result);
      else {
        const reason = `${label.name ?? 'a node'} was not analysed: its worker stopped: ${result.failure}`;
        account.add({ source: null, node: label.name, read: 'none', reason });
      }
    }
    // The workers' heaps go before the reports fill this one.
    await workers.stop();
    // One at a time, so that the collector's settings can follow the heap's size.
    return pMap(results, async (result) => this.load(await setImmediate(result)), { concurrency: 1 });
  }

  private load({ report: block, pods, findings }: JudgedMachine): Outline {
    const get = (at?: SpoolBlock) => (at ? (JSON.parse(this.run.spool.read(at)) as object) : {});
    const report = get(block) as Report;
    for (const each of report.findings)
      [each.explanation, each.advice] = [shared(each.explanation), shared(each.advice)];
    const ofPod = new Map(report.pods.map((pod, index) => [pod, pods[index]]));
    const ofFinding = new Map(report.findings.map(({ id }, index) => [id, findings[index]]));
    const complete: Completion = {
      ...ALREADY_COMPLETE,
      pod: (pod, stories) => ({
        ...(get(ofPod.get(pod)) as Pod),
        ...(!stories && { runs: [], timeline: [] }),
      }),
      finding: (finding) => ({ ...finding, ...get(ofFinding.get(finding.id)) }),
    };
    return { report, complete };
  }
}
