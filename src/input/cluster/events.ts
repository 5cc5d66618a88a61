// The cluster's Events, sorted to the nodes that they are about.
import type { Event } from 'kubernetes-types/core/v1.js';
import { append } from '../../common/collections.js';
import { type Micros, parseTimestamp } from '../../common/time.js';
import type { Kubectl } from './kubectl.js';
import type { ClusterNode } from './nodes.js';

const PAGE_SIZE = 500;
/** These can hold up a pod that no Event has placed on a node. */
const OF_CONTROLLERS = new Set(['FailedScheduling', 'FailedAttachVolume']);
const ASSIGNED = /^Successfully assigned \S+ to (\S+)$/;

/** For each of these nodes that has any, its Events as lines of JSON, oldest first. Under null, those of no node. */
export async function fetchEvents(
  kubectl: Kubectl,
  nodes: readonly ClusterNode[],
  since: Micros,
): Promise<Map<string | null, string[]>> {
  const names = new Set(nodes.map(({ name }) => name));
  const kept = [];
  const nodeOfPod = new Map<string | undefined, string>();
  for await (const event of listEvents(kubectl)) {
    const [node, time] = [nodeOf(event), timeOf(event)];
    const pod = event.involvedObject.kind === 'Pod' ? event.involvedObject.uid : undefined;
    if (node && pod) nodeOfPod.set(pod, node);
    if (time >= since && (node ? names.has(node) : pod))
      kept.push({ node, pod, time, reason: event.reason ?? '', line: lineOf(event) });
  }
  const byNode = new Map<string | null, string[]>();
  for (const { node, pod, reason, line } of kept.sort((a, b) => a.time - b.time)) {
    // A controller's Event about a pod names no node, but the scheduler's and the kubelet's about the same pod do.
    const owner = node ?? nodeOfPod.get(pod) ?? null;
    if (owner === null ? OF_CONTROLLERS.has(reason) : names.has(owner)) append(byNode, owner, line);
  }
  return byNode;
}

async function* listEvents(kubectl: Kubectl): AsyncGenerator<Event> {
  let token = '';
  do {
    const path = `/api/v1/events?limit=${PAGE_SIZE}${token && `&continue=${encodeURIComponent(token)}`}`;
    const page = await kubectl.list<Event>([`--raw=${path}`]);
    yield* page.items;
    token = page.metadata?.continue ?? '';
  } while (token !== '');
}

function lineOf(event: Event): string {
  // The rest of the metadata is the API server's bookkeeping, and most of an Event's size.
  const metadata = { creationTimestamp: event.metadata.creationTimestamp };
  return JSON.stringify({ kind: 'Event', ...event, metadata });
}

function nodeOf(event: Event) {
  const { source, involvedObject, reportingComponent, reportingInstance, reason, message = '' } = event;
  return [
    involvedObject.kind === 'Node' ? involvedObject.name : undefined,
    source?.host,
    reportingComponent === 'kubelet' ? reportingInstance : undefined,
    reason === 'Scheduled' ? ASSIGNED.exec(message)?.[1] : undefined,
  ].find(Boolean);
}

function timeOf({ series, lastTimestamp, eventTime, metadata }: Event): Micros {
  const written = series?.lastObservedTime ?? lastTimestamp ?? eventTime ?? metadata.creationTimestamp;
  return parseTimestamp(written ?? '')?.utc ?? 0;
}
