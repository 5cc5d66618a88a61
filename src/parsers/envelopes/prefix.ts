// What journalctl's one-line modes and rsyslog put before a message: a time, a host and a sender.
import { digitAt } from '../../common/digits.js';
import { remembering, shared } from '../../common/remember.js';
import { standsAt } from '../../common/strings.js';
import { SECOND, timeOfDayAt } from '../../common/time.js';
import { describeUnit } from '../../vocabulary/units.js';
import type { Entry, Sender } from '../entry.js';
import { parseKlog } from '../klog.js';
import { firstMatch } from '../layouts.js';
import { monthNumber } from '../months.js';
import { type Stamp, stampOf, wallStamp } from '../stamp.js';
import { parseDmesg } from './dmesg.js';
import { RFC_5424, unwrapLine } from './wrappers.js';

/** Syslog as it is sent, and `dmesg -r`. Over TCP, the message's length comes first. */
const PRIORITY = /^(?:\d{1,6} )?<\d{1,3}>(?!(?:\d{1,6} )?<)/;
const SYSLOG_DATE = /^ ?([\p{L}\d]{1,6}\.?) {1,4}(\d\d?) (?=\d\d:\d\d:\d\d)/u;

const TIME_FORMS = [
  // short-iso, short-iso-precise, and rsyslog's default
  /^(?<iso>\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?) /,
  // short-full and with-unit
  /^\S{2,4} (?<iso>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d{1,9})?) (?<zone>[A-Z]{2,5}|[+-]\d{2,4}) /,
  // short-unix
  /^(?<epoch>\d{9,10}\.\d{6}) /,
];

/** short-monotonic and short-delta. dmesg begins its lines the same way. */
const MONOTONIC = /^\[ {0,9}(\d{1,10}\.\d{6})(?: [<\d .*>]{1,24})?\] /;
/** The kernel puts a process's name and id before these. */
const OF_A_PROCESS = /^(?:segfault at|unhandled|potentially unexpected)/;

/** `host unit[pid]: `. The host is missing under --no-hostname, the pid for the kernel. People mask hosts. */
const SENDER =
  /^(?:([\w.-]{1,253}) |(?:\*{2,60}|<[\w -]{1,60}>|\[[A-Za-z_-]{1,60}\]) )?([\w.@/()\\-]{1,128})(?:\[(\d{1,10})\])?:(?: |$)/;
const SPACE = 32;
const NO_SENDER: { tag: string; sender: Sender } = { tag: '\n', sender: { host: null, unit: '', pid: 0 } };

/** Remembers the last date and the last sender, which the next line nearly always shares. */
export class PrefixParser {
  private date = { text: '\n', month: 0, day: 0 };
  private latest = NO_SENDER;

  parse(text: string, line: number): Entry | null {
    if (this.isLikeTheLast(text) || this.readSyslogDate(text)) {
      const clockAt = this.date.text.length;
      const stamp = wallStamp(null, this.date.month, this.date.day, timeOfDayAt(text, clockAt));
      const senderAt =
        text.charCodeAt(clockAt + 8) === SPACE ? clockAt + 9 : text.indexOf(' ', clockAt + 8) + 1;
      // A test framework's `12:00:00.000: INFO:` is no sender.
      return stamp && digitAt(text, senderAt - 2) >= 0 ? this.withSender(text, line, stamp, senderAt) : null;
    }
    const monotonic = MONOTONIC.exec(text);
    const entry = (monotonic && this.afterUptime(text, line, monotonic)) ?? parseDmesg(text, line);
    if (entry) return entry;
    const time = firstMatch(TIME_FORMS, text);
    if (time?.groups) return this.withSender(text, line, stampOf(time.groups), time[0].length);
    if (!PRIORITY.test(text)) return withoutDate(text, line);
    const rest = text.replace(PRIORITY, '');
    const sent = unwrapLine(rest, line, [RFC_5424]) ?? this.parse(rest, line);
    return sent && { ...sent, text };
  }

  isLikeTheLast(text: string): boolean {
    return standsAt(text, this.date.text);
  }

  /** Null for the kernel's own `subsystem: message`, which only looks as if it had a sender. */
  private afterUptime(text: string, line: number, [head, seconds]: RegExpExecArray): Entry | null {
    const { tag, sender } = readSender(text, head.length) ?? NO_SENDER;
    const message = text.slice(head.length + tag.length);
    const isJournal =
      sender.pid > 0
        ? !OF_A_PROCESS.test(message)
        : sender.unit === 'kernel' ||
          (sender.host !== null && sender.host === this.latest.sender.host) ||
          (sender.unit !== '' && parseKlog(message) !== null);
    const entry = isJournal ? this.withSender(text, line, null, head.length) : null;
    return entry && { ...entry, uptime: Math.round(Number(seconds) * SECOND) };
  }

  private readSyslogDate(text: string): boolean {
    const match = SYSLOG_DATE.exec(text);
    const month = match ? monthNumber(match[1] ?? '') : NaN;
    if (!match || Number.isNaN(month)) return false;
    this.date = { text: match[0], month, day: Number(match[2]) };
    return true;
  }

  private withSender(text: string, line: number, stamp: Stamp | null, at: number): Entry | null {
    const next = standsAt(text, this.latest.tag, at) ? this.latest : readSender(text, at);
    if (!next) return null;
    const { tag, sender } = (this.latest = next);
    return { line, lines: 1, text, message: text.slice(at + tag.length), stamp, sender };
  }
}

/** A line whose date was cut off. The cut may have gone through the host's name, so that is not used. */
function withoutDate(text: string, line: number): Entry | null {
  const { tag, sender } = readSender(text, 0) ?? NO_SENDER;
  if (sender.pid === 0 || describeUnit(sender.unit).kind === 'unknown') return null;
  const message = text.slice(tag.length);
  return { line, lines: 1, text, message, stamp: null, sender: { ...sender, host: null } };
}

function readSender(text: string, at: number): typeof NO_SENDER | null {
  const tag = SENDER.exec(text.slice(at, at + 400))?.[0];
  return tag === undefined ? null : senderOf(tag);
}

/** Every stage compares a line's host and unit with the last, which costs nothing if they are one string. */
const senderOf = remembering((written) => {
  const [tag = '', host = null, unit = '', pid = 0] = SENDER.exec(written) ?? [];
  return {
    tag: tag.endsWith(' ') ? tag : `${tag} `,
    sender: { host: host && shared(host), unit: shared(unit), pid: Number(pid) },
  };
});
