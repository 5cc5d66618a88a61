import { CUT_MARK } from '../../model/losses.js';
import { nodeRule } from '../detector.js';
import { echoes } from '../patterns.js';

/** The same transport errors come from probes, registries and plugins, so the target is checked. */
const API_CALL =
  /(?<error>\b(?:Get|Post|Put|Patch|Delete) "?https?:\/\/[^/\s]+(?:\/[\w-]+)*?\/(?:api\/v1|apis)\/.*?)(?:" \w+=|$)/;
const NOT_THE_KUBELETS_CALL =
  /[pP]robe |[sS]andbox|plugin type=|lifecycle hook|Operation for "|MountVolume|x509|PreStop|PostStart|[pP]ull (?:and unpack )?image|PullImage|ErrImagePull|rpc error: code = \w+ desc = (?!Get|Post)/;
const OWN_REQUEST =
  /\blease|node status|register node|Server rejected event|Unable to write event|Failed to (?:list|watch)|status for pod|mirror pod/;
const TRANSPORT = [
  'dial tcp',
  'proxyconnect',
  'connection timed out',
  'Service Unavailable',
  'Bad Gateway',
  'Gateway Time',
  ': Forbidden',
  'server gave HTTP response',
  'connection refused',
  'i/o timeout',
  'no route to host',
  'network is unreachable',
  'Client.Timeout',
  'deadline exceeded',
  'TLS handshake timeout',
  'connection reset',
  'connection lost',
  'connection force closed',
  'closed network connection',
  'forcibly closed',
  'sent GOAWAY',
  'EOF',
];
const NO_WAY_THERE = new Set(['proxy', 'dns', 'network']);

export default nodeRule({
  operation: 'api',
  title: 'The kubelet cannot reach the API server',
  summary: 'the API server {has been|was} unreachable{lasting}{why}',
  explanation:
    'Running pods go on, but the node hears of no changes and cannot fetch Secrets or tokens. After about a minute it is marked Unknown, and after five more its pods are evicted.',
  advice: 'Try the address from the node. If it is this node, read the kube-apiserver and etcd containers.',
  commands: ['curl -k {origin}/livez'],
  says: 'the API server cannot be reached',
  signatures: [
    { contains: [...TRANSPORT, CUT_MARK], where: API_CALL, unless: NOT_THE_KUBELETS_CALL },
    // Talos's controllers call it from the node too.
    {
      from: ['distribution'],
      contains: TRANSPORT,
      fields: { component: /^controller-runtime$/ },
      where: API_CALL,
      unless: NOT_THE_KUBELETS_CALL,
    },
    {
      contains: [
        'etcdserver: ',
        'apiserver not ready',
        'unable to handle the request',
        'unable to return a response',
        'database is closed',
        'code = DeadlineExceeded',
        'code = Unavailable',
        'previous attempt: ',
        'request did not complete within',
        'content-type',
        'failed to complete mutation',
      ],
      where: OWN_REQUEST,
      unless: /\.sock|[sS]andbox|^Trace\[|container runtime|[rR]untime version/,
    },
    echoes([
      'exceeds retry count',
      'retry limit exceeded',
      'but the server is not responsive',
      'unable to rotate certs',
      'when reading response body',
      'Unable to decode an event',
    ]),
  ],
  captures: [/(?<origin>https?:\/\/(?<address>[\w.:[\]-]+))/],
  causes: [
    // The proxy and the name server fail in the same words as the API server, so they come first.
    {
      id: 'proxy',
      when: /proxyconnect|[^\s:]: (?:Forbidden|Service Unavailable|Bad Gateway|Gateway Time-?out)(?:$|['"])/,
      says: 'an HTTP proxy does not pass its requests on to the address {address}',
      advice: "Add the API server's address to NO_PROXY in the kubelet's environment.",
      commands: ['{kubeletSettings}'],
    },
    {
      id: 'dns',
      when: /lookup (?<host>[\w.-]+)/,
      says: 'the name {host} does not resolve',
      advice: "Check the node's own DNS.",
      commands: ['getent hosts {host}'],
    },
    {
      id: 'refused',
      when: /connection refused|actively refused/,
      says: 'the address {address} refuses connections',
      commands: ['curl -k {origin}/livez', "{crictl} ps -a --name 'kube-apiserver|etcd'"],
    },
    {
      id: 'network',
      when: /i\/o timeout|no route to host|network is unreachable|connection timed out|connectex: /,
      says: 'the network does not get through to the address {address}',
      advice: 'Check routes, firewalls and the load balancer between the node and that address.',
    },
    {
      id: 'dead-connection',
      when: /closed network connection/,
      says: 'the kubelet holds a dead connection',
      advice: 'If the server answers, restart the kubelet.',
    },
    {
      id: 'server-failing',
      shows: 'both',
      when: /etcdserver: |database is closed|rpc error: code = (?!Deadline)|apiserver not ready|unable to (?:handle|return)|Internal error occurred/,
      says: 'it answers with errors',
      advice: 'Read the logs of the API server and of etcd.',
      commands: ["kubectl get --raw '/readyz?verbose'"],
    },
    {
      id: 'cut-off',
      when: /^(?:Get|Post|Put|Patch|Delete) \S+…\[cut\]$/,
      says: 'requests to the address {address} fail',
    },
    {
      id: 'dropped',
      when: /EOF|connection reset|connection lost|forc(?:e|ibly) closed|GOAWAY/,
      says: 'connections to the address {address} are dropped',
      advice: 'A proxy or load balancer does this when no server is behind it. Look at the API servers.',
    },
    {
      id: 'slow',
      when: /Timeout|timeout|deadline exceeded/,
      says: 'requests to the address {address} time out',
      vague: true,
    },
  ],

  // A server that is starting refuses connections. No start excuses a log that ends with no way to it.
  describe: ({ cause, last, success }, { node }) =>
    NO_WAY_THERE.has(cause?.id ?? '') && !success && node.timeSince(last) === 0 ? { floor: 'warning' } : {},
});
