import { formatDuration } from '../../common/time.js';
import { cite, podSequence } from '../detector.js';

export default podSequence({
  operation: 'misstep',
  title: 'A finished pod was given a new sandbox',
  explanation:
    'A queued sync acted on an old status and set up a sandbox and a network for a pod with nothing left to run. It can leak an address, or put sandbox errors on a Job that succeeded.',
  advice: 'Check that no sandbox of the pod is left.',
  commands: ['{crictl} pods --label io.kubernetes.pod.uid={uid}'],
  references: ['kubernetes/kubernetes#63876'],
  needsVerbosity: 4,

  *check(pod) {
    const finished = pod.all('phase').find(({ fact }) => fact.phase === 'Succeeded');
    if (!finished || pod.isStatic || pod.after(finished.time, ['added', 'container-started'])) return;
    const sandbox = pod.all('sandbox-created').find(({ time }) => time > finished.time);
    if (!sandbox) return;
    yield {
      confidence: 'proven',
      summary: `a new sandbox was created ${formatDuration(sandbox.time - finished.time)} after the pod had succeeded`,
      evidence: [cite(finished.first, 'Succeeded'), cite(sandbox.first, 'a new sandbox')],
    };
  },
});
