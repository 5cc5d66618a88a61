import { groupsOf } from '../../common/collections.js';
import { formatDuration, type Micros, SECOND } from '../../common/time.js';
import type { LogEvent } from '../../model/event.js';
import type { PodTimeline } from '../../timeline/pod-timeline.js';
import type { Step } from '../../timeline/step.js';
import { PLEG_LAG } from '../deletion.js';
import { cite, citeAny, podSequence } from '../detector.js';

/** A start that was already under way completes within this. */
const IN_FLIGHT = 2 * SECOND;

export default podSequence({
  operation: 'misstep',
  title: 'A container started after its pod was deleted',
  explanation:
    'Deleting a pod does not interrupt a sync that is under way, usually an image pull. The kubelet finishes it, starts the container, and only then stops it, so a deleted workload runs briefly.',
  advice: 'Check whether the short run had side effects. The pod is cleaned up afterwards.',
  commands: ['{crictl} ps -a --label io.kubernetes.pod.uid={uid}'],
  needsVerbosity: 2,

  *check(pod) {
    const { deletion } = pod;
    if (!deletion?.first.timed || pod.isStatic) return;
    const pull = pullAcross(pod, deletion.first);
    const behind = pull?.fact.took ? `, behind a ${formatDuration(pull.fact.took)} image pull` : '';
    const isReported = pod.first('container-started') !== undefined;
    const starts = isReported
      ? reportedStarts(pod, deletion, pull ? 0 : IN_FLIGHT)
      : seenByPleg(pod, deletion);
    for (const start of starts) {
      const delay = formatDuration(start.time - deletion.time);
      const [kill] = isReported ? [] : pod.ofContainer(start.fact.containerId, 'container-killing');
      yield {
        confidence: isReported ? 'proven' : 'likely',
        summary: `container {subject} started ${delay} after its pod was deleted${behind}`,
        variant: behind ? 'behind-pull' : undefined,
        subject: pod.containerName(start) ?? start.fact.containerId.slice(0, 12),
        evidence: [
          cite(deletion.first, 'deletion arrives'),
          ...citeAny(pull, 'the pull ran on'),
          cite(start, `starts anyway, +${delay}`),
          ...citeAny(kill?.first, 'the same id is killed, so it is no sandbox'),
        ],
        last: start,
      };
    }
  },
});

/** Each container's first start after the deletion, unless that was under way. */
function reportedStarts(pod: PodTimeline, deletion: Step, inFlight: Micros): LogEvent<'container-started'>[] {
  const starts = pod
    .all('container-started')
    .flatMap(({ first, last }) => [first, last].find(({ time }) => time > deletion.time) ?? []);
  return groupsOf(starts, (start) => pod.containerName(start)).flatMap(([start]) => {
    const name = pod.containerName(start);
    const created = pod.all('container-created').filter((step) => pod.containerName(step) === name);
    const underWay = created.length > 0 && created.every((step) => step.last.time <= deletion.time);
    return !underWay && start.time - deletion.time > inFlight ? start : [];
  });
}

/** At --v=2 only PLEG reports a start. It reports sandboxes too, which are never killed by id. */
function seenByPleg(pod: PodTimeline, deletion: Step): LogEvent<'seen-running'>[] {
  return pod.all('seen-running').flatMap(({ first, fact, run }) => {
    const container = pod.containers.get(fact.containerId);
    const isNews = container && container.firstSeen - deletion.time > PLEG_LAG && run === deletion.run;
    return isNews && container.sandbox === false ? first : [];
  });
}

function pullAcross(pod: PodTimeline, deletion: LogEvent): LogEvent<'pull-finished'> | undefined {
  const began = pod.first('pull-started')?.time ?? Infinity;
  return pod
    .all('pull-finished')
    .flatMap(({ first, last }) => [first, last])
    .find(({ time, happenedAt, fact }) => {
      const finished = happenedAt ?? time;
      return finished > deletion.time && Math.min(began, finished - (fact.took ?? 0)) < deletion.time;
    });
}
