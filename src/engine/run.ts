// What the two ways of running have in common.
import type { Detector } from '../detectors/detector.js';
import type { Account } from '../input/account.js';
import { withChecksum } from '../input/checksum.js';
import { noticingIdle } from '../input/idle.js';
import { readLines } from '../input/lines.js';
import type { LogSource } from '../input/source.js';
import type { Spool } from '../storage/spool.js';
import type { LogEvent } from '../model/event.js';
import type { ClockOptions } from '../parsers/clock.js';
import type { LogText } from '../report/log-text.js';
import type { RuleFile } from '../user-rules/files.js';
import type { ContainerLogs } from './container-logs.js';
import type { RecordStore } from './record-store.js';
import type { Rulebook } from './rulebook.js';
import { SourceReader } from './source-reader.js';
import type { Sources } from './sources.js';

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

export function readerOf(
  { index, name, prefixInUtc }: Pick<LogSource, 'name' | 'prefixInUtc'> & { index: number },
  { clock }: ReadingOptions,
  { book, spool, store }: Pick<Surroundings, 'book' | 'spool' | 'store'>,
  onEvent: (event: LogEvent) => void,
): SourceReader {
  const reader = new SourceReader({
    index,
    name,
    matcher: book.matcher,
    filters: book.filters,
    spool,
    clock,
    onEvent,
    onRecord:
      store &&
      ((record, events) =>
        store.add(
          index,
          record,
          book.topicsOf(events),
          events.findLast(({ line }) => line === record.line)?.origin ?? null,
        )),
  });
  if (prefixInUtc) reader.clock.learnPrefixZone(0);
  return reader;
}

export async function readToEnd(
  reader: SourceReader,
  bytes: AsyncIterable<Buffer>,
  { checksums }: ReadingOptions,
  onIdle?: () => void,
): Promise<void> {
  const summed = checksums ? withChecksum(bytes, (sum) => (reader.sha256 = sum)) : bytes;
  const onCut = () => reader.cutLines.push(reader.parser.lines);
  await readLines(onIdle ? noticingIdle(summed, onIdle) : summed, reader.parser, onCut);
  reader.end();
}
