// Causes that several rules share.
import type { KnownCause } from '../model/signature.js';

/** The runtime's own socket. A CNI or CSI plugin's socket fails in the same words. */
export const RUNTIME_SOCKET =
  /Cannot connect to the Docker daemon|docker(?:shim)?\.sock|(?:containerd|crio|cri-dockerd|cri)\.sock(?!\.ttrpc)|pipe[\\/]+(?:docker|containerd)/;

/** Docker's client names the socket in every error, so that alone shows no outage. */
const NO_ANSWER = /[cC]onnect|Unavailable|EOF|no such file|cannot find the file|broken pipe|is closing/;
/** Only the outermost gRPC error is the runtime's: a plugin's is nested in it. */
const CONNECTION_LOST =
  /^(?:(?!rpc error).)*rpc error: code = Unavailable desc = (?:error reading from server|transport is closing)/;

export const RUNTIME_DOWN = {
  id: 'runtime-down',
  // A pod may mount the socket, and fail at that.
  when: new RegExp(
    `^(?!.*(?:mounting "|failed to mkdir))(?=.*(?:${NO_ANSWER.source})).*(?:${RUNTIME_SOCKET.source})|${CONNECTION_LOST.source}`,
  ),
  says: 'the container runtime was not answering',
  advice: 'Nothing is wrong with the pod itself. Look at the runtime.',
  commands: ['{runtimeStatus}'],
} as const satisfies KnownCause;

export const NO_SPACE = {
  id: 'disk-full',
  when: /^(?!.*inotify).*(?:no space left on device|disk quota exceeded)/,
  says: "the node's disk is full",
  advice: 'Find what fills the disk.',
  commands: ['df -h; df -i', 'du -xh -d2 /var | sort -h | tail'],
} as const satisfies KnownCause;

export const OUT_OF_LIMITS = {
  id: 'limits',
  when: /too many open files|[Rr]esource temporarily unavailable|inotify_add_watch.*no space left/,
  says: 'the node is out of files, watches or processes',
} as const satisfies KnownCause;

export const CNI_CUT_OFF = {
  id: 'cni-api',
  when: /https:\/\/\S{1,200}?\/apis?\/.{0,600}(?:connection refused|i\/o timeout|no route to host)/,
  says: 'the CNI plugin cannot reach the API server',
} as const satisfies KnownCause;

export const CNI_UNAUTHORIZED = {
  id: 'cni-unauthorized',
  when: /\b[Uu]nauthorized\b/,
  says: "the CNI plugin's token is refused",
  advice: 'Restart the CNI agent on this node, which renews its token.',
} as const satisfies KnownCause;

export const CSI_DRIVER_MISSING = {
  id: 'driver-missing',
  when: /driver name (?<driver>\S+) not found/,
  says: 'CSI driver {driver} is not registered',
  commands: ['kubectl get csinode {node} -o yaml'],
} as const satisfies KnownCause;

/** In the words of CRI-O's storage library, and then of containerd's. */
export const DAMAGED_STORE = {
  id: 'damaged-store',
  isCatchAll: true,
  shows: 'both',
  when: /layer not known|[cC]an't stat lower layer|(?:creating read-write layer|(?:readlink|l?stat) \S+\/storage\/overlay).{0,300}(?:no such file|invalid argument)|parent snapshot \S+ does not exist|content digest \S+ not found/,
  says: "the runtime's image store is damaged",
  advice:
    "Remove the image from the node, so that it is pulled again. If many are affected, drain the node and clear the runtime's storage.",
  commands: ['{crictl} images', '{runtimeLog}'],
} as const satisfies KnownCause;

export const MISSING_OBJECTS = [
  missing('missing-secret', 'Secret'),
  missing('missing-configmap', 'ConfigMap'),
];

export function missing<Id extends string>(id: Id, kind: string): KnownCause<Id> {
  const resource = kind.toLowerCase();
  return {
    id,
    when: new RegExp(`${resource}s? "(?<object>[^"]+)" not found`),
    says: `${kind} {object} does not exist`,
    advice: "Create it in the pod's namespace, or correct its name in the pod spec.",
    commands: [`kubectl get ${resource} {object} -n {namespace}`],
  };
}

/** Reasons that any operation can meet. Each is tried when a rule has nothing more exact of its own. */
export const SHARED_CAUSES = [
  {
    id: 'read-only',
    when: /[Rr]ead-only file system/,
    says: 'a file system is read-only',
    advice: 'The kernel makes a file system read-only after errors. See which one, and read its messages.',
    commands: ['findmnt -O ro -t ext4,xfs,btrfs', '{kernelLog}'],
    shows: 'reason',
  },
  {
    id: 'io-error',
    when: /[Ii]nput\/output error|[Ss]tructure needs cleaning/,
    says: 'a disk or a file system is failing',
    advice: "Read the kernel's messages about the device.",
    commands: ['{kernelLog}'],
    shows: 'reason',
  },
  NO_SPACE,
  {
    id: 'name-lookup',
    when: /lookup (?<host>[\w.-]+)(?: on \S+)?: /,
    says: 'a name does not resolve',
    advice: 'Check that the name resolves on the node.',
    commands: ['getent hosts {host}'],
    shows: 'reason',
  },
  {
    id: 'tls',
    when: /x509: |tls: (?:failed to verify|bad certificate|handshake failure)/,
    says: 'a certificate is not accepted',
    advice: "Check the certificate's dates, names and CA, and the node's clock.",
    shows: 'reason',
  },
  {
    id: 'etcd',
    when: /etcdserver: /,
    says: "the cluster's datastore fails",
    advice: 'The fault is in the control plane. Read the logs of etcd.',
    commands: ["kubectl get --raw '/readyz?verbose'"],
    shows: 'reason',
  },
] as const satisfies KnownCause[];

export type SharedCause = (typeof SHARED_CAUSES)[number]['id'];
