// The text of a JSON field or a CSV cell: a message, a whole syslog line, or a stretch of a log.
import { DAY, SECOND } from '../../common/time.js';
import { bareEntry, type Entry } from '../entry.js';
import { KLOG_HEADER } from '../klog.js';
import type { Stamp } from '../stamp.js';
import { ZONE_STEP } from '../zone.js';

/** How a line of a log begins, with its prefix or without. */
const LOG_LINE_START = String.raw`${KLOG_HEADER.source}|\{"|time="|<\d{1,3}>|\w{3} [ \d]\d \d\d:\d\d:\d\d|\d{4}-\d\d-\d\dT[\d:.,Z+-]{8,25} `;
const LOG_LINE = new RegExp(`^(?:${LOG_LINE_START})`);
const LATER_LOG_LINE = new RegExp(`\\n(?!\\{)(?:${LOG_LINE_START})|\\}\\r?\\n\\{"`);

const SAME_MOMENT = 2 * SECOND;

/** JSON is left out: a field may hold any. */
export function isLogLine(text: string): boolean {
  return LOG_LINE.test(text) && !text.startsWith('{');
}

/** The further lines of one message are indented or plain, and begin no record. */
export function holdsSeveralLines(text: string): boolean {
  return text.includes('\n') && LATER_LOG_LINE.test(text);
}

/** `stored` has the text as its message, and what the store knows of it. */
export function splitStored(stored: Entry): Entry[] {
  const { message, sender } = stored;
  if (!holdsSeveralLines(message)) return [stored];
  const shared = { sender: sender?.host || sender?.unit ? sender : null, stored: true };
  // One time cannot be that of every line.
  return message.split(/\r?\n/).flatMap((text) => (text === '' ? [] : { ...bareEntry(text, 0), ...shared }));
}

/** What a line says of itself counts for more than what its store says, which fills the gaps. */
export function nestedIn(outer: Entry, inner: Entry): Entry {
  const sender = inner.sender && {
    ...inner.sender,
    host: inner.sender.host ?? outer.sender?.host ?? null,
    unit: inner.sender.unit || (outer.sender?.unit ?? ''),
    pid: inner.sender.pid || (outer.sender?.pid ?? 0),
  };
  return { ...inner, sender, stamp: betterStamp(outer.stamp, inner.stamp) };
}

/** The store's time has a year and a zone, but may only say when the line was shipped. */
function betterStamp(outer: Stamp | null, inner: Stamp | null): Stamp | null {
  if (outer?.kind !== 'instant' || inner?.kind !== 'wall') return inner ?? outer;
  const apart = Math.abs((outer.utc % DAY) - inner.timeOfDay) % ZONE_STEP;
  return Math.min(apart, ZONE_STEP - apart) < SAME_MOMENT ? outer : inner;
}
