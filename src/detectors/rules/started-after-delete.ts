import { formatDuration, SECOND } from '../../common/time.js';
import type { LogEvent } from '../../model/event.js';
import type { PodTimeline } from '../../timeline/pod-timeline.js';
import type { Step } from '../../timeline/step.js';
import { PLEG_LAG } from '../deletion.js';
import { cite, citeAny, type Failure, podSequence } from '../detector.js';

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

  check(pod) {
    const { deletion } = pod;
    if (!deletion?.first.timed || pod.isStatic) return [];
    const reported = pod.all('container-started').length > 0;
    return reported ? fromReportedStarts(pod, deletion.first) : fromPleg(pod, deletion);
  },
});

function* fromReportedStarts(pod: PodTimeline, deletion: LogEvent): Iterable<Failure> {
  const started = new Map<string | null, LogEvent<'container-started'>>();
  for (const step of pod.all('container-started')) {
    const event = step.time > deletion.time ? step.first : step.last;
    const name = pod.containerName(event);
    if (event.time > deletion.time && !started.has(name)) started.set(name, event);
  }
  const pull = pullAcross(pod, deletion);
  for (const [name, start] of started) {
    const created = pod.all('container-created').filter((step) => pod.containerName(step.first) === name);
    const underWay = created.length > 0 && created.every((step) => step.last.time <= deletion.time);
    if (!underWay && (pull || start.time - deletion.time > IN_FLIGHT))
      yield lateStart(pod, deletion, start, 'proven');
  }
}

/** At --v=2 only PLEG reports a start. It reports sandboxes too, which are never killed by id. */
function* fromPleg(pod: PodTimeline, deletion: Step): Iterable<Failure> {
  for (const { first: start, run } of pod.all('seen-running')) {
    const container = pod.containers.get(start.fact.containerId);
    const isNews = container && container.firstSeen - deletion.time > PLEG_LAG && run === deletion.run;
    if (!isNews || container.sandbox !== false) continue;
    const kill = pod.ofContainer(container.id, 'container-killing')[0];
    const failure = lateStart(pod, deletion.first, start, 'likely');
    failure.evidence.push(...citeAny(kill?.first, 'the same id is killed, so it is no sandbox'));
    yield failure;
  }
}

function lateStart(
  pod: PodTimeline,
  deletion: LogEvent,
  start: LogEvent<'container-started' | 'seen-running'>,
  confidence: Failure['confidence'],
): Failure {
  const name = pod.containerName(start) ?? start.fact.containerId.slice(0, 12);
  const delay = formatDuration(start.time - deletion.time);
  const pull = pullAcross(pod, deletion);
  const behind = pull?.fact.took ? `, behind a ${formatDuration(pull.fact.took)} image pull` : '';
  return {
    confidence,
    summary: `container {subject} started ${delay} after its pod was deleted${behind}`,
    variant: behind ? 'behind-pull' : undefined,
    subject: name,
    evidence: [
      cite(deletion, 'deletion arrives'),
      ...citeAny(pull, 'the pull ran on'),
      cite(start, `starts anyway, +${delay}`),
    ],
    last: start,
  };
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
