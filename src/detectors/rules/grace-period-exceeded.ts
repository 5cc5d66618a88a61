import { groupsOf } from '../../common/collections.js';
import { formatDuration, SECOND } from '../../common/time.js';
import type { PodTimeline } from '../../timeline/pod-timeline.js';
import type { Signal, Step } from '../../timeline/step.js';
import { cite, type Failure, podSequence } from '../detector.js';

/** Forced deletions and evictions give a second or two, which nothing is meant to survive. */
const SHORTEST_GRACE = 5 * SECOND;
const SIGKILL = 137;
/** With no exit code in the log, only a death right at the deadline points at SIGKILL. */
const AT_THE_DEADLINE = 3 * SECOND;

export default podSequence({
  operation: 'misstep',
  title: 'A container did not stop within its grace period',
  explanation:
    'The container outlived SIGTERM and was killed, so it could not finish its work. Often its first process is a shell, which does not pass the signal on. The exit code 137 is easily mistaken for lack of memory.',
  advice:
    'Make the first process handle SIGTERM (use exec in a wrapper script), or lengthen the grace period.',
  commands: ["kubectl get pod {pod} -n {namespace} -o jsonpath='{.spec.terminationGracePeriodSeconds}'"],
  references: ['moby/moby#41676', 'kubernetes/kubernetes#8768'],
  needsVerbosity: 2,
  signatures: [
    {
      from: ['runtime'],
      starts: ['Container '],
      where: /failed to exit within (?<duration>\d+)(?:s| seconds) of signal/,
    },
    { from: ['runtime'], starts: ['Stopping container '], where: /with stop signal timed out/ },
    {
      starts: ['PreStop hook not completed in grace period', 'preStop hook for container'],
      where: /not completed? in(?:.* containerName="(?<subject>[^"]+)")?/,
      role: 'hook',
      says: 'the preStop hook uses up the grace period',
    },
  ],

  *check(pod, { signals }) {
    const hook = signals.find(({ role }) => role === 'hook');
    if (hook) {
      yield {
        confidence: 'proven',
        summary: 'the preStop hook of container {subject} used up the grace period',
        subject: hook.subject,
        variant: 'hook',
        evidence: [cite(hook.first, 'the hook is cut off')],
      };
      return;
    }
    const kills = groupsOf(
      pod.all('container-killing').filter(({ first, fact }) => first.timed && fact.containerId !== ''),
      ({ fact }) => fact.containerId,
    );
    const late = kills.flatMap(([kill]) => outlived(pod, kill, signals) ?? []);
    for (const same of groupsOf(late, ({ subject }) => subject)) yield { ...same[0], count: same.length };
  },
});

function outlived(
  pod: PodTimeline,
  { first: kill }: Step<'container-killing'>,
  signals: readonly Signal[],
): Failure | undefined {
  const { containerId } = kill.fact;
  const grace = kill.fact.grace ?? 0;
  const exit = pod.ofContainer(containerId, 'container-exited')[0]?.first;
  const force = signals.find(
    ({ fact, longest }) =>
      fact.containerId === containerId && (fact.duration === null || longest >= SHORTEST_GRACE),
  )?.first;
  const death = force ?? exit ?? pod.ofContainer(containerId, 'seen-dead')[0]?.first;
  if (!death || grace < SHORTEST_GRACE) return undefined;
  const overrun = (death.happenedAt ?? death.time) - kill.time - grace;
  const killed = force !== undefined || exit?.fact.exitCode === SIGKILL;
  // A status gives whole seconds.
  if (!force && (overrun < -SECOND || (!killed && (exit !== undefined || overrun > AT_THE_DEADLINE))))
    return undefined;
  return {
    summary: `container {subject} was killed when its ${formatDuration(grace)} of grace ran out`,
    subject: pod.containerName(kill) ?? '',
    confidence: killed ? 'proven' : 'likely',
    evidence: [cite(kill, 'told to stop'), cite(death, `killed, +${formatDuration(death.time - kill.time)}`)],
  };
}
