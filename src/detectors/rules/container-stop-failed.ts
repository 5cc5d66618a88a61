import { RUNTIME_DOWN } from '../causes.js';
import { podRule } from '../detector.js';
import { ALREADY_GONE, echoes, failedCall, syncError } from '../patterns.js';

const unless = ALREADY_GONE;

export default podRule({
  operation: 'stop',
  title: 'A container cannot be stopped',
  summary: 'container {subject} {cannot} be stopped{why}',
  explanation:
    'The runtime did not confirm that the container ended. If even SIGKILL has no effect, a process is blocked in the kernel or its shim hangs, and the pod can be neither restarted nor deleted.',
  advice: 'Look for processes in uninterruptible sleep.',
  commands: [
    "ps -eo pid,stat,wchan:30,cmd | awk '$2 ~ /^[DZ]/'",
    '{crictl} ps -a --label io.kubernetes.pod.uid={uid}',
  ],
  references: ['kubernetes/kubernetes#25456'],
  signatures: [
    syncError(['KillContainerError'], { unless }),
    {
      contains: [
        'termination failed with gracePeriod',
        'Kill container failed',
        'killContainer for pod failed',
        'killContainer "',
      ],
      where: /^(?:.*?(?: containerName=|killContainer )"(?<subject>[^"]+)")?/,
      unless,
    },
    { ...failedCall('StopContainer'), unless },
    {
      from: ['runtime'],
      starts: ['Detected process', 'Container '],
      where: /uninterruptible sleep|trying direct SIGKILL/,
    },
    echoes(['Failed to stop container "'], { unless }),
  ],
  causes: [
    RUNTIME_DOWN,
    { id: 'no-exit-event', when: /did not receive an exit event/, says: 'the runtime has lost track of it' },
    {
      id: 'blocked',
      when: /uninterruptible sleep/,
      says: 'a process is blocked in the kernel, often on storage',
    },
    { id: 'survives-kill', when: /trying direct SIGKILL/, says: 'it outlived a first SIGKILL', vague: true },
    {
      id: 'busy',
      shows: 'both',
      when: /unmount.*resource busy/,
      says: 'another process holds its file system',
    },
    {
      id: 'denied',
      shows: 'both',
      when: /permission denied/,
      says: 'a security profile blocks the signal',
      commands: ["{kernelLog} | grep -E 'apparmor|avc'"],
    },
    {
      id: 'timeout',
      when: /DeadlineExceeded|deadline exceeded|operation timeout/,
      says: 'even SIGKILL did not end it in time',
      references: ['containerd/containerd#6080'],
    },
  ],

  // By the time that a stop times out, the pod has waited for minutes.
  describe: ({ cause }) => (cause?.id === 'timeout' ? { allowance: 'none' } : {}),
});
