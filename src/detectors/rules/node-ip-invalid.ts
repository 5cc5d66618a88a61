import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'chore',
  title: "The node's address cannot be set",
  summary: "the node's address {cannot} be set{why}",
  explanation:
    'The configured address is stale, of a forbidden kind, or on an interface that is not up. Without an address, logs and exec fail for every pod on the node.',
  advice: "Compare --node-ip with the machine's addresses.",
  commands: ['ip -br addr', 'kubectl get node {node} -o wide'],
  references: ['kubernetes/kubernetes#130409'],
  signatures: [
    { contains: ['Failed to set some node status fields'], where: /nodeIP|node IP|ip address|node address/ },
  ],
  causes: [
    {
      id: 'not-on-host',
      when: /IP: "(?<address>[^"]+)" not found in the host/,
      says: 'no interface has {address}',
      references: ['kubernetes/kubernetes#82869'],
    },
    { id: 'no-route', when: /no default routes/, says: 'the machine has no default route' },
  ],

  // An interface can come up a moment after the kubelet.
  describe: () => ({ allowance: 'turn', isRoutine: true }),
});
