import { nodeRule } from '../detector.js';
import { recordedEvent } from '../patterns.js';

export default nodeRule({
  operation: 'network',
  title: 'The control plane no longer hears from the kubelet',
  summary: "the node's status is Unknown{why}",
  explanation:
    'The node controller sets every condition to Unknown when the heartbeats stop. The machine is down, the kubelet is not running, or it cannot reach the API server. By default its pods are evicted five minutes later.',
  advice: "See whether the machine is up. If it is, the kubelet's log from the last heartbeat on says why.",
  commands: ['kubectl get lease -n kube-node-lease {node} -o yaml', '{kubeletStatus}', '{kubeletLog}'],
  signatures: [
    recordedEvent(['NodeStatusUnknown', 'NodeStatusNeverUpdated'], /.*/, {
      opening: /^Kubelet (?:stopped posting|never posted) node status/,
    }),
  ],
  causes: [
    { id: 'stopped-posting', when: /stopped posting/, says: 'the kubelet stopped posting it' },
    { id: 'never-posted', when: /never posted/, says: 'the kubelet has never posted it' },
  ],

  // It is said once, after most of a minute with no heartbeat, and holds until the node is Ready again.
  describe: () => ({ course: 'holds', allowance: 'none' }),
});
