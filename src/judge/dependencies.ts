// What needs what. Two failures that overlap are linked only by a row of this table, or by naming one thing.
import { unique } from '../common/collections.js';
import { MINUTE, type Micros } from '../common/time.js';
import { OUT_OF_LIMITS } from '../detectors/causes.js';
import { API, BLOCKERS } from '../detectors/rule-groups.js';
import { OPERATIONS } from '../model/operations.js';
import type { RuleId } from '../model/rule-id.js';
import type { JudgedFailure } from './judged.js';

type Tie = (effect: JudgedFailure, cause: JudgedFailure) => boolean;

export interface Dependency {
  /** The rules that find it failing, or the names of the pods that provide it. */
  on: readonly RuleId[] | RegExp;
  /** The rules whose failures need it. Without them any may, and `when` has to show it. */
  of?: readonly RuleId[];
  /** Both must be of one pod. */
  inPod?: boolean;
  /** All must hold. */
  when?: readonly Tie[];
  /** How long after its last line it is still felt, where that is unusually long. */
  lingers?: Micros;
}

/** The failures by which a pod that others need is down. */
const AGENT_IS_DOWN: readonly RuleId[] = [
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
const KUBELET_PROCESS = /^(?:kube|hyperkube|k3s|rke2|k0s|snap)/;
const TIMED_OUT = /[Tt]ime(?:d )?out|[Dd]eadline ?[Ee]xceeded/;

const KUBELET: RuleId[] = ['kubelet-start-failed', 'kubelet-restart-loop'];
const NODE_HANGS: RuleId[] = ['pleg-unhealthy', 'sync-loop-stalled', 'runtime-unavailable'];
const POD_HANGS: RuleId[] = ['stuck-terminating', 'container-stop-failed', 'sandbox-stop-failed'];
const VOLUMES: RuleId[] = ['mount-failed', 'teardown-backoff'];
const SERVER_WAITS: RuleId[] = ['datastore-failing', 'control-plane-not-ready', 'agent-disconnected'];

// Ties about the effect, then about the cause, then about both.
const says =
  (words: RegExp): Tie =>
  ({ error = '' }) =>
    words.test(error);
const failsBy =
  (...ids: string[]): Tie =>
  ({ cause }) =>
    ids.includes(cause?.id ?? '');
/** It waits. An error of its own, such as a refusal, has another cause. */
const hangs: Tie = ({ detector, error = '' }) =>
  ['pleg-unhealthy', 'sync-loop-stalled', 'stuck-terminating', 'kernel-stalled'].includes(detector.id) ||
  TIMED_OUT.test(error);
const isOfCni: Tie = ({ cause }) => cause?.id.startsWith('cni-') === true;

const causeIs =
  (...ids: string[]): Tie =>
  (_effect, { cause }) =>
    ids.includes(cause?.id ?? '');
const variantIs =
  (wanted: string): Tie =>
  (_effect, { variant }) =>
    variant === wanted;
const subjectIs =
  (name: RegExp): Tie =>
  (_effect, { subject = '' }) =>
    name.test(subject);
const cutsOff: Tie = (_effect, { operation }) => OPERATIONS[operation].harm === 'not-ready';
/** A file that is being written is caught half-way once. */
const isRepeated: Tie = (_effect, { count = 1 }) => count > 1;
const isOfControlPlane: Tie = (_effect, { pod }) => CONTROL_PLANE.test(pod?.identity.name ?? '');
/** Pasted Events have no order, and may lack the kill that three such failures bring. */
const mustHaveKilled: Tie = (_effect, { first, values, count = 1 }) =>
  !first.timed && values?.probe === 'liveness' && count >= 3;
const isAboutClient = causeIs('client-expired', 'no-client-certificate');

const either =
  (...ties: Tie[]): Tie =>
  (effect, cause) =>
    ties.some((tie) => tie(effect, cause));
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
  { of: ['sandbox-stop-failed'], on: ['sandbox-create-failed'], when: [failsBy('plugin-missing')] },
  { of: ['cgroup-cleanup-stuck'], on: ['container-stop-failed'] },
  { of: ['crash-loop'], on: ['oom-killed', 'container-start-failed'], when: [sameSubject], lingers: LAP },
  {
    of: ['crash-loop'],
    on: ['probe-failed'],
    when: [sameSubject, either(variantIs('killed'), mustHaveKilled)],
  },
  { of: ['crash-loop'], on: ['hook-failed'], when: [sameSubject, variantIs('postStart')] },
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
  { of: ['kubelet-restart-loop'], on: SERVER_WAITS, when: [failsBy('start-timeout')] },
  { of: ['kubelet-restart-loop'], on: ['daemon-crashed'], when: [subjectIs(KUBELET_PROCESS)] },
  { of: ['kubelet-start-failed'], on: ['checkpoint-invalid'], when: [failsBy('checkpoint')] },
  {
    of: ['kubelet-panic'],
    on: ['checkpoint-invalid'],
    when: [({ values }) => values?.checkpoint !== undefined],
  },
  { of: ['kubelet-start-failed'], on: ['datastore-failing'], when: [failsBy('lease-lost', 'datastore')] },
  {
    of: ['kubelet-start-failed'],
    on: ['certificate-error'],
    when: [failsBy('no-bootstrap-file', 'client-certificate'), isAboutClient],
  },
  { of: ['kubelet-down'], on: [...KUBELET, 'kubelet-panic', 'runtime-start-failed', 'runtime-unavailable'] },
  { on: ['cgroup-driver-mismatch'], when: [failsBy('cgroup-driver')] },
  { of: ['node-status-unknown'], on: [...KUBELET, 'kubelet-down', ...API, 'node-shutdown'] },

  // The runtime
  {
    of: ['kubelet-start-failed'],
    on: ['runtime-start-failed'],
    when: [failsBy('runtime-down', 'cri-version')],
  },
  {
    of: ['kubelet-restart-loop'],
    on: ['runtime-start-failed'],
    when: [({ cause }) => !cause || cause.id === 'exits'],
  },
  { of: ['runtime-unavailable', 'control-plane-not-ready'], on: ['runtime-start-failed'] },
  {
    of: ['runtime-unavailable'],
    on: ['daemon-crashed'],
    when: [subjectIs(/^(?:containerd|crio|(?:cri-)?dockerd?)$/)],
  },
  { of: ['pleg-unhealthy'], on: ['cri-message-too-large', 'runtime-unavailable', 'system-oom'] },
  { of: ['gc-failed'], on: ['cri-message-too-large'], when: [failsBy('too-large')] },
  { of: ['succeeded-after-runtime-error', 'sync-loop-stalled'], on: ['runtime-unavailable'] },
  { on: ['runtime-unavailable'], when: [failsBy('runtime-down')] },
  {
    of: [...POD_HANGS, 'sandbox-create-failed', 'container-start-failed', 'gc-failed', 'stats-unavailable'],
    on: ['runtime-unavailable'],
    when: [says(/code = DeadlineExceeded|operation timeout/)],
  },

  // The control plane
  { of: ['control-plane-not-ready'], on: ['kubelet-start-failed', 'datastore-failing'] },
  { of: ['apiserver-unreachable'], on: ['datastore-failing'] },
  { of: ['apiserver-unreachable'], on: CONTROL_PLANE },
  { of: ['apiserver-unreachable'], on: ['sandbox-create-failed'], when: [isOfControlPlane] },
  {
    of: ['apiserver-unreachable'],
    on: ['static-pod-invalid'],
    when: [subjectIs(/apiserver|etcd/), isRepeated],
  },
  { of: ['apiserver-unreachable'], on: ['control-plane-not-ready', 'agent-disconnected'] },
  { of: ['node-unauthorized'], on: ['certificate-error'], when: [isAboutClient] },
  { of: ['node-not-registered'], on: API, when: [cutsOff] },
  { on: API, when: [failsBy('api', 'cni-api'), cutsOff] },

  // Agents and plugins
  { of: ['network-not-ready'], on: CNI_AGENT },
  { of: ['network-not-ready'], on: API, when: [cutsOff] },
  { of: ['sandbox-create-failed', 'sandbox-stop-failed'], on: CNI_AGENT, when: [isOfCni] },
  { on: ['network-not-ready'], when: [failsBy('cni-missing', 'not-registered')] },
  { of: ['csi-driver-missing'], on: /csi/, when: [servesIt] },
  { of: VOLUMES, on: ['csi-driver-missing'], when: [failsBy('driver-missing'), namesIt] },
  // The kubelet forgets a resource five minutes after its plugin has gone.
  { of: ['admission-rejected'], on: ['device-plugin-failed'], when: [isItsPlugin] },
  {
    of: ['image-pull-failed'],
    on: ['credential-provider-failed'],
    when: [failsBy('no-credentials', 'credentials'), isItsRegistry],
  },

  // The node's resources
  {
    of: ['evicted'],
    on: ['node-pressure'],
    when: [({ cause }) => !cause || cause.id === 'node-short'],
    lingers: LAP,
  },
  { on: ['node-pressure'], when: [failsBy('node-pressure')], lingers: LAP },
  { on: ['node-pressure'], when: [failsBy('disk-full'), causeIs('disk', 'inodes')] },
  { of: ['admission-rejected'], on: ['node-shutdown'], when: [failsBy('shutdown')] },
  {
    of: ['node-pressure'],
    on: ['gc-failed', 'log-rotation-failed'],
    when: [failsBy('disk', 'inodes')],
    lingers: 10 * MINUTE,
  },
  {
    of: ['node-pressure'],
    on: ['system-oom'],
    when: [failsBy('memory'), (_effect, { variant }) => !variant],
  },
  { of: ['oom-killed'], on: ['system-oom'], when: [({ variant }) => variant === 'node-wide'] },
  { of: ['gc-failed'], on: ['stats-unavailable'], when: [failsBy('no-stats')] },
  {
    on: ['node-limits-exhausted'],
    when: [
      either(
        says(OUT_OF_LIMITS.when),
        ({ values }) => values?.limit !== undefined && values.message !== undefined,
      ),
    ],
  },

  // The machine
  {
    on: ['disk-failing'],
    when: [says(/[Rr]ead-only file system/), causeIs('remounted', 'shut-down', 'journal-aborted')],
  },
  { on: ['disk-failing'], when: [says(/[Ii]nput\/output error|[Ss]tructure needs cleaning|: bad message/)] },
  { of: VOLUMES, on: ['disk-failing'], when: [namesIt] },
  { of: ['kernel-stalled'], on: ['disk-failing'], when: [isItsJournal] },
  { of: VOLUMES, on: ['storage-server-silent'], when: [causeIs('nfs', 'nfs-timeout', 'smb'), namesIt] },
  {
    of: VOLUMES,
    on: ['storage-server-silent'],
    when: [says(/[Ss]tale (?:NFS )?file handle|[Hh]ost is down|kubernetes\.io[/~]nfs/), coincide],
  },
  { of: ['disk-failing'], on: ['storage-server-silent'], when: [causeIs('iscsi'), coincide] },
  { of: ['kernel-stalled'], on: ['storage-server-silent'], when: [failsBy('hung-task'), coincide] },
  {
    of: [...NODE_HANGS, 'teardown-backoff', 'container-stop-failed'],
    on: ['storage-server-silent'],
    when: [hangs, coincide],
  },
  {
    of: NODE_HANGS,
    on: ['kernel-stalled'],
    when: [
      either(
        causeIs('soft-lockup', 'hard-lockup', 'rcu-stall'),
        subjectIs(RUNTIME_PROCESS),
        subjectIs(/^(?:kubelet|k3s|jbd2)/),
      ),
      hangs,
      coincide,
    ],
  },
  { of: POD_HANGS, on: ['kernel-stalled'], when: [subjectIs(RUNTIME_PROCESS), hangs, coincide] },
  { of: VOLUMES, on: ['kernel-stalled'], when: [subjectIs(/^u?mount/), hangs, coincide] },
  {
    of: ['pleg-unhealthy', 'sandbox-create-failed', 'sandbox-stop-failed'],
    on: ['kernel-stalled'],
    when: [causeIs('device-in-use'), hangs, coincide],
  },
  { of: ['kernel-stalled'], on: ['kernel-crashed'], when: [coincide] },
  { of: ['unclean-reboot'], on: ['kernel-crashed'], when: [coincide], lingers: 10 * MINUTE },
  { of: ['kernel-crashed'], on: ['hardware-error'], when: [causeIs('memory', 'uncorrected'), coincide] },
  {
    of: ['probe-failed', 'apiserver-unreachable', 'image-pull-failed'],
    on: ['kernel-table-full'],
    when: [causeIs('conntrack', 'neighbours', 'tcp-memory', 'routes'), says(TIMED_OUT), coincide],
  },
  { on: ['kernel-table-full'], when: [causeIs('files'), says(/[Tt]oo many open files in system/)] },
  { of: ['crash-loop'], on: ['kernel-table-full'], when: [isInItsCgroup] },
  { on: ['kernel-table-full'], when: [isInItsCgroup, says(/[Rr]esource temporarily unavailable/)] },
  {
    of: ['admission-rejected', 'container-start-failed'],
    on: ['accelerator-error'],
    when: [says(/nvidia|nvml|neuron/i)],
  },
];

export function rulesBehind({ on }: Dependency): readonly RuleId[] {
  return on instanceof RegExp ? AGENT_IS_DOWN : on;
}

/** The rules that the table names as possible causes of one rule's findings. */
export function possibleCausesOf(rule: string): RuleId[] {
  return unique(DEPENDENCIES.filter(({ of }) => of?.some((id) => id === rule)).flatMap(rulesBehind)).filter(
    (id) => id !== rule,
  );
}
