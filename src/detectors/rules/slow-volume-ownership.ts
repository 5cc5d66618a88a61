import { formatDuration } from '../../common/time.js';
import { podRule, proofAt } from '../detector.js';

export default podRule({
  about: 'volume',
  operation: 'sandbox',
  title: "Changing the group of a volume's files delays a pod",
  explanation:
    'With fsGroup set, the kubelet changes every file of the volume at each mount. With many files the mount times out with no error of its own, and succeeds late.',
  advice: 'Set fsGroupChangePolicy: OnRootMismatch.',
  commands: ["kubectl get pod {pod} -n {namespace} -o jsonpath='{.spec.securityContext}'"],
  references: ['kubernetes/kubernetes#69699'],
  says: "changing the group of a volume's files",
  signatures: [
    {
      contains: ['Setting volume ownership for'],
      where:
        /volumes\/kubernetes\.io~(?!secret|configmap|projected|downward|empty)[\w-]+\/(?<subject>[^/\s]+)/,
    },
  ],
  captures: [/(?<slow>taking longer|processed \d+ files)/],

  describe({ first, last, subject, values }, { pod }) {
    // A start also waits for its image, and each later mount logs the line again.
    const done = pod?.after(last.time, ['volume-mounted'], ({ fact }) => fact.volume === subject);
    const timedOut = pod
      ?.signals('mount-failed')
      .findLast((step) => step.role === 'timeout' && step.last.time > first.time);
    // Older kubelets print the line at once for any volume, so only the delay proves anything.
    const isSlow = values.slow !== undefined || timedOut !== undefined;
    const end = done ?? timedOut?.last ?? last;
    return {
      summary: `setting the fsGroup on volume {subject} is slow${done ? `: it took ${formatDuration(done.time - last.time)}` : ''}`,
      confidence: isSlow || done ? 'likely' : 'possible',
      stretches: [{ from: Math.min(last.time, end.time), to: Math.max(last.time, end.time) }],
      proof: proofAt(done),
      allowance: 'hiccup',
      isRoutine: !isSlow,
      floor: isSlow ? 'warning' : undefined,
    };
  },
});
