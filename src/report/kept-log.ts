// The log's own records, as the engine hands them out again for --raw, excerpts and the TUI.
import type { Level, Speaker } from '../model/record.js';
import type { Timestamp } from '../model/report.js';
import type { Repeats } from '../parsers/repeats.js';
import type { LogText } from './log-text.js';

/** A record as it was logged, with its secrets. */
export interface KeptLine {
  /** Orders all records, source by source. */
  position: number;
  source: string;
  line: number;
  host: string | null;
  /** Its machine, if known. Several may have had its host name. */
  node: string | null;
  time: Timestamp | null;
  speaker: Speaker;
  pid: number;
  text: string;
  /** What it told the engine: `pod`, `node`, or the id of a rule whose signature it matched. */
  topics: string[];
  /** An Event row in the form that the kubelet logs it in. */
  eventBody: string | null;
  /** The loop that it stands for, in an excerpt. */
  repeats: Repeats | null;
  level: Level;
  /** The same for one message in any format of log. */
  digest: number;
}

/** Some records of one source that are read from disk together. */
export interface LogPage {
  source: string;
  /** The position of its first record. */
  start: number;
  count: number;
  /** Its lowest and highest line numbers. */
  from: number;
  to: number;
  latest: Timestamp | null;
  /** A test of the text as logged spares the work of making the other lines. */
  read: (accept?: (text: string) => boolean) => KeptLine[];
}

export interface KeptLog {
  pages: LogPage[];
  text: LogText;
  /** Whether the oldest records have been dropped. */
  isCut: boolean;
}

/** Redaction is slow, so a line is made safe only once it is wanted. */
export function madeSafe(line: KeptLine, { text }: KeptLog): KeptLine {
  return { ...line, text: text.quote(line.text), eventBody: line.eventBody && text.quote(line.eventBody) };
}
