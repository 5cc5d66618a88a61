// What the two ways of running have in common.
import type { Detector } from '../detectors/detector.js';
import { Account } from '../input/account.js';
import type { ClockOptions } from '../parsers/clock.js';
import type { Setting } from '../report/build/analysis.js';
import { LogText } from '../report/log-text.js';
import { Shelf } from '../storage/shelf.js';
import { Spool } from '../storage/spool.js';
import type { RuleFile } from '../user-rules/files.js';
import { ContainerLogs } from './container-logs.js';
import type { Machine } from './machines/labels.js';
import { RecordStore } from './record-store.js';
import { Rulebook } from './rulebook.js';
import { type SourceInfo, Sources } from './sources.js';
import { Workers } from './workers.js';

const FOLLOWED_SPOOL_BYTES = 512 * 2 ** 20;

interface ReadingOptions {
  clock: ClockOptions;
  checksums?: boolean;
  /**
   * `live`: someone takes reports while the input is read, so nothing waits for a line that may not come.
   * `follow`: also, the inputs never end, so they are read side by side and what is kept is bounded.
   */
  pace?: 'live' | 'follow';
}

export interface RunOptions extends ReadingOptions {
  detectors: readonly Detector[];
  /** What the user's rules among them were made from. Without it, no worker can be started. */
  ruleFiles?: readonly RuleFile[];
  /** False if no report will be asked for pods' stories, which saves telling them. */
  timelines?: boolean;
  /** Notes the time of every repeat of a step, so that `reportWithin` can count them. */
  listsRepeats?: boolean;
  /** Spools every record, so that `keptLog` can be used. */
  keepLines?: boolean;
  redact?: boolean;
}

/** What any thread needs to do a task. */
export type Bench = Pick<Run, 'book' | 'spool' | 'store' | 'text'>;

export type SourceTask = ReadingOptions & Pick<SourceInfo, 'name' | 'prefixInUtc'> & { index: number };

export class Run {
  readonly spool = new Spool();
  readonly account = new Account();
  readonly sources = new Sources(this.account);
  readonly containerLogs = new ContainerLogs(new Shelf(this.spool), this.account);
  readonly book: Rulebook;
  readonly text: LogText;
  readonly store: RecordStore | undefined;
  readonly workers: Workers;

  constructor(readonly options: RunOptions) {
    const { detectors, redact = true, keepLines, pace } = options;
    this.book = new Rulebook(detectors);
    this.text = new LogText(redact);
    if (keepLines) this.store = new RecordStore(pace === 'follow' ? FOLLOWED_SPOOL_BYTES : Infinity);
    this.workers = new Workers(options, this);
  }

  taskOf({ name, prefixInUtc }: SourceInfo, index: number): SourceTask {
    const { clock, checksums, pace } = this.options;
    return { index, name, prefixInUtc, clock, checksums, pace };
  }

  settingOfEach(machines: readonly Machine[]): (machine: Machine) => Setting {
    const sources = this.sources.names(this.text);
    const isExcerpt = this.sources.summaries().some(({ losses }) => losses.counts.excerpt > 0);
    const basisOf = this.sources.basisOfEach();
    const logsOf = this.containerLogs.shareOut(machines);
    return (machine) => ({ sources, isExcerpt, basis: basisOf(machine), containerLogs: logsOf(machine) });
  }
}
