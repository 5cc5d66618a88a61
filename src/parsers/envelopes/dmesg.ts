// The kernel's log as dmesg and Talos print it.
import { SECOND } from '../../common/time.js';
import type { Entry } from '../entry.js';
import { firstMatch } from '../layouts.js';
import { stampOf } from '../stamp.js';

/** `dmesg -x`, and Talos with or without the node that `talosctl` asked. */
const PRIORITY =
  /^(?:([\w.:-]{1,253}): )?(?:kern|user|daemon|syslog|auth) *: *(?:emerg|alert|crit|err|warn|warning|notice|info|debug) *: /;
export const UPTIME =
  /^\[ {0,9}(?<seconds>\d{1,10}\.(?:\d{6}|\d{1,5}(?=\] ?\[ *[TC]\d)))(?: ?<[ \d.]{1,20}>)?\](?: ?\[ *[TC]\d+\])?(?: |$)/;
const TIMES = [
  UPTIME,
  // `--time-format iso`, which alone has a comma and a zone
  /^(?<iso>\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d,\d{6}[+-]\d\d:?\d\d)(?: |$)/,
  // Talos
  /^\[(?<iso>\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:\d\d))\]:(?: |$)/,
  // `-T`. Apache has the same date, and a level after it.
  /^\[\S{1,5} (?<month>\S{1,6}) {1,3}(?<day>\d\d?) (?<time>\d\d:\d\d:\d\d) (?<year>\d{4})\](?: |$|(?=\[ *[TC]\d))(?!\[(?:error|warn|notice|info)\])/,
  // `-H` gives the minute when it changes, and otherwise the time since the line before.
  /^\[(?<month>\p{L}{3}) ?(?<day>\d\d?) (?<time>\d\d:\d\d)\](?: |$|(?=\[))/u,
  /^\[ {0,9}(?:\+\d{1,10}\.\d{6}|< *\d{1,10}\.\d{6}>)\](?: |$|(?=\[))/,
];
/** The thread or CPU that wrote the line. */
const CALLER = /^\[ *[TC]\d+\](?: |$)/;
const MOST_TIMES = 3;

/** A line that begins with the time since boot may be the journal's, which has to be ruled out first. */
export function parseDmesg(text: string, line: number): Entry | null {
  const [priority = '', host = null] = PRIORITY.exec(text) ?? [];
  const sender = { host, unit: 'kernel', pid: 0 };
  const entry: Entry = { line, lines: 1, text, message: text.slice(priority.length), stamp: null, sender };
  // dmesg prints as many times as it was asked for.
  for (let times = 0; times < MOST_TIMES; times++) {
    const head = firstMatch(TIMES, entry.message);
    const parts = head?.groups ?? {};
    const stamp = stampOf(parts);
    // With no year, only the month's name tells a time from any word in brackets.
    if (!head || (parts.month && !parts.year && !stamp)) return times > 0 ? entry : null;
    entry.message = entry.message.slice(head[0].length).replace(CALLER, '');
    entry.stamp ??= stamp;
    if (parts.seconds) entry.uptime ??= Math.round(Number(parts.seconds) * SECOND);
  }
  return entry;
}
