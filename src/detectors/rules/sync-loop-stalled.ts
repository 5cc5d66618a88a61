import { formatDuration } from '../../common/time.js';
import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'housekeeping',
  title: "The kubelet's main loop is blocked or very slow",
  summary: "the kubelet's main loop stalled",
  explanation:
    'While housekeeping runs, no pod is added or deleted, though the node may look Ready. It blocks on a dead network mount, or crawls on a node that is short of memory, CPU or disk time.',
  advice: 'Look for blocked tasks and dead mounts.',
  commands: [
    "{kernelLog} | grep -E 'not responding|blocked for more'",
    "kubectl get --raw /api/v1/nodes/{node}/proxy/healthz'?verbose'",
  ],
  references: ['kubernetes/kubernetes#100803', 'kubernetes/kubernetes#100178'],
  signatures: [
    // An overrun of a few seconds is ordinary. Up to 1.26 the line gives a bare number of seconds.
    {
      contains: ['Housekeeping took longer'],
      where:
        /actual="(?<duration>(?:\d+[hm](?!s)|\d{2}\.?)[\w.]*)"|than 15s(?:.* seconds=(?<duration2>\d+))?/,
    },
    { contains: ['vent channel is full', 'syncloop failed'], role: 'blocked' },
  ],

  describe: ({ summary, steps, last, span, count, longest }) => ({
    summary: longest > 0 ? `${summary} for up to ${formatDuration(longest)}` : summary,
    // It is logged when a stall is over, and between two the loop runs.
    stretches: [{ from: last.time - Math.min(span + longest, longest * count), to: last.time }],
    isRoutine: true,
    floor: steps.some(({ role }) => role === 'blocked') ? 'warning' : undefined,
  }),
});
