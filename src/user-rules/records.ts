// Reads a text from a rule file with the parser that reads logs.
import { MILLISECOND } from '../common/time.js';
import { Spool } from '../storage/spool.js';
import type { LogRecord } from '../model/record.js';
import { Clock } from '../parsers/clock.js';
import { LogParser } from '../parsers/log-parser.js';

/** Makes a kubelet's line of what is only a message. */
const HEADER = 'I0101 00:00:00.000000       1 kubelet.go:1] ';

/** Bare text is one message, unless `messagePerLine`. */
export function recordsOf(text: string, messagePerLine: boolean): LogRecord[] {
  const records = parse(text.trim());
  return records.length > 0 ? records : parse(text.trim().replace(messagePerLine ? /^(?=.)/gm : /^/, HEADER));
}

function parse(text: string): LogRecord[] {
  const records: LogRecord[] = [];
  const spool = new Spool();
  try {
    const clock = new Clock({ now: Date.now() * MILLISECOND });
    const parser = new LogParser(clock, spool, (record) => records.push(record));
    for (const line of text.split('\n')) parser.push(line);
    parser.end();
    return records;
  } finally {
    spool.close();
  }
}
