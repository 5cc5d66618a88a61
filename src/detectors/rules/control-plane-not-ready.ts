import { nodeRule } from '../detector.js';
import { endOfWait } from '../patterns.js';

const POLLING = 'Polling for API server readiness';

export default nodeRule({
  operation: 'control-plane',
  title: 'k3s or RKE2 keeps waiting for its control plane',
  summary: '{program} {has been waiting|waited} for the API server{lasting}{why}',
  explanation:
    'A server starts its datastore and then the API server, and waits for each. RKE2 runs both as static pods, so the reason is in the log of the kubelet, of containerd or of the pod, and not in its own.',
  advice: "Read the kubelet's log, and see whether the etcd and kube-apiserver containers run.",
  commands: ['{kubeletLog}', "{crictl} ps -a --name 'kube-apiserver|etcd'", '{runtimeLog}'],
  references: ['rancher/rke2#4907'],
  says: 'the control plane is not up yet',
  signatures: [
    { from: ['distribution'], starts: ['Pod for '], where: /(?<error>Pod for \S+ not synced[^"]*)/ },
    {
      from: ['distribution'],
      starts: [
        'Waiting for API server to become available',
        'Waiting for etcd server to become available',
        POLLING,
      ],
    },
    { from: ['distribution'], starts: ['Waiting to retrieve '], where: /: 50[03] / },
    { from: ['other'], contains: ['is starting a new election'], role: 'context', explains: /Waiting |etcd/ },
    endOfWait([
      'Kube API server is now running',
      'k3s is up and running',
      'rke2 is up and running',
      'k3s agent is up and running',
      'rke2 agent is up and running',
    ]),
  ],
  causes: [
    {
      id: 'static-pod',
      when: /Pod for (?<component>\S+) not synced \((?<state>[^)]+)\)/,
      says: 'the pod {component} is not running ({state})',
    },
    {
      id: 'check-fails',
      when: /\[-\](?<check>[\w/-]+) failed/,
      says: 'its readiness check {check} fails',
    },
    {
      id: 'no-leader',
      when: /is starting a new election/,
      says: 'etcd has no leader, and is holding an election',
      advice: 'More than half of the servers must run and reach each other. Bring the missing ones back.',
    },
    {
      id: 'not-ready',
      when: /(?:Waiting|Polling) (?:for|to) /,
      says: 'it does not report that it is ready',
      vague: true,
    },
  ],

  describe: ({ first, last }, { signals }) => ({
    values: { program: first.program },
    // Every start waits.
    isRoutine: true,
    // A poll is logged only when its error changes.
    ...(last.fact.message.includes(POLLING) &&
      signals.every((step) => step.last.time <= last.time) && { course: 'holds' }),
  }),
});
