// Events, Pods and Nodes as the API gives them, whole or cut down to the part that someone thought mattered.
import { parseTimestamp, SECOND } from '../../common/time.js';
import { hostName } from '../entry.js';
import { referenceTo, type Row } from '../event-rows.js';
import { isObject, type JsonObject, objectsIn, textAt, type Texts, textsOf, valueAt } from '../json.js';
import { dateStamp, instant } from '../stamp.js';
import { conditionRows, containerRows, failedPodRow, type Pod, terminatingRow } from './statuses.js';

/** Every record of a log store is asked, and has none of these keys. */
const TELLING_KEY = /^(?:reason|status|metadata|conditions|(?:lastS|s)tate|waiting|terminated|\w+Statuses)$/;

/** Gives no row for any other object, nor for a pod or node that is well. */
export function rowsFromObject(object: JsonObject): Row[] {
  if (!Object.keys(object).some((key) => TELLING_KEY.test(key))) return [];
  const event = eventFromObject(object);
  if (event) return [event];
  const kind = textAt(object, 'kind');
  if (kind !== undefined && kind !== 'Pod' && kind !== 'Node') return [];
  const status = isObject(object.status) ? object.status : object;
  const metadata = textsOf(object.metadata);
  const { name, namespace, uid } = metadata;
  const pod = { name, namespace, uid, host: hostName(textAt(object, 'spec.nodeName')) };
  const { phase, reason, message } = textsOf(status);
  const failed = phase === 'Failed' || phase === 'Pending' || reason === 'Evicted';
  return [
    ...objectsIn(status.conditions ?? status).flatMap((condition) => conditionRows(name, textsOf(condition))),
    ...(kind === 'Pod' ? deletionRows(pod, metadata) : []),
    ...objectsIn(status.initContainerStatuses).flatMap((container) => containerRows(pod, container, true)),
    ...objectsIn(status.containerStatuses ?? status).flatMap((each) => containerRows(pod, each, false)),
    ...(reason && failed ? [failedPodRow(pod, reason, message)] : []),
  ];
}

/** The timestamp is when the grace period ends. */
function deletionRows(pod: Pod, { deletionTimestamp = '', deletionGracePeriodSeconds }: Texts): Row[] {
  const due = parseTimestamp(deletionTimestamp);
  if (!due) return [];
  const stamp = instant(due.utc - (Number(deletionGracePeriodSeconds) || 0) * SECOND);
  return [{ ...terminatingRow(pod, `Terminating (due ${deletionTimestamp})`), stamp }];
}

/** An Event of the core group or of events.k8s.io. */
function eventFromObject(event: JsonObject): Row | null {
  const { reason } = event;
  if (typeof reason !== 'string') return null;
  const text = (...paths: string[]) => textAt(event, ...paths) ?? '';
  // The keys are sorted, so a fragment that begins at the message has lost its object.
  const isKubelets = text('source.component', 'reportingComponent') === 'kubelet';
  const object = event.involvedObject ?? event.regarding ?? (isKubelets ? {} : null);
  if (!isObject(object)) return null;
  const last =
    text('series.lastObservedTime', 'lastTimestamp', 'deprecatedLastTimestamp') ||
    text('eventTime', 'metadata.creationTimestamp');
  const [from, to] = [text('firstTimestamp', 'deprecatedFirstTimestamp', 'eventTime'), last].map(
    parseTimestamp,
  );
  const message = text('message', 'note');
  return {
    ...referenceTo(textsOf(object)),
    site: 'api',
    text: message || reason,
    stamp: dateStamp(last),
    host: hostName(text('source.host', 'deprecatedSource.host')),
    warning: event.type === 'Warning',
    reason,
    message,
    count: Number(event.count ?? valueAt(event, 'series.count') ?? event.deprecatedCount) || 1,
    over: from && to ? `${Math.round((to.utc - from.utc) / SECOND)}s` : undefined,
  };
}
