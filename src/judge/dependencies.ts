// What needs what. Two failures that overlap are linked only by a row of this table, or by naming one thing.
import { unique } from '../common/collections.js';
import { MINUTE, type Micros } from '../common/time.js';
import { OUT_OF_LIMITS } from '../detectors/causes.js';
import { API, BLOCKERS } from '../detectors/rule-groups.js';
import { OPERATIONS } from '../model/operations.js';
import type { JudgedFailure } from './judged.js';

type Test = (failure: JudgedFailure) => boolean;
type Tie = (effect: JudgedFailure, cause: JudgedFailure) => boolean;

interface Dependency {
  /** The rules that find it failing. */
  on: readonly string[];
  /** The rules whose failures need it. Without them any may, and a test has to show it. */
  of?: readonly string[];
  /** Both must be of one pod. */
  inPod?: boolean;
  /** What must hold of the effect, of the cause, and of the two together. */
  effect?: Test;
  cause?: Test;
  tie?: Tie;
  /** How long after its last line it is still felt, where that is unusually long. */
  lingers?: Micros;
}

/** The failures by which a pod that others need is down. */
const POD_DOWN: string[] = [
  'crash-loop',
  'image-pull-failed',
  'container-start-failed',
  'container-config-error',
  'unknown-pod-error',
];

const CNI_AGENT =
  /^(?:calico-node|canal|cilium-[a-z0-9]{5}$|(?:kube-)?flannel|weave-net|aws-node-[a-z0-9]{5}$|kindnet|ovnkube-node|sdn-[a-z0-9]{5}$|(?:kube-)?multus|antrea-agent|kube-router|kube-ovn-cni|azure-cns|anetd|netd-|rke2-canal)/;
const CONTROL_PLANE = /^(?:kube-apiserver|etcd)-(?!operator|guard|quorum)/;
const RUNTIME_PROCESS = /^(?:containerd|(?:cri-)?docker|crio|conmon|runc|crun)/;
const NODE_PROCESS = new RegExp(`${RUNTIME_PROCESS.source}|^(?:kubelet|k3s|jbd2)`);
const KUBELET_PROCESS = /^(?:kube|hyperkube|k3s|rke2|k0s|snap)/;
const TIMED_OUT = /[Tt]ime(?:d )?out|[Dd]eadline ?[Ee]xceeded/;

const KUBELET: string[] = ['kubelet-start-failed', 'kubelet-restart-loop'];
const NODE_HANGS: string[] = ['pleg-unhealthy', 'sync-loop-stalled', 'runtime-unavailable'];
const POD_HANGS: string[] = ['stuck-terminating', 'container-stop-failed', 'sandbox-stop-failed'];
const VOLUMES: string[] = ['mount-failed', 'teardown-backoff'];
const SERVER_WAITS: string[] = ['datastore-failing', 'control-plane-not-ready', 'agent-disconnected'];

/** Stands for the id of a cause that no rule knows. */
const UNKNOWN = '';

function failsBy(...ids: string[]): Test {
  return ({ cause }) => ids.includes(cause?.id ?? UNKNOWN);
}

function says(words: RegExp): Test {
  return ({ error = '' }) => words.test(error);
}

function isAbout(name: RegExp): Test {
  return ({ subject = '' }) => name.test(subject);
}

/** A pod of this name suffers from it, so that it cannot serve others. */
function harmsPod(name: RegExp): Test {
  return ({ pod, isMoot, isRoutine, operation }) =>
    !isMoot && !isRoutine && OPERATIONS[operation].harm !== null && name.test(pod?.identity.name ?? '');
}

/** It waits. An error of its own, such as a refusal, has another cause. */
const hangs: Test = ({ detector, error = '' }) =>
  ['pleg-unhealthy', 'sync-loop-stalled', 'stuck-terminating', 'kernel-stalled'].includes(detector.id) ||
  TIMED_OUT.test(error);
const isOfCni: Test = ({ cause }) => cause?.id.startsWith('cni-') === true;
const cutsOff: Test = ({ operation }) => OPERATIONS[operation].harm === 'not-ready';
const isOfControlPlane: Test = ({ pod }) => CONTROL_PLANE.test(pod?.identity.name ?? '');
/** A file that is being written is caught half-way once. */
const breaksControlPlane: Test = ({ subject = '', count = 1 }) => /apiserver|etcd/.test(subject) && count > 1;
/** Pasted Events have no order, and may lack the kill that three such failures bring. */
const hasKilled: Test = ({ variant, first, values, count = 1 }) =>
  variant === 'killed' ||
  variant === 'postStart' ||
  (!first.timed && values?.probe === 'liveness' && count >= 3);
