// The objects of one run of --on-nodes.
import { UserError } from '../../../common/errors.js';
import { LOG_FOLDERS } from '../../host/folders.js';
import type { ClusterNode } from '../nodes.js';
import { isRke2 } from '../units.js';

export const JOBS_AT_ONCE = 10;
export const JOB_SECONDS = 600;
export const RUN_LABEL = 'kubelet-forensics/run';

const DEFAULT_IMAGE = 'docker.io/library/node:22-alpine';
const KEPT_SECONDS = 900;
const CONFIG_MAP_BYTES = 2 ** 20;
/** Debian and Ubuntu let this group read syslog, which root without capabilities could not. */
const ADM_GROUP = 4;

export interface Plan {
  /** Of the run, its owner and its ConfigMap. */
  name: string;
  namespace?: string;
  image?: string;
  nodes: readonly ClusterNode[];
  since: Date;
  bundle: string;
  /** The text of each of the user's rule files. */
  rules: readonly string[];
}

const ruleFile = (index: number) => `rules-${index + 1}.yaml`;

/** A node's name can be longer than a Job's may be. */
export const jobName = (plan: Plan, node: ClusterNode) => `${plan.name}-${plan.nodes.indexOf(node) + 1}`;

/**
 * A ConfigMap cannot expire, so it and the Jobs belong to a Job that runs no pod. If klf is killed, that one meets
 * its deadline, is deleted, and takes the rest with it.
 */
export function ownerManifest(plan: Plan) {
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: metadata(plan, plan.name),
    spec: {
      parallelism: 0,
      activeDeadlineSeconds: Math.ceil(plan.nodes.length / JOBS_AT_ONCE) * JOB_SECONDS + KEPT_SECONDS,
      ttlSecondsAfterFinished: 0,
      template: { spec: podSpec(plan, { command: ['node', '--version'] }) },
    },
  };
}

export function configMapManifest(plan: Plan, ownerUid?: string) {
  const room = CONFIG_MAP_BYTES - Buffer.byteLength(plan.bundle);
  if (Buffer.byteLength(plan.rules.join('')) > room)
    throw new UserError(`--on-nodes has room for ${Math.floor(room / 1024)} kB of --rules. Give fewer.`);
  return {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: metadata(plan, plan.name, ownerUid),
    // Whoever could edit it would run code on every node.
    immutable: true,
    data: Object.fromEntries(plan.rules.map((text, index) => [ruleFile(index), text] as const)),
    binaryData: { 'job.mjs': Buffer.from(plan.bundle).toString('base64') },
  };
}

export function jobManifest(plan: Plan, node: ClusterNode, ownerUid?: string) {
  const folders = [
    { name: 'var-log', hostPath: { path: LOG_FOLDERS.system, type: 'Directory' } },
    // A node without systemd lacks it.
    { name: 'run-log', hostPath: { path: LOG_FOLDERS.volatile, type: 'DirectoryOrCreate' } },
    ...(isRke2(node) ? [{ name: 'rke2-log', hostPath: { path: LOG_FOLDERS.rke2, type: 'Directory' } }] : []),
  ];
  const container = {
    command: ['node', '--max-old-space-size=640', '/klf/job.mjs'],
    args: [
      `--node=${node.name}`,
      '--host=/host',
      `--since=${plan.since.toISOString()}`,
      ...plan.rules.map((_text, index) => `/klf/${ruleFile(index)}`),
    ],
    terminationMessagePolicy: 'FallbackToLogsOnError',
    volumeMounts: [
      { name: 'klf', mountPath: '/klf', readOnly: true },
      { name: 'tmp', mountPath: '/tmp' },
      ...folders.map(({ name, hostPath }) => ({ name, mountPath: `/host${hostPath.path}`, readOnly: true })),
    ],
  };
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: metadata(plan, jobName(plan, node), ownerUid),
    spec: {
      backoffLimit: 0,
      activeDeadlineSeconds: JOB_SECONDS,
      ttlSecondsAfterFinished: KEPT_SECONDS,
      template: {
        // A service mesh's sidecar would keep the Job from ending.
        metadata: {
          labels: { ...labels(plan), 'sidecar.istio.io/inject': 'false' },
          annotations: { 'linkerd.io/inject': 'disabled' },
        },
        spec: {
          ...podSpec(plan, container),
          nodeName: node.name,
          tolerations: [{ operator: 'Exists' }],
          // A node is often not ready for want of a network plugin, and then starts no other kind of pod.
          hostNetwork: node.notReady !== undefined,
          volumes: [
            { name: 'klf', configMap: { name: plan.name } },
            { name: 'tmp', emptyDir: { sizeLimit: '2Gi' } },
            ...folders,
          ],
        },
      },
    },
  };
}

function podSpec({ image = DEFAULT_IMAGE }: Plan, container: object) {
  return {
    restartPolicy: 'Never',
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    terminationGracePeriodSeconds: 1,
    securityContext: {
      // Root owns the journal's files, while their group has another number on every distribution.
      runAsUser: 0,
      supplementalGroups: [ADM_GROUP],
      seccompProfile: { type: 'RuntimeDefault' },
      // SELinux lets an ordinary container read no file of the host.
      seLinuxOptions: { type: 'spc_t' },
    },
    containers: [
      {
        name: 'klf',
        image,
        ...container,
        // A pod that asks for more than a full node has left is turned away.
        resources: { requests: { cpu: '10m', memory: '64Mi' }, limits: { cpu: '1', memory: '1Gi' } },
        securityContext: {
          allowPrivilegeEscalation: false,
          readOnlyRootFilesystem: true,
          capabilities: { drop: ['ALL'] },
        },
      },
    ],
  };
}

function labels(plan: Plan) {
  return { 'app.kubernetes.io/name': 'kubelet-forensics', [RUN_LABEL]: plan.name };
}

function metadata(plan: Plan, name: string, uid?: string) {
  return {
    name,
    namespace: plan.namespace,
    labels: labels(plan),
    ownerReferences: uid ? [{ apiVersion: 'batch/v1', kind: 'Job', name: plan.name, uid }] : undefined,
  };
}
