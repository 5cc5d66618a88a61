import { nodeRule } from '../detector.js';
import { healthOnTalos, isUnused, KUBELET, shownDown } from '../services.js';

export default nodeRule({
  operation: 'kubelet',
  title: 'Its supervisor says that the kubelet is down',
  summary: 'the kubelet {fails|failed} its health check{why}',
  explanation:
    'systemd shows that the service is not running, or Talos that it does not answer. Containers go on running, but nothing restarts them, and the node turns NotReady.',
  advice: 'Read its last lines for why it ended. If it was stopped or is disabled, start it.',
  commands: ['{kubeletStatus}', '{kubeletLog}'],
  says: 'the kubelet is down',
  signatures: [shownDown(KUBELET), ...healthOnTalos(KUBELET)],

  describe(episode, { node }) {
    // The first check of every start comes before the kubelet listens.
    if (!episode.values.unit) return { course: 'holds', allowance: 'turn' };
    return {
      summary: 'the kubelet is not running: systemd shows {unit}.service as {state}',
      values: { state: episode.error },
      course: 'holds',
      isRoutine: false,
      isMoot: isUnused(episode, node),
    };
  },
});
