import { MINUTE } from '../../common/time.js';
import { cite, podSequence, proofAt } from '../detector.js';
import { lasting } from '../texts.js';

const FIRST_STATUS = 2 * MINUTE;

export default podSequence({
  operation: 'probe',
  title: 'A healthy pod was reported unready after a kubelet restart',
  explanation:
    'A restarted kubelet has forgotten its probe results, and reports running containers as not ready until it has probed them again. The pod drops out of its Services meanwhile, which is an outage for a single replica.',
  advice: 'Run more than one replica, on different nodes, or shorten the readiness period.',
  commands: ["kubectl get pod {pod} -n {namespace} -o jsonpath='{.status.conditions}'"],
  references: ['kubernetes/kubernetes#78733'],
  needsVerbosity: 3,

  *check(pod, { node }) {
    for (const { first: unready, run: index } of pod.all('reported-unready')) {
      const run = node.runs.all[index];
      const wasReady = pod.all('reported-ready').findLast(({ time }) => time < unready.time);
      if (!run || !wasReady || wasReady.run === index || unready.time - run.from > FIRST_STATUS) continue;
      const ready = pod.after(unready.time, ['reported-ready']);
      const trouble = pod.after(
        wasReady.last.time,
        ['container-killing', 'container-started', 'reported-unready'],
        ({ first }) => first !== unready,
      );
      const failedProbe = pod
        .signals('probe-failed')
        .some(({ time, last }) => last.time > wasReady.last.time && time < (ready?.time ?? 0));
      if (!ready || failedProbe || (trouble && trouble.time < ready.time)) continue;
      const span = ready.time - unready.time;
      yield {
        confidence: 'likely',
        summary: `the pod was reported unready${lasting(span)} after the kubelet restarted, though no probe failed`,
        evidence: [cite(run.opening, 'the kubelet restarts'), cite(unready, 'reported unready')],
        last: ready,
        stretches: [{ from: unready.time, to: ready.time }],
        proof: proofAt(ready, 'ready again'),
        allowance: 'turn',
        isRoutine: false,
      };
    }
  },
});
