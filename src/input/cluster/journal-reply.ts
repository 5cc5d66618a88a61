// What a kubelet's answer to a log query holds. Errors, too, come with status 200.
import { dateOf, DAY, type Micros, MILLISECOND, MINUTE } from '../../common/time.js';
import type { Reply } from './reply.js';

/** After this long a kubelet kills journalctl, and ends its reply as if it were whole. */
export const KUBELET_LIMIT_SECONDS = 30;

const LOOK_BYTES = 256 * 1024;
const FOLDER_LISTING = /^(?:<!doctype html>\s*<meta[^>]*>\s*)?<pre>/i;
const CLOSING_ERROR =
  /(?:^|\n)(options present and query resolved to log files for .*|log not found for .*|error: journal output not available)\n?(?:try without specifying options\n?)?$/;
const ANY_LOG_LINE = /\d:\d\d:\d\d/;
const NO_ENTRIES = /^-- No entries --/m;
const STAMP = /^([A-Z][a-z]{2}) ([ \d]\d) (\d\d:\d\d:\d\d)/gm;
const KLOG_LINE = /^[A-Z][a-z]{2} .{1,400}?: [IWEF](\d\d)(\d\d) (\d\d:\d\d:\d\d)/m;
const ZONE_STEP = 15 * MINUTE;

export interface JournalReply {
  kind: 'lines' | 'no-entries' | 'query-off' | 'no-log';
  /** The kubelet's or journalctl's complaint. */
  error: string | null;
  isCut: boolean;
}

export function isFolderListing(reply: Reply): boolean {
  return FOLDER_LISTING.test(reply.head(200));
}

/** Also takes a closing complaint and half a last line off the reply. */
export function examine(reply: Reply): JournalReply {
  if (isFolderListing(reply)) return { kind: 'query-off', error: null, isCut: false };
  const errors: string[] = [];
  for (let found; (found = CLOSING_ERROR.exec(reply.tail(1024)));) {
    errors.unshift(found[1] ?? '');
    reply.end -= found[0].length;
  }
  const error = errors.join('; ') || null;
  const head = reply.head(LOOK_BYTES);
  const tookTooLong = reply.seconds >= KUBELET_LIMIT_SECONDS;
  // A journal that may not be opened has no entries either, and journalctl says why beside it.
  const said = head.replace(/^-- .*$/gm, '').trim();
  if (!ANY_LOG_LINE.test(said)) {
    const kind = said === '' && NO_ENTRIES.test(head) ? 'no-entries' : 'no-log';
    return { kind, error: said.slice(0, 300).replace(/\s+/g, ' ') || error, isCut: tookTooLong };
  }
  const tail = reply.tail(LOOK_BYTES);
  const halfLine = tail.length - tail.lastIndexOf('\n') - 1;
  reply.end -= halfLine;
  return { kind: 'lines', error, isCut: tookTooLong || halfLine > 0 };
}

/** The time of the first line. The kubelet has journalctl print UTC, and no year. */
export function firstTime(reply: Reply, now: Micros): Micros | null {
  return stampIn(reply.head(LOOK_BYTES), now);
}

/** The first time in the style of syslog, taken as UTC. */
export function stampIn(text: string, now: Micros): Micros | null {
  const [first] = text.matchAll(STAMP);
  return first ? timeOf(first, now) : null;
}

/** The node's zone: a klog header is in it, and the prefix before it is in UTC. */
export function zoneOf(reply: Reply, now: Micros): Micros | null {
  const header = KLOG_LINE.exec(reply.head(LOOK_BYTES));
  const utc = stampIn(header?.[0] ?? '', now);
  return header && utc !== null ? Math.round((timeOf(header, now) - utc) / ZONE_STEP) * ZONE_STEP : null;
}

/** Moves the reply's start to its first line from `since` on. */
export function skipTo(reply: Reply, since: Micros, now: Micros): void {
  while (reply.start < reply.end) {
    const text = reply.head(LOOK_BYTES);
    const first = [...text.matchAll(STAMP)].find((stamp) => timeOf(stamp, now) >= since);
    reply.start += first?.index ?? (text.lastIndexOf('\n') + 1 || text.length);
    if (first) return;
  }
}

/** In the latest year that does not put it in the future. The month is a name or a number. */
function timeOf([, month = '', day = '', clock = '']: RegExpMatchArray, now: Micros): Micros {
  const inYear = (year: number) => Date.parse(`${month} ${day} ${year} ${clock} UTC`) * MILLISECOND;
  const year = dateOf(now + DAY).getUTCFullYear();
  return inYear(year) > now + DAY ? inYear(year - 1) : inYear(year);
}
