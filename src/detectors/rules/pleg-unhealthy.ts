import { nodeRule } from '../detector.js';
import { echoes } from '../patterns.js';
import { lasting } from '../texts.js';

/** Before the first listing the age counts from the year 1. */
const AGE = /pleg was last seen active (?!2562047h)(?<duration>[\w.]+) ago/;

export default nodeRule({
  operation: 'relist',
  title: "The kubelet's listing of containers has stalled (PLEG)",
  explanation:
    'PLEG lists all containers every second. When a listing has not finished for 3 minutes the node turns NotReady, and no pod on it starts or stops. The stall began that long before the first line.',
  advice: 'Look for the runtime call that hangs. Otherwise suspect a slow disk or too many containers.',
  commands: [
    'time {crictl} ps -a',
    'for p in $({crictl} pods -q); do timeout 5 {crictl} inspectp $p >/dev/null || echo $p; done',
  ],
  references: ['kubernetes/kubernetes#45419', 'kubernetes/kubernetes#61117'],
  says: 'PLEG has stalled',
  signatures: [
    {
      starts: ['skipping pod synchronization', 'Node became not ready'],
      contains: ['pleg was last seen active'],
      where: AGE,
    },
    echoes(['PLEG: Ignoring events for pod', 'PLEG: pod ']),
  ],

  describe: ({ first, last, longest }) => ({
    summary: `PLEG stalled${lasting(longest)}, so the node was NotReady`,
    error: '',
    reason: '',
    stretches: [{ from: first.time - (first.fact.duration ?? 0), to: last.time }],
  }),
});
