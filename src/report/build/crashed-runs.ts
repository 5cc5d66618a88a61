// Which container log holds the run that a finding is about. Another pod's words would mislead, so doubt means none.
import { groupBy, maxBy } from '../../common/collections.js';
import { asLogged, MINUTE, SECOND, type TimeBasis } from '../../common/time.js';
import type { JudgedFailure } from '../../judge/judged.js';
import type { ContainerLog } from '../../model/container-log.js';
import { containerIdOf } from '../../model/facts.js';
import type { PodSummary } from '../../timeline/pod-summary.js';
import type { Analysis } from './analysis.js';

/** A log may begin in the middle of the longest back-off. */
const BEFORE_FINDING = 10 * MINUTE;
/** A container that is told to stop writes on through its grace period. */
const WHILE_STOPPING = MINUTE;

export function crashedRunsIn(analysis: Analysis): (found: JudgedFailure) => ContainerLog | undefined {
  // By the most exact thing that their paths tell.
  const logs = groupBy(analysis.containerLogs, (log) => log.pod ?? log.container ?? log.containerId);
  return (found) => {
    const { pod, subject } = found;
    if (!pod || logs.size === 0 || !hasExited(found)) return undefined;
    const cited = found.evidence.map(({ event }) => containerIdOf(event.fact));
    const { containers } = pod.details.get();
    const ids = containers
      .filter(({ id, name, sandbox }) => !sandbox && (name ? name === subject : cited.includes(id)))
      .map(({ id }) => id);
    const runs = [...new Set([pod.identity.name, subject, ...ids])]
      .flatMap((key) => (key ? (logs.get(key) ?? []) : []))
      .filter((log) => (log.container ?? subject) === subject || (!subject && log.containerId !== null))
      .filter(
        (log) => ids.includes(log.containerId ?? '') || (subject && isOfPod(log, pod, found, analysis)),
      );
    return crashedAmong(runs, found, cited, analysis.basis);
  };
}

function hasExited({ detector: { id }, variant }: JudgedFailure): boolean {
  return id === 'crash-loop' || id === 'oom-killed' || (id === 'probe-failed' && variant === 'killed');
}

function isOfPod(log: ContainerLog, pod: PodSummary, found: JudgedFailure, analysis: Analysis): boolean {
  const { uid, namespace, name } = pod.identity;
  if (log.uid !== null && uid !== null) return log.uid === uid;
  if (log.namespace === null || log.namespace !== namespace || !isOnNode(log, found, analysis)) return false;
  // A name stands for the pod that had it when the bundle was made.
  if (isGone(pod)) return false;
  const neighbours = analysis.pods
    .map(({ summary }) => summary)
    .filter(({ identity }) => identity.namespace === namespace);
  // Talos names a log after its container alone, and two replicas may share a node.
  if (log.pod === null) return !neighbours.some((other) => other !== pod && mayRun(other, found.subject));
  const namesakes = neighbours.filter(({ identity }) => identity.name === name);
  const owner =
    namesakes.find(({ details }) => details.get().containers.some(({ id }) => id === log.containerId)) ??
    maxBy(namesakes, ({ lastSeen }) => lastSeen ?? 0);
  return log.pod === name && owner === pod;
}

/** A folder may be named after a node's address, and then holds that node's own log too. */
function isOnNode({ node: folder }: ContainerLog, { node, first }: JudgedFailure, { sources }: Analysis) {
  if (folder === null || `${node.name ?? ''}.`.startsWith(`${folder}.`)) return true;
  return sources[first.source]?.split(/[/\\!]/).includes(folder) ?? false;
}

function crashedAmong(runs: ContainerLog[], found: JudgedFailure, cited: string[], basis: TimeBasis) {
  const { first, last, status, detector } = found;
  const { shift, year, zone } = basis;
  const isOver = (run: ContainerLog) =>
    run.exited ||
    cited.includes(run.containerId ?? 'none') ||
    runs.some((next) => (next.restarts ?? 0) > (run.restarts ?? Infinity)) ||
    runs.some((next) => next.containerId !== run.containerId && (next.end ?? 0) > (run.end ?? Infinity));
  const latest = (some: ContainerLog[]) => maxBy(some, (run) => run.end ?? run.restarts ?? 0);

  const clocksAgree = first.timed && year !== 'assumed' && zone !== 'assumed';
  const endOf = ({ end }: ContainerLog) => (clocksAgree && end !== null ? end - shift : Infinity);
  const [from, to] = [asLogged(basis, first.time), asLogged(basis, last.time)];
  const recent = runs.filter((run) => endOf(run) >= from - BEFORE_FINDING);
  const during = recent.filter((run) => endOf(run) <= to + (isOver(run) ? WHILE_STOPPING : SECOND));
  if (during.length > 0) return latest(during);
  // Container logs are often collected after the node's, and by then a fault that goes on has struck again.
  const possible = status === 'ongoing' ? recent : recent.filter((run) => endOf(run) === Infinity);
  // In a back-off, the newest run is a crashed one too.
  const waits = status === 'ongoing' && detector.id === 'crash-loop';
  return latest(possible.filter(isOver)) ?? (waits ? latest(possible) : undefined);
}

function mayRun(pod: PodSummary, container = ''): boolean {
  if (isGone(pod)) return false;
  if (pod.identity.name?.includes(container)) return true;
  return pod.details.get().containers.some(({ name }) => name === container);
}

function isGone({ removedAt, lastAddedAt }: PodSummary): boolean {
  return removedAt !== null && removedAt >= (lastAddedAt ?? 0);
}
