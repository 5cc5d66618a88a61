import { SECOND } from '../../common/time.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';
import type { Signal } from '../../timeline/step.js';
import { nodeRule } from '../detector.js';

/** A request for the Node that was sent before it was registered is logged within this. */
const IN_FLIGHT = 10 * SECOND;

export default nodeRule({
  operation: 'register',
  title: 'The API server has no Node object for this kubelet',
  summary: 'the node {is|was} not registered{lasting}{why}',
  explanation:
    'A kubelet creates its Node once, as it starts. Without one it gets no pods, not even the network add-on, and those that it had are deleted.',
  advice: "Check that the kubelet's kubeconfig names this cluster's API server, and what the error says.",
  commands: ['kubectl get node {node}', '{kubeletSettings}'],
  signatures: [
    // Other rules know the failures to reach the server and to be let in.
    {
      starts: ['Unable to register node'],
      unless:
        /Post "?https?:|Unauthorized|credentials|forbidden: User|allowed to modify|x509|etcdserver: |apiserver not ready|unable to (?:handle|return)|rpc error/,
    },
    // Only a kubelet that has registered updates its status.
    { starts: ['Error updating node status'], where: /nodes "[^"]+" not found/ },
    // Every new node logs this until it has registered.
    {
      starts: ['Failed to get node when trying to set owner ref', 'failed to get node "'],
      where: /^(?=.*set owner ref).*(?<error>nodes? "[^"]+" not found)/,
      role: 'context',
    },
  ],
  failuresIn: ({ node, signals }) =>
    signals.filter((step) => step.role === 'failure' || hadRegistered(step, node)),
  causes: [
    {
      id: 'deleted',
      when: /(?:^|error getting node "[^"]+": )nodes? "[^"]+" not found/,
      says: 'its Node object was deleted',
      advice:
        'Find who deleted it, such as an autoscaler or a cloud controller. A restart of the kubelet registers it again.',
      commands: ['kubectl get events -A --field-selector involvedObject.name={node}'],
    },
  ],
});

/** Whether the kubelet that wrote these lines had had its Node. */
function hadRegistered({ first, time }: Signal, node: NodeTimeline): boolean {
  const run = node.runs.at(time);
  if (!first.timed || !run) return false;
  const registered = node.after(run.from - SECOND, ['node-registered', 'node-ready']);
  return registered !== undefined && registered.time < time - IN_FLIGHT;
}
