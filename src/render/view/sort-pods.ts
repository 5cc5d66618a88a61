import { sortedBy } from '../../common/collections.js';
import { compareText } from '../../common/strings.js';
import { formatDuration, type Micros, SECOND } from '../../common/time.js';
import type { Durations, Pod } from '../../model/report.js';
import { podLabel } from '../../report/names.js';
import { between, toMicros } from '../../report/times.js';
import { DURATIONS } from './steps.js';

export const POD_ORDERS = [...DURATIONS, 'name', 'first', 'last'] as const;
export type PodOrder = (typeof POD_ORDERS)[number];

export function isDuration(order: PodOrder): order is keyof Durations {
  return DURATIONS.some((key) => key === order);
}

/** Takes pods in the order first seen, which ties keep. Unknown values come last. */
export function sortPods(pods: readonly Pod[], order: PodOrder): Pod[] {
  if (order === 'first') return [...pods];
  if (order === 'name')
    return pods.toSorted(
      (a, b) => Number(a.name === null) - Number(b.name === null) || compareText(podLabel(a), podLabel(b)),
    );
  const keyOf = (pod: Pod): Micros => {
    if (order === 'last') return pod.lastSeen === null ? -1 : toMicros(pod.lastSeen);
    const seconds = pod.durations[order];
    return seconds === null ? (unfinishedFor(pod, order) ?? -1) : seconds * SECOND;
  };
  return sortedBy(pods, (pod) => -keyOf(pod));
}

/** `1m4s`; `>4m10s` for one that was still under way; `-` where the log does not show it. */
export function durationCell(pod: Pod, key: keyof Durations): string {
  const seconds = pod.durations[key];
  if (seconds !== null) return formatDuration(seconds * SECOND);
  const soFar = unfinishedFor(pod, key);
  return soFar === null ? '-' : `>${formatDuration(soFar)}`;
}

/** How long a start-up or a termination that was still under way had taken when the log ended. */
function unfinishedFor({ durations, phases, outcome }: Pod, key: keyof Durations): Micros | null {
  const last = phases.findLast(({ name }) => name !== 'pulling');
  const underWay =
    key === 'startup'
      ? last?.name === 'pending' && outcome === 'failing'
      : key === 'termination' && last?.name === 'terminating' && outcome === 'terminating';
  return last && underWay && durations[key] === null ? between(last.from, last.to) : null;
}
