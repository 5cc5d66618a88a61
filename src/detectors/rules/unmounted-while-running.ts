import { formatDuration, SECOND } from '../../common/time.js';
import { cite, podSequence } from '../detector.js';

/** Volumes and containers are torn down side by side after a forced deletion. */
const SIDE_BY_SIDE = 5 * SECOND;

export default podSequence({
  operation: 'loss',
  title: 'A volume was unmounted under a running container',
  explanation:
    "After a restart the kubelet did not find the volume among those it wants, and unmounted it. The program gets I/O errors, or writes to the node's own disk.",
  advice: 'Check the data that the program wrote between the two lines.',
  commands: ['grep {uid} /proc/mounts'],
  needsVerbosity: 2,
  about: 'volume',

  *check(pod) {
    const unmounted = pod.first('volume-unmounted');
    if (!unmounted || pod.isStatic || pod.after(unmounted.time, ['volume-mounted', 'added'])) return;
    // Only a container that is told to stop, and then exits, is known to have lived until then.
    const kill = pod.all('container-killing').find(({ time, fact: { containerId } }) => {
      const ranBefore = pod
        .ofContainer(containerId, 'seen-running')
        .some((step) => step.time < unmounted.time);
      const ends = [
        ...pod.ofContainer(containerId, 'container-exited'),
        ...pod.ofContainer(containerId, 'seen-dead'),
      ];
      const toldBefore = pod.ofContainer(containerId, 'container-killing').some((step) => step.time < time);
      return (
        time - unmounted.time > SIDE_BY_SIDE &&
        ranBefore &&
        !toldBefore &&
        ends.length > 0 &&
        ends.every((end) => end.time > time)
      );
    });
    if (!kill) return;
    yield {
      confidence: 'likely',
      summary: `volume {subject} was unmounted ${formatDuration(kill.time - unmounted.time)} before its container was told to stop`,
      subject: unmounted.fact.volume,
      evidence: [cite(unmounted.first, 'unmounted'), cite(kill.first, 'still running')],
    };
  },
});
