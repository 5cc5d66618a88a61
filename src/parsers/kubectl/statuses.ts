// Words the status of a pod or a node as the Events that the kubelet records for the same trouble.
// Every part has the name that the API gives it, wherever it was read.
import { parseTimestamp, SECOND } from '../../common/time.js';
import type { Row } from '../event-rows.js';
import { type JsonObject, objectAt, type Texts, textsOf } from '../json.js';
import { dateStamp } from '../stamp.js';

export type Pod = Pick<Row, 'name' | 'namespace' | 'uid' | 'host'>;

const POD_STATUS = { site: 'status', kind: 'Pod' };
const FAILED_TO_START = /Image|Err|Invalid|Unavailable|Failed/;
/** A pod's conditions have the same shape and some of the same types. */
const NODE_REASON = /^(?:Kubelet|NodeStatus)/;
const NODE_EVENTS = new Map([
  ['Ready=False', 'NodeNotReady'],
  ['Ready=Unknown', 'NodeStatusUnknown'],
  ['DiskPressure=True', 'NodeHasDiskPressure'],
  ['MemoryPressure=True', 'NodeHasInsufficientMemory'],
  ['PIDPressure=True', 'NodeHasInsufficientPID'],
]);

function quote(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(': ');
}

/** The kubelet gives a pod that it evicts or rejects the reason and message of its Event. */
export function failedPodRow(pod: Pod, reason: string, message?: string): Row {
  return { ...POD_STATUS, ...pod, warning: true, reason, message, text: quote(reason, message) };
}

export function terminatingRow(pod: Pod, message: string): Row {
  return { ...POD_STATUS, ...pod, reason: 'GracefulDelete', message, text: message };
}

export function containerRows(pod: Pod, status: JsonObject, init: boolean): Row[] {
  const { name, image } = textsOf(status);
  const restartCount = typeof status.restartCount === 'number' ? status.restartCount : undefined;
  const fieldPath = name && `spec.${init ? 'initContainers' : 'containers'}{${name}}`;
  const container = { ...POD_STATUS, ...pod, fieldPath };
  const rows: Row[] = [];
  const exit = textsOf(objectAt(status, 'state.terminated', 'lastState.terminated', 'terminated'));
  const { exitCode = '', reason, message, finishedAt = '' } = exit;
  if (/^-?\d+$/.test(exitCode))
    rows.push({
      ...container,
      reason: 'ContainerTerminated',
      message,
      details: { exitCode: Number(exitCode), terminatedReason: reason, restartCount },
      text: quote('Terminated', reason, `exit code ${exitCode}`, message),
      stamp: dateStamp(finishedAt),
    });
  const waiting = textsOf(objectAt(status, 'state.waiting', 'waiting'));
  const event = waitingEvent(waiting, image);
  if (event)
    rows.push({
      ...container,
      ...event,
      warning: true,
      details: { waitingReason: waiting.reason, restartCount },
      text: quote('Waiting', waiting.reason, waiting.message),
    });
  return rows;
}

function waitingEvent({ reason = '', message }: Texts, image = ''): Pick<Row, 'reason' | 'message'> | null {
  if (reason === 'CrashLoopBackOff')
    return { reason: 'BackOff', message: quote('Back-off restarting failed container', message) };
  if (reason === 'ImagePullBackOff' && (message ?? image))
    return { reason: 'BackOff', message: message ?? `Back-off pulling image "${image}"` };
  if (reason === 'ErrImagePull' && message)
    return { reason: 'Failed', message: `Failed to pull image "${image}": ${message}` };
  if (/Image/.test(reason) && message) return { reason: 'Failed', message };
  return FAILED_TO_START.test(reason) ? { reason: 'Failed', message: `Error: ${message ?? reason}` } : null;
}

/** A failing condition is timed by its last report, and lasts from its transition. */
export function conditionRows(name: string | undefined, condition: Texts): Row[] {
  const { type = '', status = '', message, lastTransitionTime = '', lastHeartbeatTime = '' } = condition;
  const reason = NODE_EVENTS.get(`${type}=${status}`);
  if (!reason || !NODE_REASON.test(condition.reason ?? '')) return [];
  const [began, reported] = [lastTransitionTime, lastHeartbeatTime].map(parseTimestamp);
  const lasted = began && reported ? Math.round((reported.utc - began.utc) / SECOND) : 0;
  const over = lasted > 0 ? `${lasted}s` : undefined;
  const stamp = dateStamp(over || !began ? lastHeartbeatTime : lastTransitionTime);
  const text = quote(`${type}=${status}`, condition.reason, message);
  return [
    { site: 'status', kind: 'Node', name, host: name, warning: true, reason, message, over, stamp, text },
  ];
}
