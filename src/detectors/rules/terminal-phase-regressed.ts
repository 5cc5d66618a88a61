import { isFinalPhase } from '../../timeline/life.js';
import { occurrences } from '../../timeline/step.js';
import { cite, podSequence } from '../detector.js';

export default podSequence({
  operation: 'misstep',
  title: 'A finished pod went back to Pending or Running',
  explanation:
    "The kubelet worked the phase out again, after a dead container's record was removed or because the restart policy made the pod look alive. A guard usually stops the change; if it reaches the API, a Job can be miscounted or run twice.",
  advice: 'Check what the API server holds for the pod.',
  commands: ["kubectl get pod {pod} -n {namespace} -o jsonpath='{.status.phase}'"],
  references: ['kubernetes/kubernetes#58711', 'kubernetes/kubernetes#54499'],
  signatures: [
    {
      contains: ['attempted illegal phase transition'],
      where: /(?<error>from \w+ to \w+|originalStatusPhase=\S+ apiStatusPhase=\S+)|illegal.*"$/,
      says: 'the kubelet tries to undo its final phase',
    },
  ],

  *check(pod, { signals }) {
    const final = pod.all('phase').find(({ fact }) => isFinalPhase(fact));
    const back =
      final && pod.after(final.time, ['phase'], (step) => !isFinalPhase(step.fact) && step.run === final.run);
    // A static pod comes back with its old UID, and a status names only a pod's name.
    if (final && back && !pod.isStatic && !pod.after(final.time, ['added', 'removed'])) {
      yield {
        confidence: 'likely',
        summary: 'the pod went from {final} back to {phase}',
        values: { final: final.fact.phase, phase: back.fact.phase },
        evidence: [cite(final.first, final.fact.phase), cite(back, `${back.fact.phase} again`)],
      };
    } else if (signals[0]) {
      yield {
        confidence: 'proven',
        summary: "the kubelet tried to undo the pod's final phase, and its own guard stopped it",
        evidence: [cite(signals[0].first, 'the guard')],
        count: occurrences(signals),
      };
    }
  },
});