const isOverCheckpoint: Test = ({ values }) => values?.checkpoint !== undefined;
/** A panic has no error of the usual kind. */
const hitsLimit: Test = ({ error = '', values }) =>
  OUT_OF_LIMITS.when.test(error) || (values?.limit !== undefined && values.message !== undefined);
const stallsNode: Test = ({ cause, subject = '' }) =>
  ['soft-lockup', 'hard-lockup', 'rcu-stall'].includes(cause?.id ?? UNKNOWN) || NODE_PROCESS.test(subject);
const isAboutClient = failsBy('client-expired', 'no-client-certificate');

/** Where little else ties them, both must have a time. */
const coincide: Tie = (effect, cause) => effect.first.timed && cause.first.timed;
const sameSubject: Tie = (a, b) => !a.subject || !b.subject || a.subject === b.subject;
const namesIt: Tie = ({ error = '' }, { subject, values }) =>
  error.split(/[^\w.-]+/).some((word) => word === subject || word === values?.device);
const isItsJournal: Tie = ({ subject = '' }, { values }) =>
  subject.startsWith(`jbd2/${values?.device ?? ''}-`);
const isInItsCgroup: Tie = ({ pod }, { values }) =>
  pod?.identity.uid != null &&
  values?.cgroup?.replaceAll('_', '-').endsWith(`pod${pod.identity.uid}`) === true;
const isItsRegistry: Tie = (pull, provider) =>
  pull.values?.image?.startsWith(provider.values?.registry ?? '') === true;
const isItsPlugin: Tie = ({ cause, error = '' }, { subject = '' }) =>
  cause?.id === 'device-plugin' || (cause?.id === 'devices' && error.includes(subject));
/** `ebs-csi-node-x7k2p` for `ebs.csi.aws.com`. The first word tells a vendor's drivers apart. */
const servesIt: Tie = ({ subject = '' }, { pod }) => {
  const word = subject
    .split(/[.-]/)
    .find((each) => each.length > 2 && !/^(?:csi|k8s|com|storage|org)$/.test(each));
  return word !== undefined && pod?.identity.name?.includes(word) === true;
};

/** A container's runs are this far apart at the longest back-off. */
const LAP = 6 * MINUTE;

/** The steps of one pod's life. */
const IN_ONE_POD: Dependency[] = [
  { of: ['mount-failed'], on: ['volume-not-attached', 'slow-volume-ownership'], lingers: 10 * MINUTE },
  { of: ['name-reserved'], on: ['sandbox-create-failed', 'container-start-failed'] },
  { of: ['sandbox-churn', 'cgroup-cleanup-stuck'], on: ['sandbox-create-failed'] },
  { of: ['sandbox-stop-failed'], on: ['sandbox-create-failed'], effect: failsBy('plugin-missing') },
  { of: ['cgroup-cleanup-stuck'], on: ['container-stop-failed'] },
  { of: ['crash-loop'], on: ['oom-killed', 'container-start-failed'], tie: sameSubject, lingers: LAP },
  { of: ['crash-loop'], on: ['probe-failed', 'hook-failed'], cause: hasKilled, tie: sameSubject },
  { of: ['crash-loop'], on: ['sandbox-churn'] },
  { of: ['probe-failed'], on: ['same-name-overlap'] },
  { of: ['admission-rejected'], on: ['rejected-after-restart'] },
  { of: ['mounted-after-rejection'], on: ['admission-rejected'] },
  { of: ['stuck-terminating'], on: [...BLOCKERS, 'unknown-pod-error'], lingers: 3 * MINUTE },
  { of: ['orphaned-pod'], on: ['teardown-backoff'] },
];

