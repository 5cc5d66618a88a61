import { CNI_CUT_OFF, CNI_UNAUTHORIZED, RUNTIME_DOWN } from '../causes.js';
import { podRule } from '../detector.js';
import { ALREADY_GONE, CNI_PLUGIN, echoes, syncError, warningEvent } from '../patterns.js';

const unless = ALREADY_GONE;

export default podRule({
  operation: 'release',
  title: "A pod's sandbox or network cannot be torn down",
  summary: "the pod's sandbox {cannot} be stopped{why}",
  explanation:
    "Stopping a sandbox calls the CNI plugin to release the pod's address. While that fails the pod stays Terminating, or cannot get a new sandbox, and the address leaks.",
  advice: "Read the runtime's log for the sandbox, then the CNI agent's.",
  commands: ['{crictl} pods --name {pod}', '{runtimeLog}'],
  signatures: [
    syncError(['KillPodSandboxError'], { unless }),
    warningEvent(['FailedKillPod'], /^.*KillPodSandbox/, { unless }),
    {
      from: ['kubelet', 'runtime'],
      contains: ['StopPodSandbox ', 'before removing'],
      where: /^"?(?:StopPodSandbox.* failed|Failed to stop sandbox)/,
      unless,
    },
    echoes(['Failed to stop sandbox', 'Failed to remove sandbox', 'RemovePodSandbox ', 'Error deleting ']),
  ],
  captures: [CNI_PLUGIN],
  causes: [
    RUNTIME_DOWN,
    {
      id: 'plugin-missing',
      when: /failed to find plugin "(?<plugin>[^"]+)"/,
      says: 'CNI plugin {plugin} was removed before its pods',
      references: ['kubernetes/kubernetes#64940'],
    },
    CNI_CUT_OFF,
    CNI_UNAUTHORIZED,
    {
      id: 'cni-error',
      isCatchAll: true,
      shows: 'both',
      when: /failed to destroy network|failed to teardown pod|failed \(delete\)/,
      says: 'the CNI plugin {plugin} fails',
    },
    {
      id: 'timeout',
      when: /DeadlineExceeded|deadline exceeded/,
      says: 'the runtime or a CNI plugin timed out',
    },
  ],
});
