// `time="…" level=info msg="…" key=value`, as runtimes and distributions write it, and the same as JSON.
import type { Level } from '../model/record.js';
import { ETCD_CALLER } from '../vocabulary/source-files.js';
import { nextKey } from './fields.js';
import { type JsonObject, parseObject } from './json.js';
import { siteOf } from './kubelet-json.js';
import type { Said } from './record.js';
import { dateStamp, jsonStamp } from './stamp.js';

interface LogrusLine extends Said {
  body: string;
  /** Set for zap's JSON, which no runtime writes: `etcd`, or empty for an unknown program. */
  zapOf?: string;
}

/** Go's slog writes the same, without quotes around the time. */
const FILE_FORM = /^(?:time="?([^"]{1,40}?)"? )?level=(\w{4,7}) (?:source=\S{1,200} )?msg=/;
const TERMINAL_FORM = /^(INFO|WARN|ERRO|FATA|DEBU)\[([^\]]{1,40})\] /;
const LEVELS: Record<string, Level> = { w: 'W', e: 'E', f: 'F', p: 'F' };
const OWN_KEYS = new Set(['level', 'msg', 'time', 'ts', 'caller']);
const NEEDS_NO_QUOTES = /^[\w./@^+-]+$/;
/** `includes` would stop at every quote of a line of JSON. */
const HAS_MESSAGE = /"msg":"/;
/** A log store's row may have a level and a `msg` beside the line itself. */
const KEY_OF_A_STORE = /"(?:log|message|MESSAGE|line|hostname|_source|@timestamp)": ?["{]/;

export function parseLogrus(text: string): LogrusLine | null {
  if (text.startsWith('{')) return parseJsonForm(text);
  const file = FILE_FORM.exec(text);
  const head = file ?? TERMINAL_FORM.exec(text);
  if (!head) return null;
  const [time = '', level = ''] = file ? [file[1], file[2]] : [head[2], head[1]];
  const body = withQuotedMessage(text.slice(head[0].length));
  return { level: levelNamed(level), stamp: dateStamp(time), body };
}

/** Whether a line is a program's own JSON, and not an envelope around one. */
export function isLogrusJson(text: string): boolean {
  return (
    text.startsWith('{"') &&
    text.endsWith('}') &&
    HAS_MESSAGE.test(text) &&
    text.includes('"level":"') &&
    !text.includes('":{') &&
    !KEY_OF_A_STORE.test(text)
  );
}

export function levelNamed(name: string): Level {
  return LEVELS[name.charAt(0).toLowerCase()] ?? 'I';
}

/** logrus quotes a message only where it has to, and never on a terminal. */
function withQuotedMessage(body: string): string {
  if (body.startsWith('"')) return body;
  const key = nextKey(body, 0);
  const end = key < 0 ? body.length : key;
  return JSON.stringify(body.slice(0, end).trimEnd()) + body.slice(end);
}

/** What logrus would have written as text, which has its keys in order. */
export function asLogrusBody(message: string, fields: JsonObject): string {
  let body = JSON.stringify(message);
  for (const key of Object.keys(fields).sort()) {
    if (OWN_KEYS.has(key)) continue;
    const value = fields[key];
    const isPlain = typeof value === 'string' && NEEDS_NO_QUOTES.test(value);
    body += ` ${key.replaceAll(' ', '-')}=${isPlain ? value : JSON.stringify(value)}`;
  }
  return body;
}

function parseJsonForm(text: string): LogrusLine | null {
  const object = text.includes('"level"') ? parseObject(text) : null;
  if (typeof object?.level !== 'string' || typeof object.msg !== 'string') return null;
  const isEtcd = typeof object.caller === 'string' && ETCD_CALLER.test(object.caller);
  return {
    level: levelNamed(object.level),
    stamp: jsonStamp(object.time ?? object.ts),
    body: asLogrusBody(object.msg, object),
    ...('ts' in object && { site: siteOf(object.caller), zapOf: isEtcd ? 'etcd' : '' }),
  };
}
