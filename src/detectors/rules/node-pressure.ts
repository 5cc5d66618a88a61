import { MINUTE } from '../../common/time.js';
import { EVENT_MESSAGE } from '../../vocabulary/wordings.js';
import { nodeRule } from '../detector.js';
import { echoes, warningEvent } from '../patterns.js';

const CONDITION = /(?<error>NodeHas(?:DiskPressure|InsufficientMemory|InsufficientPID))/;

export default nodeRule({
  operation: 'pressure',
  title: 'The node is short of memory, disk or process ids',
  summary: 'the node {is|was} under pressure{why}',
  explanation:
    'A resource fell below its eviction threshold. The kubelet deletes unused images, refuses new pods and evicts running ones until there is enough. Thresholds are often percentages, so a large disk can be short with gigabytes free.',
  advice: 'Find what uses the resource.',
  commands: ['kubectl describe node {node}'],
  episodeGap: 2 * MINUTE,
  signatures: [
    {
      starts: [
        'Eviction manager: attempting to reclaim',
        'eviction manager: attempting to reclaim',
        'Eviction manager: must evict',
        'eviction manager: must evict',
      ],
    },
    {
      starts: ['Failed to admit pod', 'Pod admission denied'],
      where: /(?<error>(?:Disk|Memory|PID)Pressure)/,
    },
    { starts: ['Recording event message for node', 'Recording NodeHas'], where: CONDITION },
    { from: ['event'], starts: [EVENT_MESSAGE], fields: { reason: CONDITION } },
    warningEvent(['EvictionThresholdMet']),
    warningEvent(['Evicted'], /The node (?:was low on resource|had condition)/),
    echoes(['cannot evict a critical', 'no pods are active to evict', 'unable to evict any pods']),
  ],
  causes: [
    {
      id: 'memory',
      when: /(?:reclaim|resourceName=|resource:) ?"?(?:memory|allocatableMemory)|MemoryPressure|InsufficientMemory/,
      says: 'it is short of memory',
      commands: ['free -m', '{crictl} stats'],
      endsWith: 'NodeHasSufficientMemory',
    },
    {
      id: 'inodes',
      when: /[iI]nodes/,
      says: 'it is short of inodes',
      commands: ['df -i'],
      endsWith: 'NodeHasNoDiskPressure',
    },
    {
      id: 'pids',
      when: /\bpids\b|PIDPressure|InsufficientPID/,
      says: 'it is short of process ids',
      commands: ['ps -eLf | wc -l'],
      endsWith: 'NodeHasSufficientPID',
    },
    {
      id: 'disk',
      when: /ephemeral-storage|nodefs|imagefs|DiskPressure/,
      says: 'it is short of disk space',
      references: ['kubernetes/kubernetes#91600', 'kubernetes/kubernetes#45558'],
      commands: ['df -h', 'du -xh -d2 /var | sort -h | tail'],
      endsWith: 'NodeHasNoDiskPressure',
    },
  ],
});
