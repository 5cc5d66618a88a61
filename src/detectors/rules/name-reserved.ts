import { podRule } from '../detector.js';

export default podRule({
  operation: 'sandbox',
  title: 'A retried create is refused because the first is still running',
  summary: 'a retry {cannot} go ahead: an earlier create still holds the name',
  explanation:
    "A create outlasted the kubelet's time-out (two minutes for a container, four for a sandbox) and goes on inside the runtime, so each retry is refused. The name is fine: the cause is whatever slows the runtime, and it often clears without help.",
  advice: 'Look for a throttled disk, a hung mount or a slow CNI plugin.',
  commands: ['iostat -x 5 3', '{runtimeLog} | grep -F {uid}'],
  references: ['containerd/containerd#4604', 'cri-o/cri-o#7010'],
  signatures: [
    {
      from: ['kubelet', 'event', 'runtime'],
      contains: [
        'failed to reserve container name',
        'failed to reserve sandbox name',
        'name is reserved',
        'Kubelet may be retrying requests',
      ],
      // The rule of the create that fails tells the same line.
      says: undefined,
    },
  ],

  // The create that holds the name has used up minutes already.
  describe: () => ({ allowance: 'none' }),
});
