// The kubelet's lines about itself and its node.
import type { Reader, Statement, Wording } from '../wording.js';

const VERSION = /(v1\.\d+[\w.+-]*)/;
const RUNTIME = /containerRuntime="([^"]+)" version="([^"]+)"|runtime (\S+) initialized, version: ([^,]+),/;
const FLAG = /^FLAG: --([\w.-]+)="(.*)"$/;

function withVersion(kind: 'kubelet-version' | 'kubelet-started'): Reader {
  return (message) => ({ kind, version: message.capture(VERSION) });
}

function naming(node: RegExp): Reader {
  return (message) => ({ kind: 'node-named', node: message.capture(node) });
}

const readRuntime: Reader = ({ text }) => {
  const [runtime, version = ''] = RUNTIME.exec(text)?.slice(1).filter(Boolean) ?? [];
  return runtime === undefined ? null : { kind: 'runtime-version', runtime, version };
};

const readFlag: Reader = ({ record }) => {
  const [, name, value = ''] = FLAG.exec(record.message.trimEnd()) ?? [];
  return name === undefined ? null : { kind: 'kubelet-flag', name, value };
};

const readCondition: Reader = (message) => nodeEvent(message.capture(/\b(Node[A-Z]\w+)/));

export function nodeEvent(reason: string): Statement {
  if (reason === 'NodeReady') return { kind: 'node-ready' };
  return reason === 'NodeNotReady' ? { kind: 'node-not-ready' } : { kind: 'node-event', reason };
}

export const NODE: Wording[] = [
  { starts: ['Kubelet version', 'Version: v1.'], read: withVersion('kubelet-version') },
  { starts: ['FLAG: --'], v: 1, read: readFlag },
  { starts: ['Started kubelet'], read: withVersion('kubelet-started') },
  {
    starts: ['initialized', 'docker', 'containerd', 'cri-o', 'remote'].map(
      (word) => `Container runtime ${word}`,
    ),
    read: readRuntime,
  },
  { starts: ['Attempting to register node'], read: naming(/ node="([^"]+)"|[nN]ode ([a-z0-9.-]+)$/) },
  {
    starts: ['Successfully registered node', 'Node was previously registered'],
    read: () => ({ kind: 'node-registered' }),
  },
  { starts: ['Starting kubelet main sync loop'], read: () => ({ kind: 'kubelet-starting' }) },
  // The kubelet's answer to a sandbox's death is all that shows of PLEG at --v=0.
  { starts: ["Container not found in pod's containers"], read: () => ({ kind: 'relisted' }) },
  { starts: ['Node became not ready'], read: () => ({ kind: 'node-not-ready' }) },
  { starts: ['Fast updating node status as it just became ready'], read: () => ({ kind: 'node-ready' }) },
  { starts: ['Recording event message for node', 'Recording Node'], v: 2, read: readCondition },
  { starts: ['Volume detached for volume'], read: naming(/ on node "([a-z0-9.-]+)"/) },

  {
    starts: ['kubernetes.io/csi: Register new plugin'],
    read: (message) => ({ kind: 'driver-registered', driver: message.capture(/name: (\S+)/) }),
  },

  // These only show how verbose the log is.
  { starts: ['operationExecutor.MountVolume started'], v: 1 },
  {
    starts: ['Patch status for pod', 'Probe succeeded', 'computePodActions got', 'Generating pod status'],
    v: 3,
  },
  {
    starts: [
      'SyncLoop (housekeeping)',
      'SyncLoop RECONCILE',
      'SyncLoop (RECONCILE',
      'SyncLoop (SYNC)',
      'PLEG: Write status',
    ],
    v: 4,
  },
  { starts: ['GenericPLEG: Relisting'], v: 5 },
];
