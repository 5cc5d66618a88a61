import { cite, nodeRule, proofAt, withRole } from '../detector.js';
import { episodesOf } from '../episodes.js';

const CHURNING_PODS = 3;
const LOSSES = 3;

export default nodeRule({
  operation: 'kubelet',
  title: 'The kubelet and the runtime use different cgroup drivers',
  explanation:
    'One uses systemd and the other cgroupfs. With Docker the kubelet refuses to start. With containerd there is often no error: sandboxes are killed every few minutes, control plane included.',
  advice: "Make both use systemd. Check that the runtime's setting is in a section that it reads.",
  commands: ["grep -riE 'cgroup-?driver' {kubeletConfig}", '{runtimeSettings} | grep -i cgroup'],
  references: ['kubernetes/kubernetes#43805', 'containerd/containerd#7276'],
  signatures: [
    {
      contains: [
        'is different from docker cgroup driver',
        'expected cgroupsPath to be of format',
        'should be a valid slice named',
        'cri-o configured with systemd cgroup manager',
        'cri-o configured with cgroupfs cgroup manager',
      ],
      from: ['kubelet', 'runtime', 'event'],
      says: 'the cgroup drivers differ',
    },
    { starts: ['Using cgroup driver setting received from the CRI runtime'], role: 'context' },
  ],

  captures: [/different from (?<runtime>docker) cgroup driver/],
  check({ node, signals, pods }) {
    const stated = episodesOf(withRole(signals, 'failure'), Infinity)[0];
    // From 1.31 the kubelet takes the driver from the runtime, which rules a mismatch out.
    if (!stated && signals.length > 0) return [];
    const churn = pods.filter(({ lostSandboxes }) => lostSandboxes.length >= LOSSES);
    const losses = churn.flatMap(({ lostSandboxes }) => lostSandboxes).sort((a, b) => a.time - b.time);
    const [first, last] = stated ? [stated.first, stated.last] : [losses[0], losses.at(-1)];
    if (!first || !last || (!stated && churn.length < CHURNING_PODS)) return [];
    // With Docker the kubelet does not get as far as starting while they differ.
    const mended =
      stated?.last.fact.captures.runtime === 'docker' && node.after(last.time, ['kubelet-started']);
    return [
      {
        confidence: stated ? 'proven' : 'possible',
        summary: stated
          ? 'the kubelet and the runtime use different cgroup drivers'
          : `the sandboxes of ${churn.length} pods keep dying, as they do when the cgroup drivers differ`,
        evidence: [cite(first, stated ? 'the mismatch' : 'a sandbox dies'), cite(last, 'and again')],
        proof: proofAt(mended || undefined, 'the kubelet starts'),
        count: stated?.count ?? losses.length,
        ...(!stated && { variant: 'suspected', affects: churn }),
      },
    ];
  },
});
