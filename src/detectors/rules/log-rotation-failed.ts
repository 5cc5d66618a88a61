import { NO_SPACE, RUNTIME_DOWN } from '../causes.js';
import { podRule } from '../detector.js';

export default podRule({
  operation: 'chore',
  title: "A container's log cannot be rotated",
  summary: "a container's log {cannot} be rotated{why}",
  explanation: 'The log grows without bound, until the disk is short and pods are evicted.',
  advice: 'See which logs are largest, and whether the disk is already full.',
  commands: ['du -sh /var/log/pods/* | sort -h | tail'],
  references: ['kubernetes/kubernetes#90334', 'kubernetes/kubernetes#110630'],

  signatures: [{ contains: ['Failed to rotate log'] }],
  causes: [NO_SPACE, RUNTIME_DOWN],
});
