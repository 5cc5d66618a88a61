// Names a fault by what stays the same when it happens again: to another replica, on another node, another day.
import { shortHash } from '../common/hash.js';
import { compareText, escapeRegExp } from '../common/strings.js';
import type { Finding, PodIdentity } from '../model/report.js';

/** Kubernetes generates names from letters and digits that cannot spell a word. */
const RANDOM = '[bcdfghjklmnpqrstvwxz2456789]';
/** A ReplicaSet's hash and a pod's own suffix, which run together where the name was cut to 63 characters. */
const GENERATED_SUFFIX = new RegExp(`(?:-${RANDOM}{6,10})?-${RANDOM}{5}$|-${RANDOM}{10,15}$`);
/** A StatefulSet's ordinal, or a Job's index or schedule. The stand-in `pod-7` has nothing else to go by. */
const ORDINAL = /(?<!^pod)-\d+$/;
const GENERATED_VOLUME = new RegExp(`(?<=kube-api-access|-token)-${RANDOM}{5}\\b`, 'g');
/** A pod's or a claim's UID, as it is or in a cgroup's name, or the id of a container or a cloud's disk. */
const UID = /[0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}|[0-9a-f]{12,}/g;
/** Where a node finds its API server changes with the cluster, and often with the node. */
const INCIDENTAL = new Set(['apiserver-unreachable address']);

type Fault = Pick<Finding, 'rule' | 'cause' | 'subject' | 'details' | 'pod' | 'node'>;

export function fingerprintOf(fault: Fault): string {
  const { subject, details, workload } = traitsOf(fault);
  return shortHash(JSON.stringify([fault.rule, fault.cause, subject, [...details], workload]));
}

/** What a fingerprint is made of, besides the rule and the cause. */
export function traitsOf({ rule, subject, details, pod, node }: Fault) {
  const name = pod?.name ?? '';
  const stem = stemOf(name, node);
  // An ephemeral volume's claim is named after its pod.
  const lasting = (text: string) =>
    text.replaceAll(name, stem).replace(UID, '').replace(GENERATED_VOLUME, '');
  // A container may be called what one node is.
  const anywhere = (text: string) => lasting(pod && text === subject ? text : withoutNode(text, node));
  const facts = Object.entries(details)
    .filter(([key]) => !INCIDENTAL.has(`${rule} ${key}`))
    .sort(([a], [b]) => compareText(a, b))
    .map(([key, value]) => [key, anywhere(value)] as const);
  return {
    subject: anywhere(subject ?? ''),
    details: new Map(facts),
    workload: pod && workloadOf(pod, node),
  };
}

/** `shop/web` for every replica of it. Empty where the log does not name the pod. */
export function workloadOf({ namespace, name }: PodIdentity, node: string | null): string {
  return [namespace, stemOf(name ?? '', node)].filter(Boolean).join('/');
}

/** A node called `worker` leaves `worker-queue` alone. */
export function withoutNode(text: string, node: string | null): string {
  if (!node || !text.includes(node)) return text;
  return text.replace(new RegExp(`(?<![\\w.-])${escapeRegExp(node)}(?![\\w-])`, 'g'), '…');
}

/** A static pod's name ends in its node's, of which a journal may show only the first label. */
function stemOf(name: string, node: string | null): string {
  // In merged reports a node may be `worker-1 (monday)`.
  const host = node?.split(/[. ]/)[0]?.toLowerCase();
  const at = host ? `${name}.`.indexOf(`-${host}.`) : -1;
  const own = at > 0 ? name.slice(0, at) : name.replace(UID, '').replace(GENERATED_SUFFIX, '');
  return own.replace(ORDINAL, '');
}
