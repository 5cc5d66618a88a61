import { nodeRule } from '../detector.js';

const OWN_REQUEST =
  /register node|\blease|node status|ailed to (?:list|watch)|Server rejected event|CSINode|certificatesigningrequests|signed certificate|status for pod/;

export default nodeRule({
  operation: 'api',
  title: "The API server refuses the kubelet's credentials",
  summary: 'the API server refused the kubelet{why}',
  explanation:
    'The server is reached, but does not accept the kubelet as this node. The node cannot join or report, and "node not found" floods the log.',
  advice: 'See who the API server takes the kubelet for, and whether a signing request is pending.',
  commands: ['kubectl --kubeconfig {kubeconfig} auth whoami', 'kubectl get csr'],
  signatures: [
    {
      contains: [
        'Unauthorized',
        'User "system:anonymous"',
        'unknown node for user',
        'to provide credentials',
        'is not allowed to modify node',
        'can only access node lease',
      ],
      where: OWN_REQUEST,
      unless: /[sS]andbox|[iI]mage/,
    },
    // A refusal about a pod's Secret or ConfigMap is about that pod.
    {
      contains: ['is forbidden: User "'],
      where:
        /\b(?:nodes|leases|csinodes|certificatesigningrequests|services)[\w.]*(?: "[^"]*")? is forbidden/,
      unless: /[sS]andbox|rpc error|[pP]robe /,
    },
  ],
  causes: [
    { id: 'anonymous', when: /system:anonymous/, says: 'it has no accepted credentials yet' },
    {
      id: 'wrong-name',
      when: /not allowed to modify node|can only access node lease|can only access CSINode|unknown node for user/,
      says: "its credentials are for another node's name",
    },
    {
      id: 'refused',
      when: /Unauthorized|provide credentials/,
      says: 'its credentials are not accepted (Unauthorized)',
      advice:
        'Check that they have not expired, and that the cluster maps them to a node: on EKS, by an access entry or aws-auth.',
    },
    {
      id: 'forbidden',
      when: /forbidden: User "(?<user>[^"]+)"/,
      says: "user {user} lacks a node's permissions",
      references: ['kubernetes/kubernetes#47695'],
      advice:
        'Check that the credentials name system:node:NAME in the group system:nodes, and that the Node authorizer is on.',
      vague: true,
    },
  ],
});
