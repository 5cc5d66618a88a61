import { RUNTIME_DOWN } from '../causes.js';
import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'chore',
  title: 'The kubelet cannot collect resource figures',
  summary: 'the kubelet has no resource figures{why}',
  explanation:
    'Eviction and image collection are blind without them, so the disk can fill with no warning, and resource metrics are missing.',
  advice: "Check that the runtime reports its image file system, and that its version fits the kubelet's.",
  commands: ['{crictl} imagefsinfo', 'kubectl get --raw /api/v1/nodes/{node}/proxy/stats/summary'],
  signatures: [
    {
      contains: [
        'failed to get summary stats',
        'failed to get get summary stats',
        'manager: failed to synchronize',
        'HasDedicatedImageFs',
        'Could not find capacity information',
        'Failed to check if disk space is available',
      ],
      unless: /failed to get node info/,
    },
  ],
  causes: [
    RUNTIME_DOWN,
    {
      id: 'no-image-fs',
      shows: 'both',
      when: /imagefs|ImageFs|imageFs/,
      says: "it cannot map the runtime's storage to a file system",
    },
    { id: 'no-capacity', shows: 'both', when: /capacity/, says: "it cannot tell the node's capacity" },
  ],

  describe: () => ({ isRoutine: true }),
});
