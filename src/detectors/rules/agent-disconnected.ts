import { nodeRule } from '../detector.js';
import { endOfWait } from '../patterns.js';

export default nodeRule({
  operation: 'control-plane',
  title: 'A k3s or RKE2 agent cannot connect to its server',
  explanation:
    'An agent fetches its certificates and settings from a server before it starts the kubelet, and then keeps a tunnel to every address that the servers advertise. Without the first the node does not join. Without the tunnel, kubectl logs and exec fail.',
  advice:
    'Check that the server runs and that this node can reach it. If the address is the wrong one, set node-ip or advertise-address on the server.',
  commands: ['curl -k https://{address}/ping', '{kubeletStatus}'],
  signatures: [
    {
      from: ['distribution'],
      starts: [
        'Failed to connect to proxy',
        'Remotedialer proxy error',
        'failed to get CA certs',
        'Failed to validate connection to cluster',
        'Failed to retrieve agent config',
        'Waiting to retrieve agent configuration',
        'Waiting to retrieve kube-proxy configuration',
        'Node password rejected',
      ],
      // A server that answers so is reached, and still starting.
      unless: /: 50[03] |context canceled/,
      says: 'the agent cannot connect to its server',
    },
    endOfWait([
      'Remotedialer connected to proxy',
      'Connected to proxy',
      'Stopped tunnel to',
      'k3s agent is up and running',
      'rke2 agent is up and running',
    ]),
  ],
  // The loopback address is the agent's own load balancer.
  captures: [/(?:dial tcp |(?:wss|https):\/\/)(?!127\.|\[::1\]|lookup)(?<address>[\w.:[\]-]+:\d+)/],
  causes: [
    {
      id: 'node-password',
      when: /Node password rejected/,
      says: 'the server knows this node name with another password',
      advice: 'Give the node a name of its own, or delete the old Node so that its password is forgotten.',
      commands: ['kubectl get secret -n kube-system | grep node-password'],
    },
    {
      id: 'token',
      shows: 'both',
      when: /401 Unauthorized|not authorized|token CA hash does not match/,
      says: 'its token is refused',
      advice: "Give the agent the token from the server's node-token file.",
      commands: ['{kubeletSettings}'],
    },
    { id: 'refused', when: /connection refused/, says: 'the connection is refused' },
    {
      id: 'network',
      when: /i\/o timeout|no route to host|network is unreachable|connection timed out/,
      says: 'the network does not get through',
    },
    {
      id: 'no-answer',
      when: /connection reset|EOF|deadline exceeded|Client\.Timeout/,
      says: 'no server answers',
      vague: true,
      shows: 'both',
    },
  ],

  describe: ({ values }) => ({
    summary: `the agent {cannot} connect to its server${values.address ? ' at {address}' : ''}{lasting}{why}`,
    allowance: 'handover',
    isRoutine: false,
  }),
});
