// What the two ways of running have in common.
import type { Detector } from '../detectors/detector.js';
import type { Account } from '../input/account.js';
import type { Spool } from '../storage/spool.js';
import type { ClockOptions } from '../parsers/clock.js';
import type { LogText } from '../report/log-text.js';
import type { RuleFile } from '../user-rules/files.js';
import type { ContainerLogs } from './container-logs.js';
import type { RecordStore } from './record-store.js';
import type { Rulebook } from './rulebook.js';
import type { SourceInfo, Sources } from './sources.js';

export interface ReadingOptions {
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
  redact?: boolean;
}

export interface Surroundings {
  book: Rulebook;
  spool: Spool;
  store: RecordStore | undefined;
  account: Account;
  sources: Sources;
  text: LogText;
  containerLogs: ContainerLogs;
}

/** What any thread needs to do a task. */
export type Bench = Pick<Surroundings, 'book' | 'spool' | 'store' | 'text'>;

export interface SourceTask extends ReadingOptions {
  index: number;
  name: string;
  prefixInUtc?: boolean;
}

export function taskOf(
  { name, prefixInUtc }: SourceInfo,
  index: number,
  { clock, checksums, pace }: ReadingOptions,
): SourceTask {
  return { index, name, prefixInUtc, clock, checksums, pace };
}
