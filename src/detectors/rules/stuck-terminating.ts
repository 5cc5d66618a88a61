import { formatDuration, MINUTE, SECOND } from '../../common/time.js';
import type { PodTimeline } from '../../timeline/pod-timeline.js';
import type { Signal } from '../../timeline/step.js';
import { cite, citeAny, podSequence, proofAt } from '../detector.js';
import { latestOf } from '../episodes.js';
import { BLOCKERS } from '../rule-groups.js';
import { because } from '../texts.js';

const USUAL_GRACE = 30 * SECOND;
/** Past its grace period, a deletion that is visibly blocked is stuck sooner than one that is silent. */
const BLOCKED_FOR = MINUTE;
const SILENT_FOR = 10 * MINUTE;
/** A restarted kubelet names every pod that is left within this time. */
const REDISCOVERY = MINUTE;

export default podSequence({
  operation: 'clean-up',
  title: 'A deleted pod does not go away',
  explanation:
    'A deleted pod stays Terminating until its containers have stopped, its volumes are unmounted and its cgroup is removed. Drains, StatefulSet rollouts and namespace deletions wait for it.',
  advice: 'See what is left of it on the node. Force the deletion only when nothing is.',
  commands: [
    '{crictl} ps -a --label io.kubernetes.pod.uid={uid}',
    'grep {uid} /proc/mounts',
    "kubectl get pod {pod} -n {namespace} -o jsonpath='{.metadata.finalizers}'",
  ],
  references: ['kubernetes/kubernetes#51835', 'kubernetes/kubernetes#116954'],
  needsVerbosity: 2,
  signatures: [
    {
      starts: ['Pod is terminated, but some', 'Pod "'],
      where: /is terminated, but (?<error>some \w+ (?:are still running|have not been cleaned up))/,
      says: 'deletion waits for containers or volumes',
    },
    {
      starts: ['Delaying pod deletion as the phase is non-terminal'],
      where: /(?<error>the phase is non-terminal)/,
    },
    {
      starts: ['Pod still has one or more containers', 'Pod "'],
      where: /still has (?<error>one or more containers in the non-exited state)/,
      role: 'held',
    },
  ],

  *check(pod, { node, signals: all }) {
    const signals = all.filter((step) => !isOfNamesake(step, pod));
    const deletion = pod.isStatic ? undefined : (pod.deletion ?? signals[0]);
    if (!deletion?.first.timed) return;
    // A forced deletion removes the pod from the API, whatever becomes of its containers.
    const isLeftBehind = signals.some(
      ({ role, last }) => role === 'held' && last.time > (pod.end?.time ?? Infinity) + BLOCKED_FOR,
    );
    const gone = isLeftBehind ? undefined : pod.end;
    const waiting = latestOf([...signals, ...BLOCKERS.flatMap((rule) => pod.signals(rule))])?.last;
    // A kubelet that restarts and never names the pod again shows that it went meanwhile.
    const watched = pod.deletion && !isLeftBehind ? node.runs.at(pod.lastSeen ?? 0)?.to : waiting?.time;
    const until = Math.min(
      gone?.time ?? Infinity,
      pod.first('deleted-from-api')?.time ?? Infinity,
      watched ?? 0,
    );
    const kills = pod.all('container-killing').flatMap(({ first, last }) => [first, last]);
    const due = deletion.time + Math.max(USUAL_GRACE, ...kills.map(({ fact }) => fact.grace ?? 0));
    const blocked = waiting && waiting.time > due + BLOCKED_FOR && until > due + BLOCKED_FOR;
    // A pod that no line gives a UID was only named in passing, in a log filtered for another.
    if (!blocked && (until < due + SILENT_FOR || pod.identity.uid === null)) return;
    const waitsFor = signals.at(-1)?.last.fact.error;
    const restart = node.runs.all.find(({ from }) => from > (pod.lastSeen ?? 0));
    const hasFallenSilent = isLeftBehind && waiting && node.timeSince(waiting) > BLOCKED_FOR;
    const ongoing =
      !gone && !hasFallenSilent && (!restart || node.kubeletLastSeen - restart.from < REDISCOVERY);
    const length = formatDuration(until - deletion.time);
    const what = gone ? `took ${length} to terminate` : `was still Terminating after ${length}`;
    const why = signals.at(-1)?.role === 'held' ? 'it had {waitsFor}' : '{waitsFor}';
    yield {
      confidence: blocked || gone ? 'proven' : 'possible',
      summary: `the pod ${what}${because(waitsFor && why)}`,
      values: { waitsFor },
      evidence: [
        cite(deletion.first, pod.deletion ? 'deletion arrives' : 'the deletion waits'),
        ...citeAny(blocked ? waiting : undefined, 'still not done'),
      ],
      ...(gone && { last: gone.first }),
      proof: proofAt(gone?.first, 'gone at last'),
      course: ongoing ? 'holds' : 'over',
      stretches: [{ from: deletion.time, to: until }],
      allowance: 'handover',
    };
  },
});

/** The volume manager gives no UID, so its line about an old pod lands on the one that has taken the name. */
function isOfNamesake({ role }: Signal, pod: PodTimeline): boolean {
  return role === 'held' && pod.first('added') !== undefined && !pod.deletion && !pod.removal;
}
