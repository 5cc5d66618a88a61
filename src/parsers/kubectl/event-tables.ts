// The Event tables of `kubectl describe`, `kubectl get events`, `kubectl events` and dashboards.
import { parseDuration, SECOND } from '../../common/time.js';
import { WARNING_REASON } from '../../vocabulary/wordings.js';
import { decorationOf } from '../envelopes/pasted.js';
import type { Row } from '../event-rows.js';
import type { Texts } from '../json.js';
import { dateStamp } from '../stamp.js';
import { columnsOf } from './columns.js';

/** What `-o wide` adds after the message: first seen, count and the Event's name. */
const WIDE_COLUMNS = / (\d[\dsmhdy]{1,12}|<unknown>) +(\d+) +\S+\.[0-9a-f]{1,16}$/;
/** From 1.35, `describe` begins a message with the container that it is about. */
const FIELD_PATH = /^(spec\.\w+\{[^}]+\}): /;
const NODE_REASON =
  /^(?:Node(?:Has|Not|Ready|Allocatable|Schedulable)|EvictionThresholdMet|SystemOOM|ImageGCFailed|ContainerGCFailed|FreeDiskSpaceFailed|InvalidDiskCapacity|Rebooted)/;

/** `described` is the object that a `describe` is about, which its rows do not repeat. */
export function parseTableRow(line: string, described: Texts): Row | null {
  // The year of a first column looks like grep's line number.
  const row = columnsOf(/^\d{4}-\d\d-/.test(line) ? line : line.slice(decorationOf(line).length));
  if (!row) return null;
  const { type, reason = '', message = '' } = row;
  const listed = row.kind !== undefined;
  const wide = listed ? WIDE_COLUMNS.exec(message) : null;
  const [lead = '', fieldPath = row.fieldPath] = FIELD_PATH.exec(message) ?? [];
  const object = listed
    ? { kind: capitalise(row.kind ?? ''), namespace: row.namespace, name: row.name }
    : describedObject(described, reason, row.from);
  const ownNode = listed || described.Node === '<none>' ? undefined : described.Node;
  const stamp = dateStamp(row.time ?? '');
  return {
    ...object,
    site: listed ? 'listing' : 'describe',
    text: line,
    stamp,
    age: stamp ? 0 : (parseDuration(row.age ?? '') ?? 0),
    host: row.host ?? (object.kind === 'Node' ? object.name : ownNode),
    count: Number(wide?.[2] ?? row.count ?? 1),
    over: spanOf(wide?.[1] ?? row.over, row.age),
    fieldPath,
    warning: type ? type === 'Warning' : WARNING_REASON.test(reason),
    reason,
    message: message.slice(lead.length, wide?.index).trim(),
  };
}

function describedObject(
  { Name = '', Namespace, Node, Roles }: Texts,
  reason: string,
  from = 'kubelet',
): Pick<Row, 'kind' | 'namespace' | 'name'> {
  if (Roles !== undefined) return { kind: 'Node', name: Name };
  if (Node === undefined && from === 'kubelet' && NODE_REASON.test(reason))
    return { kind: 'Node', name: Namespace === undefined ? Name : '' };
  return { kind: Node !== undefined || from === 'kubelet' ? 'Pod' : '', namespace: Namespace, name: Name };
}

function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** In `4m (x2 over 5m)` both count back from now, so the repeats span one minute. */
function spanOf(firstAge = '', lastAge = ''): string | undefined {
  const first = parseDuration(firstAge);
  return first === null ? undefined : `${Math.max(first - (parseDuration(lastAge) ?? 0), 0) / SECOND}s`;
}
