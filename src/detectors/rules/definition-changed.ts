import { podRule } from '../detector.js';
import { recordedEvent } from '../patterns.js';

const CHANGED = /Container (?<subject>[\w-]+) definition changed/;

export default podRule({
  operation: 'other',
  title: 'A container is restarted because its definition changed',
  summary: 'container {subject} was restarted because its definition changed',
  explanation:
    "The kubelet restarts a container whose spec no longer has the hash that it was started with. Someone has changed the running pod's image, or a new kubelet computes the hash otherwise.",
  advice: 'See who updated the pod. If the kubelet was just upgraded, drain nodes before the next upgrade.',
  commands: ['kubectl get pod {pod} -n {namespace} -o yaml --show-managed-fields'],
  needsVerbosity: 2,
  says: 'the definition of container {subject} has changed',
  signatures: [
    { starts: ['Message for Container of pod'], where: CHANGED },
    recordedEvent(['Killing'], CHANGED),
  ],
});