/** The first row that fits gives the cause, so the nearer dependency comes before the further. */
export const DEPENDENCIES: readonly Dependency[] = [
  { of: ['sandbox-churn'], on: ['cgroup-driver-mismatch'] },
  ...IN_ONE_POD.map((row) => ({ ...row, inPod: true })),

  // The kubelet
  { of: ['kubelet-restart-loop'], on: ['kubelet-start-failed', 'kubelet-panic'] },
  { of: ['kubelet-restart-loop'], on: SERVER_WAITS, effect: failsBy('start-timeout') },
  { of: ['kubelet-restart-loop'], on: ['daemon-crashed'], cause: isAbout(KUBELET_PROCESS) },
  { of: ['kubelet-start-failed'], on: ['checkpoint-invalid'], effect: failsBy('checkpoint') },
  { of: ['kubelet-panic'], on: ['checkpoint-invalid'], effect: isOverCheckpoint },
  { of: ['kubelet-start-failed'], on: ['datastore-failing'], effect: failsBy('lease-lost', 'datastore') },
  {
    of: ['kubelet-start-failed'],
    on: ['certificate-error'],
    effect: failsBy('no-bootstrap-file', 'client-certificate'),
    cause: isAboutClient,
  },
  { of: ['kubelet-down'], on: [...KUBELET, 'kubelet-panic', 'runtime-start-failed', 'runtime-unavailable'] },
  { on: ['cgroup-driver-mismatch'], effect: failsBy('cgroup-driver') },
  { of: ['node-status-unknown'], on: [...KUBELET, 'kubelet-down', ...API, 'node-shutdown'] },

  // The runtime
  {
    of: ['kubelet-start-failed'],
    on: ['runtime-start-failed'],
    effect: failsBy('runtime-down', 'cri-version'),
  },
  { of: ['kubelet-restart-loop'], on: ['runtime-start-failed'], effect: failsBy(UNKNOWN, 'exits') },
  { of: ['runtime-unavailable', 'control-plane-not-ready'], on: ['runtime-start-failed'] },
  {
    of: ['runtime-unavailable'],
    on: ['daemon-crashed'],
    cause: isAbout(/^(?:containerd|crio|(?:cri-)?dockerd?)$/),
  },
  { of: ['pleg-unhealthy'], on: ['cri-message-too-large', 'runtime-unavailable', 'system-oom'] },
  { of: ['gc-failed'], on: ['cri-message-too-large'], effect: failsBy('too-large') },
  { of: ['succeeded-after-runtime-error', 'sync-loop-stalled'], on: ['runtime-unavailable'] },
  { on: ['runtime-unavailable'], effect: failsBy('runtime-down') },
  {
    of: [...POD_HANGS, 'sandbox-create-failed', 'container-start-failed', 'gc-failed', 'stats-unavailable'],
    on: ['runtime-unavailable'],
    effect: says(/code = DeadlineExceeded|operation timeout/),
  },

  // The control plane
  { of: ['control-plane-not-ready'], on: ['kubelet-start-failed', 'datastore-failing'] },
  { of: ['apiserver-unreachable'], on: ['datastore-failing'] },
  { of: ['apiserver-unreachable'], on: POD_DOWN, cause: harmsPod(CONTROL_PLANE) },
  { of: ['apiserver-unreachable'], on: ['sandbox-create-failed'], cause: isOfControlPlane },
  { of: ['apiserver-unreachable'], on: ['static-pod-invalid'], cause: breaksControlPlane },
  { of: ['apiserver-unreachable'], on: ['control-plane-not-ready', 'agent-disconnected'] },
  { of: ['node-unauthorized'], on: ['certificate-error'], cause: isAboutClient },
  { of: ['node-not-registered'], on: API, cause: cutsOff },
  { on: API, effect: failsBy('api', 'cni-api'), cause: cutsOff },

  // Agents and plugins
  { of: ['network-not-ready'], on: POD_DOWN, cause: harmsPod(CNI_AGENT) },
  { of: ['network-not-ready'], on: API, cause: cutsOff },
  {
    of: ['sandbox-create-failed', 'sandbox-stop-failed'],
    on: POD_DOWN,
    effect: isOfCni,
    cause: harmsPod(CNI_AGENT),
  },
  { on: ['network-not-ready'], effect: failsBy('cni-missing', 'not-registered') },
  { of: ['csi-driver-missing'], on: POD_DOWN, cause: harmsPod(/csi/), tie: servesIt },
  { of: VOLUMES, on: ['csi-driver-missing'], effect: failsBy('driver-missing'), tie: namesIt },
  // The kubelet forgets a resource five minutes after its plugin has gone.
  { of: ['admission-rejected'], on: ['device-plugin-failed'], tie: isItsPlugin },
  {
    of: ['image-pull-failed'],
    on: ['credential-provider-failed'],
    effect: failsBy('no-credentials', 'credentials'),
    tie: isItsRegistry,
  },

  // The node's resources
  { of: ['evicted'], on: ['node-pressure'], effect: failsBy(UNKNOWN, 'node-short'), lingers: LAP },
  { on: ['node-pressure'], effect: failsBy('node-pressure'), lingers: LAP },
  { on: ['node-pressure'], effect: failsBy('disk-full'), cause: failsBy('disk', 'inodes') },
  { of: ['admission-rejected'], on: ['node-shutdown'], effect: failsBy('shutdown') },
  {
    of: ['node-pressure'],
    on: ['gc-failed', 'log-rotation-failed'],
    effect: failsBy('disk', 'inodes'),
    lingers: 10 * MINUTE,
  },
  { of: ['node-pressure'], on: ['system-oom'], effect: failsBy('memory'), cause: ({ variant }) => !variant },
  { of: ['oom-killed'], on: ['system-oom'], effect: ({ variant }) => variant === 'node-wide' },
  { of: ['gc-failed'], on: ['stats-unavailable'], effect: failsBy('no-stats') },
  { on: ['node-limits-exhausted'], effect: hitsLimit },

  // The machine
  {
    on: ['disk-failing'],
    effect: says(/[Rr]ead-only file system/),
    cause: failsBy('remounted', 'shut-down', 'journal-aborted'),
  },
  { on: ['disk-failing'], effect: says(/[Ii]nput\/output error|[Ss]tructure needs cleaning|: bad message/) },
  { of: VOLUMES, on: ['disk-failing'], tie: namesIt },
  { of: ['kernel-stalled'], on: ['disk-failing'], tie: isItsJournal },
  { of: VOLUMES, on: ['storage-server-silent'], cause: failsBy('nfs', 'nfs-timeout', 'smb'), tie: namesIt },
  {
    of: VOLUMES,
    on: ['storage-server-silent'],
    effect: says(/[Ss]tale (?:NFS )?file handle|[Hh]ost is down|kubernetes\.io[/~]nfs/),
    tie: coincide,
  },
  { of: ['disk-failing'], on: ['storage-server-silent'], cause: failsBy('iscsi'), tie: coincide },
  { of: ['kernel-stalled'], on: ['storage-server-silent'], effect: failsBy('hung-task'), tie: coincide },
  {
    of: [...NODE_HANGS, 'teardown-backoff', 'container-stop-failed'],
    on: ['storage-server-silent'],
    effect: hangs,
    tie: coincide,
  },
  { of: NODE_HANGS, on: ['kernel-stalled'], effect: hangs, cause: stallsNode, tie: coincide },
  { of: POD_HANGS, on: ['kernel-stalled'], effect: hangs, cause: isAbout(RUNTIME_PROCESS), tie: coincide },
  { of: VOLUMES, on: ['kernel-stalled'], effect: hangs, cause: isAbout(/^u?mount/), tie: coincide },
  {
    of: ['pleg-unhealthy', 'sandbox-create-failed', 'sandbox-stop-failed'],
    on: ['kernel-stalled'],
    effect: hangs,
    cause: failsBy('device-in-use'),
    tie: coincide,
  },
  { of: ['kernel-stalled'], on: ['kernel-crashed'], tie: coincide },
  { of: ['unclean-reboot'], on: ['kernel-crashed'], tie: coincide, lingers: 10 * MINUTE },
  { of: ['kernel-crashed'], on: ['hardware-error'], cause: failsBy('memory', 'uncorrected'), tie: coincide },
  {
    of: ['probe-failed', 'apiserver-unreachable', 'image-pull-failed'],
    on: ['kernel-table-full'],
    effect: says(TIMED_OUT),
    cause: failsBy('conntrack', 'neighbours', 'tcp-memory', 'routes'),
    tie: coincide,
  },
  { on: ['kernel-table-full'], effect: says(/[Tt]oo many open files in system/), cause: failsBy('files') },
  { of: ['crash-loop'], on: ['kernel-table-full'], tie: isInItsCgroup },
  { on: ['kernel-table-full'], effect: says(/[Rr]esource temporarily unavailable/), tie: isInItsCgroup },
  {
    of: ['admission-rejected', 'container-start-failed'],
    on: ['accelerator-error'],
    effect: says(/nvidia|nvml|neuron/i),
  },
];

/** The rules that the table names as possible causes of one rule's findings. */
export function possibleCausesOf(rule: string): string[] {
  const rows = DEPENDENCIES.filter(({ of }) => of?.some((id) => id === rule));
  return unique(rows.flatMap(({ on }) => on)).filter((id) => id !== rule);
}
