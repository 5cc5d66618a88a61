import { formatDuration, SECOND } from '../../common/time.js';
import { cite, podSequence } from '../detector.js';

export default podSequence({
  operation: 'misstep',
  title: 'A pod started while an earlier one of its name was still running',
  explanation:
    "A forced deletion let the name be reused early. Two copies ran at once, and a CNI plugin that keys its state on the name can tear down the new pod's network with the old one's. Overlap is a risk, not proof of damage.",
  advice: 'Check that the new pod still has its address, and avoid forced deletions.',
  commands: ['{crictl} pods --name {pod}'],
  references: ['kubernetes/kubernetes#131775', 'projectcalico/calico#4710'],
  needsVerbosity: 2,

  *check(pod, { predecessor }) {
    const up = pod.first('sandbox-created') ?? pod.first('seen-running');
    const old = up?.first.timed && pod.identity.uid && !pod.isStatic ? predecessor() : undefined;
    const down = old?.details.get().stop;
    if (!up || !old || !down || !old.identity.uid || old.isStatic || down.run !== up.run) return;
    const overlap = down.first.time - up.time;
    if (overlap < SECOND) return;
    yield {
      confidence: 'likely',
      summary: `the pod's sandbox was up ${formatDuration(overlap)} before its predecessor ${old.identity.uid.slice(0, 8)} had stopped`,
      evidence: [cite(up.first, 'the new pod is up'), cite(down.first, 'the old one stops')],
    };
  },
});
