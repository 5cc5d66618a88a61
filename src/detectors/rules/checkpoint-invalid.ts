import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'kubelet',
  title: 'A CPU or memory manager checkpoint does not fit',
  summary: 'the checkpoint file {file} {cannot} be restored{why}',
  explanation:
    "A manager's policy was changed, the machine's CPUs changed, or a crash damaged the file. The kubelet will not start with it.",
  advice:
    'Drain the node first, since pinned CPUs are forgotten. Then move the file aside and restart the kubelet.',
  commands: ['cat {file}'],
  references: ['kubernetes/kubernetes#79603'],
  signatures: [
    {
      contains: [
        'could not restore state from checkpoint',
        'checkpoint is corrupted',
        'differs from state checkpoint policy',
        'please drain this node and',
        'please drain node and',
        "doesn't match with CPUs in state",
        'expected machine state is different',
      ],
      // The kubelet goes on without the device manager's checkpoint, or a sandbox's.
      unless: /Continue after failing|[sS]andbox/,
    },
  ],
  causes: [
    {
      id: 'policy-changed',
      when: /configured policy "(?<policy>\w+)" differs/,
      says: 'the policy was changed to {policy}',
    },
    {
      id: 'machine-changed',
      when: /CPUs in state|machine state is different|reserved cpus/,
      says: "the machine's CPUs or memory, or the reservations, have changed",
    },
    { id: 'corrupt', when: /corrupted|JSON input|invalid character/, says: 'it is damaged' },
  ],

  captures: [/(?<file>\/[\w./-]{1,255}(?:_state|_checkpoint))\b/],
});
