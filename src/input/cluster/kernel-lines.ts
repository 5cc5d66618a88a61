// The kernel's recent lines in a syslog file, which holds days of every program's.
import { type Micros, parseTimestamp } from '../../common/time.js';
import { readLines } from '../lines.js';
import { SpooledBytes } from '../spooled-bytes.js';
import { stampIn } from './journal-reply.js';

const KERNEL_LINE = /^(?:[A-Z][a-z]{2} [ \d]\d \S+|(\d{4}-\S+)) \S+ (?:kern\.\w+ )?kernel: /;

/** `offset` is the node's zone, for stamps that name none. Close the result when done. */
export async function kernelLines(file: SpooledBytes, since: Micros, now: Micros, offset: Micros) {
  const isRecent = (line: string, isoStamp = '') => {
    const { utc = stampIn(line, now), offset: own = null } = parseTimestamp(isoStamp) ?? {};
    return utc === null || utc - (own === null ? offset : 0) >= since;
  };
  const kept = new SpooledBytes();
  const push = (line: string) => {
    const match = KERNEL_LINE.exec(line);
    // What follows the first recent line is recent too, even if a reboot set the clock back.
    if (match && (kept.end > 0 || isRecent(line, match[1]))) kept.append(Buffer.from(`${line}\n`));
  };
  await readLines(file.read(), { push });
  return kept;
}
