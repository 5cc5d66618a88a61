// The kubelet's lines about a pod's arrival, sandbox, containers and end.
import { parseDuration, parseTimestamp, SECOND } from '../../common/time.js';
import type { PodSource } from '../../model/event.js';
import { podsInList } from '../pod-ref.js';
import { aboutPod, integerIn, named, type Reader, type Statement, type Wording } from '../wording.js';

const PRINTF_SYNC_LOOP = /^SyncLoop \(\w+, \W{1,4}(\w+)\W{1,4}\): (.*)/s;
const SOURCES: PodSource[] = ['api', 'file', 'http'];

function syncLoop(operation: string, kind: 'added' | 'delete-requested' | 'removed' | null): Wording {
  return {
    starts: [`SyncLoop ${operation}`, `SyncLoop (${operation}`],
    v: 2,
    read: ({ record }) => {
      const [, source = record.field('source'), list = record.field('pods') ?? ''] =
        PRINTF_SYNC_LOOP.exec(record.message) ?? [];
      const from = SOURCES.find((each) => each === source) ?? '';
      return podsInList(list.replaceAll('\\', '')).map((pod): Statement => {
        if (kind) return { kind, pod, from };
        return { kind: from === 'api' ? 'mirror-mentioned' : 'mentioned', pod };
      });
    },
  };
}

const readPlegEvent: Reader = (message) => {
  const type = message.capture(/Type"?:"?Container(Started|Died)/);
  if (type === '') return null;
  const pod = message.pod();
  const uid = pod.uid ?? (message.capture(/\{ID:"([0-9a-f-]{32,36})"/) || null);
  return { kind: type === 'Started' ? 'seen-running' : 'seen-dead', ...named(message, { ...pod, uid }) };
};

const readExit: Reader = (message) => ({
  kind: 'container-exited',
  ...named(message),
  container: '',
  exitCode: integerIn(message.field('exitCode')),
  reason: '',
  toldBy: 'pleg',
});

const readKill: Reader = (message) => {
  const grace = integerIn(message.capture(/gracePeriod=(\d+)|with (?:a )?(\d+) second/));
  const container = message.field('containerName');
  return { kind: 'container-killing', ...named(message), container, grace: grace && grace * SECOND };
};

const readStartupDuration: Reader = (message) => {
  const pod = message.pod();
  // From 1.36 the line says how long the pulls took, and no longer when.
  const pulling = parseDuration(message.field('totalImagesPullingTime'));
  const measured: Statement = {
    kind: 'startup-measured',
    pod,
    took: parseDuration(message.field('podStartE2EDuration')),
    pulling: pulling === 0 ? null : pulling,
  };
  const [began, finished] = ['firstStartedPulling', 'lastFinishedPulling'].map(
    (key) => parseTimestamp(message.field(key))?.utc,
  );
  if (began === undefined || finished === undefined) return measured;
  return [
    measured,
    { kind: 'pull-finished', pod, container: '', image: '', took: finished - began, happenedAtUtc: finished },
  ];
};

/** cAdvisor's aliases tie a container's id to its name and pod. */
const readCadvisorAliases: Reader = (message) => {
  const container = message.record.message.includes('k8s_') && message.capture(/k8s_([a-zA-Z0-9-]+)_/);
  if (!container) return null;
  const ids = { pod: message.pod(), containerId: message.capture(/ ([0-9a-f]{64})\]/) };
  return container === 'POD'
    ? { kind: 'sandbox-mentioned', ...ids }
    : { kind: 'container-mentioned', ...ids, container };
};

const readProbe: Reader = (message) =>
  /^(?:ready|started)$/.test(message.field('status'))
    ? { kind: 'probe-passed', pod: message.pod(), probe: message.field('probe') }
    : null;

export const POD_LIFECYCLE: Wording[] = [
  syncLoop('ADD', 'added'),
  syncLoop('DELETE', 'delete-requested'),
  syncLoop('REMOVE', 'removed'),
  syncLoop('UPDATE', null),
  {
    starts: ['Deleting a mirror pod', 'Trying to delete pod', 'Unable to find pod for mirror pod'],
    read: aboutPod('mirror-mentioned'),
  },
  { starts: ['Topology Admit Handler'], read: aboutPod('admitting') },
  {
    starts: ['Pod is marked for graceful deletion'],
    v: 4,
    read: (message) => ({ kind: 'delete-requested', pod: message.pod(), from: 'api' }),
  },
  { starts: ['SyncLoop (PLEG)'], v: 2, read: readPlegEvent },
  { starts: ['Generic (PLEG): container finished'], v: 2, read: readExit },
  { starts: ['No sandbox for pod'], v: 2, read: aboutPod('sandbox-needed') },
  {
    starts: ['Creating PodSandbox for pod', 'Creating sandbox for pod'],
    v: 4,
    read: aboutPod('sandbox-creating'),
  },
  {
    starts: ['Created PodSandbox'],
    v: 4,
    read: (message) => ({ kind: 'sandbox-created', ...named(message) }),
  },
  {
    starts: ['getSandboxIDByPodUID got'],
    v: 4,
    read: (message) => ({
      kind: 'sandbox-mentioned',
      pod: message.pod(),
      containerId: message.capture(/\["?([0-9a-f]{64})/),
    }),
  },
  { starts: ['Added container: ', 'Destroyed container: '], v: 3, read: readCadvisorAliases },
  { starts: ['Observed pod startup duration'], read: readStartupDuration },
  { starts: ['SyncLoop (probe)'], v: 1, read: readProbe },
  { starts: ['Killing container'], v: 2, read: readKill },
  { starts: ['Pod termination stopped all running containers'], v: 4, read: aboutPod('containers-stopped') },
  { starts: ['Pod termination removed cgroups'], v: 4, read: aboutPod('cgroup-removed') },
  { starts: ['Pod fully terminated and removed from etcd'], v: 3, read: aboutPod('deleted-from-api') },
  { starts: ['Cleaned up orphaned pod volumes dir'], read: aboutPod('directory-removed') },
];
