// `--logging-format=json`. Most lines never need their keys, so they are only parsed on demand.
import { closingQuote } from './go-quote.js';
import { isObject, type JsonObject, parseJson, parseObject } from './json.js';
import type { Said } from './record.js';
import { epochStamp, jsonStamp } from './stamp.js';

/** etcd logs with zap too, but names a level. */
const HEAD =
  /^\{"ts":([\d.e+]{1,30}),("logger":"[^"]{0,200}",)?(?:"caller":"(?:[^"/]{0,100}\/)?([^"]{0,100})",)?"msg":"/;
const NO_MORE_KEYS = /(?:,"v":\d+)?\}?\s*$/y;
const OWN_KEYS = new Set(['ts', 'caller', 'msg', 'v']);

export class JsonBody {
  /** The line without its time, where that comes first. */
  readonly afterTime: string | null;
  private parsed: JsonObject | undefined;

  constructor(
    /** A printf message ends in a newline, which is not kept. */
    readonly message: string,
    readonly hasFields: boolean,
    readonly source: string | JsonObject,
  ) {
    this.afterTime = typeof source === 'string' ? source.slice(source.indexOf(',')) : null;
  }

  get(key: string): string | null {
    if (!this.hasFields || OWN_KEYS.has(key) || !Object.hasOwn(this.object, key)) return null;
    const value = asReference(this.object[key]);
    return typeof value === 'string' ? value : JSON.stringify(value);
  }

  /** What text klog would have written. It puts the error first. */
  toBody(): string {
    if (!this.hasFields) return this.message;
    const { object } = this;
    const pair = (key: string) => ` ${key}=${JSON.stringify(asReference(object[key]))}`;
    let body = JSON.stringify(this.message) + ('err' in object ? pair('err') : '');
    for (const key in object) if (key !== 'err' && !OWN_KEYS.has(key)) body += pair(key);
    return body;
  }

  private get object(): JsonObject {
    const { source } = this;
    return (this.parsed ??= typeof source === 'string' ? (parseObject(source) ?? parseCut(source)) : source);
  }
}

export function isKubeletJson(text: string): boolean {
  return text.startsWith('{"ts":') && HEAD.test(text);
}

export function parseKubeletJson(text: string): Said | null {
  const head = HEAD.exec(text);
  if (!head) return parseInAnyOrder(text);
  const opening = head[0].length - 1;
  const closing = closingQuote(text, opening);
  const quoted = text.slice(opening + 1, closing < 0 ? undefined : closing);
  const unquoted = quoted.includes('\\') ? parseJson(`"${quoted}"`) : null;
  NO_MORE_KEYS.lastIndex = closing + 1;
  const message = typeof unquoted === 'string' ? withoutNewline(unquoted) : quoted;
  return {
    // Error lines have no "v". In a line that was cut, it may be what is missing.
    level: text.includes(',"v":', closing) || !text.trimEnd().endsWith('}') ? 'I' : 'E',
    stamp: epochStamp(Number(head[1])),
    site: head[3],
    body: new JsonBody(message, head[2] !== undefined || (closing >= 0 && !NO_MORE_KEYS.test(text)), text),
  };
}

/** `jq` and log shippers reorder the keys and add spaces. */
function parseInAnyOrder(text: string): Said | null {
  const object = text.includes('"msg"') && text.includes('"ts"') ? parseObject(text) : null;
  if (typeof object?.msg !== 'string' || 'level' in object) return null;
  const hasFields = Object.keys(object).some((key) => !OWN_KEYS.has(key));
  const body = new JsonBody(withoutNewline(object.msg), hasFields, object);
  return { level: 'v' in object ? 'I' : 'E', stamp: jsonStamp(object.ts), site: siteOf(object.caller), body };
}

/** zap puts the package before the file. */
export function siteOf(caller: unknown): string {
  return typeof caller === 'string' ? caller.slice(caller.lastIndexOf('/') + 1) : '';
}

/** A line that was cut keeps the keys before the cut, as it does in text. */
function parseCut(text: string): JsonObject {
  const beforeLastKey = text.slice(0, text.lastIndexOf(',"'));
  return (
    parseObject(`${text}"}`) ?? parseObject(`${beforeLastKey}}`) ?? parseObject(`${beforeLastKey}}}`) ?? {}
  );
}

function withoutNewline(message: string): string {
  return message.endsWith('\n') ? message.slice(0, -1) : message;
}

/** `{"name":"a","namespace":"ns"}` is `ns/a` in text. */
function asReference(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item: unknown) => (isObject(item) ? asReference(item) : item));
  if (!isObject(value) || typeof value.name !== 'string' || Object.keys(value).length > 2) return value;
  return typeof value.namespace === 'string' ? `${value.namespace}/${value.name}` : value.name;
}
