// One-line envelopes other than the journal's, and what syslog and k0s do to a message inside one.
import { hostName, type Entry } from '../entry.js';
import { TextBody } from '../fields.js';
import { KLOG_HEADER, parseKlog } from '../klog.js';
import { firstMatch } from '../layouts.js';
import { parseLogrus } from '../logrus.js';
import { dateStamp, type Stamp } from '../stamp.js';

const RECORD = `(?=${KLOG_HEADER.source}|\\{"|time="|\\t| >)`;
const TIME = String.raw`(?<time>\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:\d\d))`;
const WRAPPERS = [
  // A container runtime's log file, and `docker logs --timestamps`.
  String.raw`^${TIME} (?:std(?:out|err) (?<flag>[FP])(?: |$)|${RECORD})`,
  // `talosctl logs`. A name before anything but JSON is as likely a person's or a file's.
  String.raw`^(?<host>(?:\d{1,3}\.){3}\d{1,3}): (?=\{"|time="|\d{4}[-/]\d\d[-/]|${KLOG_HEADER.source})`,
  String.raw`^(?<host>[a-z][\w.-]{0,252})(?<!\.(?:log|txt|json)): (?=\{")`,
  // `docker compose logs`
  String.raw`^(?<container>(?<unit>[a-z][\w.-]{0,62}?)(?:[-_]\d{1,3}|(?= +\|.*${KLOG_HEADER.source}))) +\| ?`,
].map((source) => new RegExp(source));
/** A container that runs a whole node, as k3s does, is that node. */
const RUNS_A_NODE = /^(?!.*api).*(?:server|agent|node|worker|master)/;

const STRUCTURED_DATA = String.raw`-|(?:\[(?:[^\]"]|"(?:[^"\\]|\\.){0,2000}"){1,2000}\]){1,20}`;
/** What follows the priority. A dash stands for a missing part, and rsyslog keeps the space that followed the tag. */
export const RFC_5424 = new RegExp(
  String.raw`^1 (?<time>\S+) (?:-|(?<host>\S+)) (?:-|(?<unit>\S+)) (?<pid>\S+) \S+ (?:${STRUCTURED_DATA})(?: \ufeff?(?: (?=[IWEF]\d{4} |time="|\{"|#011| >))?|$)`,
);

export function unwrapLine(text: string, line: number, wrappers = WRAPPERS): Entry | null {
  const head = firstMatch(wrappers, text);
  if (!head?.groups) return null;
  const { time = '', host, container, unit = '', pid, flag } = head.groups;
  const node = container && RUNS_A_NODE.test(container) ? container : hostName(host);
  const sender = { host: node, unit, pid: Number(pid) || 0 };
  const message = text.slice(head[0].length);
  return { line, lines: 1, text, message, stamp: dateStamp(time), sender, partial: flag === 'P' };
}

const SYSLOG_ESCAPE = /#0(?:11|12|15|33)/g;
const REPEATED = /^message repeated \d+ times: \[ ?(.*)\]$/s;

/** A literal `#` is not escaped, so only the four codes that logs really have are decoded. */
export function unwrapMessage(entry: Entry): Entry {
  const { message, sender } = entry;
  if (message.includes('#0'))
    entry.message = message.replace(SYSLOG_ESCAPE, (code) => String.fromCharCode(parseInt(code.slice(1), 8)));
  const first = message[0];
  if (first === 'm' && message.startsWith('message repeated'))
    entry.message = REPEATED.exec(entry.message)?.[1] ?? entry.message;
  if (first !== 't' || !message.startsWith('time=') || !message.includes(' component=')) return entry;

  // k0s logs each line of its children as the message of a line of its own.
  const outer = parseLogrus(message);
  const { message: inner, fields } = new TextBody(outer?.body ?? '');
  const { component, stream } = Object.fromEntries(fields);
  // Older releases name no stream, so only a header tells a child's line from k0s's own.
  if (component === undefined || (stream === undefined && !parseKlog(inner))) return entry;
  return {
    ...entry,
    message: inner,
    stamp: withYearOf(outer?.stamp, entry.stamp),
    sender: { ...sender, host: sender?.host ?? null, unit: component, pid: sender?.pid ?? 0 },
  };
}

/** k0s writes the year, which the journal and klog leave out. */
function withYearOf(own: Stamp | null | undefined, prefix: Stamp | null): Stamp | null {
  if (!prefix) return own ?? null;
  const lacksYear = prefix.kind === 'wall' && prefix.year === null;
  return lacksYear && own?.kind === 'wall' && own.month === prefix.month
    ? { ...prefix, year: own.year }
    : prefix;
}
