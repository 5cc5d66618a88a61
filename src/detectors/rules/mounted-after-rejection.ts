import { unique } from '../../common/collections.js';
import { listSome } from '../../common/strings.js';
import { SECOND } from '../../common/time.js';
import type { Step } from '../../timeline/step.js';
import { cite, podSequence } from '../detector.js';
import { rejectionOf } from './admission-rejected.js';

/** The volume manager can pick a pod up just before its rejection is logged. */
const HEAD_START = 5 * SECOND;

export default podSequence({
  operation: 'misstep',
  title: 'Volumes were mounted for a rejected pod',
  explanation:
    'The volume manager works from the pods assigned to the node and does not wait for admission. From 1.22 this happens only just after the kubelet starts. The needless mount can delay a replacement pod that needs the same volume.',
  advice: 'Check that the volumes were released again.',
  commands: ['grep {uid} /proc/mounts', 'kubectl get volumeattachment'],
  needsVerbosity: 2,

  *check(pod, { node }) {
    const rejection = rejectionOf(pod);
    if (!rejection) return;
    // Mounts from before a restart were made for a pod that was admitted then.
    const needless = (step: Step) => step.run === rejection.run && step.time > rejection.time - HEAD_START;
    const mounts = pod.all('volume-mounted').filter(needless);
    const mountsAreLogged = (node.runs.all[rejection.run]?.verbosity ?? 0) >= 1;
    const steps =
      mounts.length > 0 || mountsAreLogged ? mounts : pod.all('volume-requested').filter(needless);
    const [first] = steps;
    if (!first || pod.all('sandbox-created').some(needless)) return;

    const volumes = unique(steps.map(({ fact }) => fact.volume));
    const names = `${volumes.length === 1 ? 'volume' : 'volumes'} {volume}`;
    const verb = `${volumes.length === 1 ? 'was' : 'were'} ${mounts.length > 0 ? 'mounted' : 'being set up'}`;
    yield {
      confidence: mounts.length > 0 ? 'proven' : 'likely',
      values: { volume: listSome(volumes, 3) },
      variant: mounts.length > 0 ? undefined : 'suspected',
      summary: `${names} ${verb} although the pod was rejected`,
      evidence: [
        cite(rejection.first, 'the pod is rejected'),
        cite(first.first, 'its volume is set up anyway'),
      ],
    };
  },
});
