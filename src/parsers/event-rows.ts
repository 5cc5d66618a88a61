// Kubernetes Events as people paste them. Each row becomes what the kubelet logs for an Event at
// --v=3, so that one set of wordings and signatures reads them all.
import type { Micros } from '../common/time.js';
import { EVENT_MESSAGE, WARNING_REASON } from '../vocabulary/wordings.js';
import { bareEntry, type Entry } from './entry.js';
import type { JsonObject, Texts } from './json.js';
import { firstMatch } from './layouts.js';
import { stampOf, type Stamp } from './stamp.js';

interface EventFields {
  kind?: string;
  namespace?: string;
  name?: string;
  uid?: string;
  fieldPath?: string;
  warning?: boolean;
  reason: string;
  message?: string;
  count?: number;
  /** How long the repeats went on, as a Go duration. */
  over?: string;
  /** What a status says and an Event has no field for. */
  details?: JsonObject;
}

/** An Event from any listing, with what to quote as its evidence. */
export interface Row extends EventFields {
  stamp?: Stamp | null;
  /** How long ago it was, where a listing gives no time. */
  age?: Micros;
  host?: string | null;
  /** Names the kind of listing, so that two listings of one Event count once. */
  site: string;
  text: string;
}

export function rowEntry(event: Row, line = 0): Entry {
  return { ...bareEntry(event.text, line), event };
}

/** The API server's client puts this before the latest of many Events with one reason. */
const COMBINED = /^\(combined from similar events\): /;

export function eventBody(fields: EventFields): string {
  const { kind, namespace, name = '', uid, fieldPath, warning, reason, count, over, details } = fields;
  const object = namespace ? `${namespace}/${name}` : name;
  const type = warning ? 'Warning' : 'Normal';
  const message = fields.message?.replace(COMBINED, '');
  const pairs = Object.entries({
    object,
    podUID: uid,
    fieldPath,
    kind,
    type,
    reason,
    message,
    count,
    over,
    ...details,
  });
  const written = pairs.filter(([, value]) => value !== undefined && value !== '');
  return `"${EVENT_MESSAGE}"${written.map(([key, value]) => ` ${key}=${JSON.stringify(value)}`).join('')}`;
}

/** Of an ObjectReference. A node's UID is no pod's. */
export function referenceTo({ kind, namespace, name, uid, fieldPath }: Texts): Partial<EventFields> {
  return { kind, namespace, name, uid: kind === 'Pod' ? uid : undefined, fieldPath };
}

const PRINTF_EVENT =
  /^Event\(\w+\.ObjectReference\{(.{0,2000}?)(?:\}\): type: '(\w*)' reason: '([^']*)' ?(.*)|$)/s;

/** Rewrites the printf form in which older kubelets log an Event. Null for any other message. */
export function asEventBody(message: string): string | null {
  const match = message[0] === 'E' ? PRINTF_EVENT.exec(message) : null;
  if (!match) return null;
  const [, reference = '', type, reason = '', text = ''] = match;
  const parts: Texts = {};
  for (const [, key = '', value] of reference.matchAll(/\b(\w+):\\*"([^"\\]*)/g)) parts[key] = value;
  const { Kind: kind, Namespace: namespace, Name: name, UID: uid, FieldPath: fieldPath } = parts;
  const object = referenceTo({ kind, namespace, name, uid, fieldPath });
  return eventBody({ ...object, warning: type === 'Warning', reason, message: text });
}

/** OpenShift's test monitor: `Sep 30 16:15:40.473 W ns/a pod/b node/c reason/Why message`. */
const MONITOR_ROW =
  /^(?<month>\w{3}) (?<day>\d\d) (?<time>\d\d:\d\d:\d\d\.\d{3})(?: - \S{1,12})? +(?<level>[IWE]) ns\/(?<namespace>\S+) pod\/(?<name>\S+)(?: node\/(?<host>\S*))?(?: uid\/(?<uid>\S+))?(?: container\/(?<container>\S+))?(?: reason\/(?<reason>\w+))? ?(?<message>.*)/s;
/** The Kubernetes e2e framework: `At TIME - event for NAME: {kubelet NODE} Reason: message`. */
const E2E_ROW =
  /\bAt (?<iso>\d{4}-\d\d-\d\d \S+ \S+) \S+ - event for (?<name>[\w.-]+): \{(?<from>\S{0,300})(?: (?<host>\S{0,300}))?\} (?<reason>\w+): (?<message>.*)/s;

export function parseTestRow(text: string): Row | null {
  const columns = firstMatch([MONITOR_ROW, E2E_ROW], text)?.groups;
  if (!columns) return null;
  const { level, from = 'kubelet', host, container, reason = '', message = '' } = columns;
  // The monitor says Created and Deleted of the pod itself, where an Event would mean a container.
  const podLevel = level && !container && !message.includes('ontainer') && reason === 'Created';
  return {
    ...columns,
    site: level ? 'monitor' : 'e2e',
    text,
    stamp: stampOf(columns),
    host: from === 'kubelet' ? host : null,
    // No row gives the object's kind, and controllers report on other kinds than pods.
    kind: from === 'kubelet' || reason === 'Scheduled' ? 'Pod' : '',
    fieldPath: container && `spec.containers{${container}}`,
    warning: level !== 'I' && WARNING_REASON.test(reason),
    reason: podLevel ? 'PodCreated' : reason,
  };
}
