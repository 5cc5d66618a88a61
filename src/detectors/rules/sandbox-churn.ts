import { lostSandboxes } from '../../timeline/pod-summary.js';
import { occurrences } from '../../timeline/step.js';
import { cite, podSequence } from '../detector.js';
import { recordedEvent } from '../patterns.js';

/** Once or twice is a reboot or a runtime restart. */
const LOSSES = 3;

export default podSequence({
  operation: 'run',
  title: "A pod's sandbox keeps dying and being recreated",
  explanation:
    'When the sandbox dies, the kubelet kills every container of the pod and starts over. The programs see a clean SIGTERM. On many pods at once, the usual reason is that the kubelet and the runtime use different cgroup drivers.',
  advice: 'Find what stops the pause process, and compare the two cgroup drivers.',
  commands: ['{crictl} pods --name {pod}', '{runtimeSettings} | grep -i cgroup'],
  references: ['kubernetes/kubernetes#110177', 'kubernetes/kubernetes#117293'],
  needsVerbosity: 2,
  signatures: [
    recordedEvent(['SandboxChanged'], /.*/, { from: ['event'], says: 'its sandbox is recreated' }),
  ],

  *check(pod, { signals }) {
    const lost = lostSandboxes(pod);
    const count = Math.max(lost.length, occurrences(signals));
    const [first, last] = [lost[0] ?? signals[0]?.first, lost.at(-1) ?? signals.at(-1)?.last];
    if (count < LOSSES || !first || !last) return;
    yield {
      confidence: 'likely',
      summary: `the pod's sandbox died ${count} times`,
      evidence: [cite(first, 'first loss'), cite(last, 'last loss')],
      count,
      pause: (last.time - first.time) / count,
      floor: 'warning',
    };
  },
});
