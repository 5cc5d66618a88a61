import { MINUTE } from '../../common/time.js';
import { podRule, proofAt } from '../detector.js';
import { GOOD_NEWS, recordedEvent, warningEvent } from '../patterns.js';

const LONGEST_VERDICT = 200;

export default podRule({
  operation: 'schedule',
  title: 'The scheduler finds no node for a pod',
  summary: 'the pod {cannot} be scheduled{why}',
  explanation:
    'The pod is Pending and no kubelet knows of it. The scheduler counts each node under the first check that it fails, so a node may have further obstacles.',
  advice: "Compare the scheduler's reasons with the nodes that the pod is meant for.",
  commands: ['kubectl describe pod {pod} -n {namespace}', 'kubectl get nodes'],
  signatures: [
    warningEvent(['FailedScheduling'], /(?!skip schedule deleting pod)/, {
      opening: /^(?:0\/\d+ nodes are available: |no nodes available to schedule pods)/,
    }),
    recordedEvent(['Scheduled'], /.*/, GOOD_NEWS),
  ],
  captures: [/^(?<verdict>0\/\d+ nodes are available: .*?)[.,]{0,9}(?: preemption: | no new claims to|$)/],
  // The numbers of nodes change while the fault stays.
  figures: ['verdict'],
  // The scheduler's last checks come first: the nodes that got that far are the ones that the pod is meant for.
  causes: [
    {
      id: 'devices',
      when: /cannot allocate all claims|[rR]esource ?[cC]laim|device class/,
      says: 'no node has the devices that it claims',
      advice: 'Check that its ResourceClaims exist, and that a driver offers free devices of their class.',
      commands: ['kubectl get resourceclaims -n {namespace}', 'kubectl get deviceclasses,resourceslices'],
    },
    {
      id: 'spread',
      when: /pod (?:anti-)?affinity|pods anti-affinity|topology spread/,
      says: 'its rules about other pods leave no node',
      advice: "Add a node or a zone, or relax the pod's affinity or topology spread.",
    },
    {
      id: 'volume',
      shows: 'reason',
      when: /[pP]ersistent ?[vV]olume|volume node affinity|volume zone|max volume count|enough free storage|non-existent pv|no available disk/,
      says: 'its volumes cannot be used on any node',
      advice: "Check that its claims are bound, and that a node in their volumes' zone can take them.",
      commands: ['kubectl describe pvc -n {namespace}'],
    },
    {
      id: 'no-room',
      when: /Insufficient [\w./-]+|Too many pods/,
      says: 'no node has room for it',
      advice: "Lower the pod's requests, or add a node. Requests count, not actual use.",
      commands: ['kubectl describe nodes'],
    },
    {
      id: 'host-port',
      when: /free ports/,
      says: 'its host port is taken',
      advice: 'Only one pod on a node can have a host port. Look for an older replica that holds it.',
    },
    {
      id: 'nodes-down',
      when: /node\.kubernetes\.io\/(?:not-ready|unreachable|[\w-]+-(?:pressure|unavailable))|were (?:unschedulable|not ready)|no nodes available/,
      says: 'no node is ready and open to new pods',
      advice: 'Look at the nodes first: some are cordoned, not ready or short of a resource.',
      commands: ['kubectl get nodes'],
    },
    {
      id: 'selector',
      when: /node (?:affinity|selector)/,
      says: 'no node has the labels that it asks for',
      advice: "Compare the pod's node selector and affinity with the nodes' labels.",
      commands: ['kubectl get nodes --show-labels'],
    },
    {
      id: 'taint',
      // Nodes that are counted under another reason have passed this check.
      when: /^(?!(?:(?!preemption: ).)*[:,] \d+ (?!node\(s\) had (?:untolerated )?taint)).*taint/,
      says: "it does not tolerate the nodes' taints",
      advice: 'Give the pod a toleration, or add a node without that taint.',
      commands: ['kubectl get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints'],
    },
  ],

  describe({ first, last, bestEvidence }, { signals }) {
    const { verdict } = bestEvidence.fact.captures;
    // kubectl rounds ages, and gives some of the scheduler's Events none.
    const placed = signals.find(
      ({ role, first: news }) =>
        role === 'good-news' && (!news.timed || !last.timed || news.time > last.time - MINUTE),
    )?.first;
    return {
      ...(verdict && {
        summary: `the pod {cannot} be scheduled: {verdict}${verdict.length > LONGEST_VERDICT ? '…' : ''}`,
        values: { verdict: verdict.slice(0, LONGEST_VERDICT) },
      }),
      proof: proofAt(placed, 'gets a node'),
      // A row without an age seems to come last, but the wait ended when the pod was placed.
      ...(placed &&
        placed.time < last.time && {
          stretches: [{ from: Math.min(first.time, placed.time), to: placed.time }],
        }),
    };
  },
});
