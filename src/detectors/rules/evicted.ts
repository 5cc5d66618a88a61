import { MINUTE } from '../../common/time.js';
import { podRule } from '../detector.js';
import { warningEvent } from '../patterns.js';

/** An eviction is logged when the pod has stopped, which can take its whole grace period. */
const STOPPING_TAKES = 5 * MINUTE;

export default podRule({
  quotesOutput: true,
  operation: 'loss',
  title: 'The kubelet evicted a pod',
  summary: 'the pod was evicted{why}',
  explanation:
    'The kubelet stops a pod that exceeds its own storage limit, or any pod while the node is short of a resource. In the second case the pod may be a bystander.',
  advice: "The pod's status says which limit or resource it was.",
  commands: ["kubectl get pod {pod} -n {namespace} -o jsonpath='{.status.message}'"],
  signatures: [
    {
      starts: [
        'Eviction manager: pod is evicted',
        'Eviction manager: pod failed to evict',
        'Eviction manager: pods evicted',
        'Evicting pod',
      ],
    },
    { starts: ['eviction manager: pod'], where: /is evicted successfully|failed to evict|\) evicted/ },
    { starts: ['Pod evicted successfully', 'preemption: pod '], where: /evicted successfully/ },
    // Autoscalers record evictions through the API under the same reason.
    warningEvent(['Evicted'], /The node was low|Usage of EmptyDir|Pod ephemeral|Container \S+ exceeded/),
    warningEvent(['Preempting'], /Preempted in order/),
    warningEvent(['ExceededGracePeriod'], /.*/, { role: 'context' }),
  ],
  causes: [
    {
      id: 'empty-dir-limit',
      when: /EmptyDir volume "(?<volume>[^"]+)" exceeds the limit "(?<limit>[^"]+)"/,
      says: 'its emptyDir {volume} grew past {limit}',
      advice: 'Raise the sizeLimit, or find what fills it.',
    },
    {
      id: 'own-storage-limit',
      when: /ephemeral (?:local )?storage (?:usage exceeds the total limit of containers|limit) "?(?<limit>\w+)/,
      says: 'it wrote more than its ephemeral-storage limit of {limit}',
      references: ['kubernetes/kubernetes#122160'],
      advice: 'Raise the limit, or find what it writes: logs count too.',
    },
    {
      id: 'preempted',
      when: /^"Pod evicted successfully|^preemption: |Preempted in order/,
      says: 'a critical pod needed its resources',
      advice: 'Leave room on the node for its static and system-critical pods.',
    },
    {
      id: 'node-short',
      when: /low on resource: (?<resource>[\w-]+)/,
      says: 'the node was low on {resource}',
      references: ['kubernetes/kubernetes#91600'],
    },
  ],

  describe({ first, cause }, { node }) {
    const underPressure = node
      .signals('node-pressure')
      .findLast((step) => step.time <= first.time && first.time - step.last.time < STOPPING_TAKES);
    const ownFault = !cause && !underPressure && first.time - (node.firstSeen ?? first.time) > MINUTE;
    return {
      count: 1,
      // The line's own error is about stopping the pod, not about why.
      ...(!cause && { summary: 'the pod was evicted', error: '', reason: '' }),
      ...(ownFault && {
        variant: 'own-limit',
        summary: 'the pod was evicted, most likely for passing its own storage limit: the node was not short',
      }),
    };
  },
});
