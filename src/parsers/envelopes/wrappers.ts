// One-line envelopes other than the journal's, and what syslog and k0s do to a message inside one.
import { bareEntry, type Entry } from '../entry.js';
import { parseBody } from '../fields.js';
import { KLOG_HEADER, parseKlog } from '../klog.js';
import { isLogrusJson, parseLogrus } from '../logrus.js';
import { dateStamp, type Stamp } from '../stamp.js';

const RECORD = `(?=${KLOG_HEADER.source}|\\{"|time="|\\t| >)`;
const TIME = String.raw`(\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:\d\d))`;
/** A container runtime's log file, and `docker logs --timestamps`. */
const CRI = new RegExp(`^${TIME} (?:std(?:out|err) ([FP])(?: |$)|${RECORD})`);
/** `docker compose logs`. */
const COMPOSE = /^([a-z][\w.-]{0,62}?)([-_]\d{1,3})? +\| ?/;
/** `talosctl logs`. A name before anything but JSON is as likely a person's or a file's. */
const TALOS = new RegExp(
  String.raw`^(?:((?:\d{1,3}\.){3}\d{1,3}): (?=\{"|time="|\d{4}[-/]\d\d[-/]|${KLOG_HEADER.source})|([a-z][\w.-]{0,252}): (?=\{"))`,
);

export function unwrapLine(text: string, line: number): Entry | null {
  const entry = (head: string, time: string | undefined, host: string | null, unit: string): Entry => {
    const stamp = dateStamp(time ?? '');
    return { line, lines: 1, text, message: text.slice(head.length), stamp, sender: { host, unit, pid: 0 } };
  };
  if (text.startsWith('{')) return isLogrusJson(text) ? bareEntry(text, line) : null;
  const cri = CRI.exec(text);
  if (cri) return { ...entry(cri[0], cri[1], null, ''), partial: cri[2] === 'P' };
  const talos = TALOS.exec(text);
  const node = talos?.[1] ?? talos?.[2];
  if (talos && node && !/\.(?:log|txt|json)$/.test(node)) return entry(talos[0], undefined, node, '');
  const compose = COMPOSE.exec(text);
  const [head = '', service = '', replica] = compose ?? [];
  if (!compose || (replica === undefined && !KLOG_HEADER.test(text))) return null;
  // A service that runs a whole node, as k3s does, is that node.
  const isNode = /server|agent|node|worker|master/.test(service) && !service.includes('api');
  return entry(head, undefined, isNode ? service + (replica ?? '') : null, service);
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
  const { message: inner, fields } = parseBody(outer?.body ?? '');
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
