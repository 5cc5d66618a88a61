// Syslog as RFC 5424 sends it.
import { type Entry, hostName } from '../entry.js';
import { dateStamp } from '../stamp.js';

const STRUCTURED_DATA = String.raw`-|(?:\[(?:[^\]"]|"(?:[^"\\]|\\.){0,2000}"){1,2000}\]){1,20}`;
/** A dash stands for a part that is missing. */
const HEADER = new RegExp(
  String.raw`^1 (\S+) (?:-|(\S+)) (?:-|(\S+)) (\S+) \S+ (?:${STRUCTURED_DATA})(?: \ufeff?|$)`,
);

/** Takes what follows the priority. */
export function parseSyslog(text: string, line: number): Entry | null {
  const [head, time = '', host, unit = '', pid] = HEADER.exec(text) ?? [];
  if (head === undefined) return null;
  // rsyslog keeps the space that followed the tag.
  const message = text.slice(head.length).replace(/^ (?=[IWEF]\d{4} |time="|\{"|#011| >)/, '');
  const sender = { host: hostName(host), unit, pid: Number(pid) || 0 };
  return { line, lines: 1, text, message, stamp: dateStamp(time), sender };
}
