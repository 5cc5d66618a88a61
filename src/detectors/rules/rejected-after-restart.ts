import { MINUTE, SECOND } from '../../common/time.js';
import { cite, citeAny, podSequence } from '../detector.js';
import { rejectionOf } from './admission-rejected.js';

/** A restarted kubelet admits its old pods as soon as the API server has listed them. */
const READMISSION = 5 * MINUTE;

export default podSequence({
  operation: 'loss',
  title: 'A running pod was rejected when the kubelet restarted',
  explanation:
    'A restarted kubelet admits every pod again, as if it were new. One that no longer fits, because a label changed long ago or a device plugin has not registered yet, is killed and marked Failed.',
  advice:
    "Compare the pod's needs with the node's labels and devices. A pod with no controller will not come back.",
  commands: [
    'kubectl get pods -A --field-selector spec.nodeName={node},status.phase=Failed',
    'kubectl get node {node} --show-labels',
  ],
  references: ['kubernetes/kubernetes#100467'],
  needsVerbosity: 2,

  *check(pod, { node }) {
    const rejection = rejectionOf(pod);
    const run = rejection && node.runs.all[rejection.run];
    if (!rejection || !run || rejection.time - run.from > READMISSION || (run.index === 0 && !run.startSeen))
      return;
    const ranBefore = [...pod.all('seen-running'), ...pod.all('startup-measured')].find(
      (step) => step.run < run.index,
    );
    // A pod that was never admitted has no container to kill.
    const kill = pod.after(rejection.time - SECOND, ['container-killing']);
    if (!ranBefore && !kill) return;
    yield {
      confidence: 'proven',
      summary: 'the pod was running until the kubelet restarted and rejected it',
      evidence: [
        ...citeAny(ranBefore?.first, 'it runs'),
        cite(run.opening, 'the kubelet restarts'),
        cite(rejection.first, 'rejected'),
        ...citeAny(kill, 'its container is killed'),
      ],
      first: run.opening,
    };
  },
});
