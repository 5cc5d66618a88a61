// The kernel's recent lines in a syslog file, which holds days of every program's.
import { type Micros, parseTimestamp } from '../../common/time.js';
import { FEW_PENDING_BYTES, Spool } from '../../storage/spool.js';
import { readLines } from '../lines.js';
import { stampIn } from './journal-reply.js';

const KERNEL_LINE = /^(?:[A-Z][a-z]{2} [ \d]\d \S+|(\d{4}-\S+)) \S+ (?:kern\.\w+ )?kernel: /;

/** `offset` is the node's zone, for stamps that name none. Close the result when done. */
export async function kernelLines(file: AsyncIterable<Buffer>, since: Micros, now: Micros, offset: Micros) {
  const isRecent = (line: string, isoStamp = '') => {
    const { utc = stampIn(line, now), offset: own = null } = parseTimestamp(isoStamp) ?? {};
    return utc === null || utc - (own === null ? offset : 0) >= since;
  };
  const kept = new Spool(FEW_PENDING_BYTES);
  const push = (line: string) => {
    const match = KERNEL_LINE.exec(line);
    // What follows the first recent line is recent too, even if a reboot set the clock back.
    if (match && (kept.size > 0 || isRecent(line, match[1]))) kept.write(`${line}\n`);
  };
  await readLines(file, { push });
  return kept;
}
