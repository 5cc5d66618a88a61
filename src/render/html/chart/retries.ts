// A report keeps only a back-off's first and last attempt. Those between follow from the kubelet's schedule.
import { groupsOf, sumOf } from '../../../common/collections.js';
import { formatCount, plural } from '../../../common/strings.js';
import { formatDuration, type Micros, SECOND } from '../../../common/time.js';
import type { Finding, KubeletRun } from '../../../model/report.js';
import { toMicros } from '../../../report/times.js';
import type { Owners } from '../../view/owners.js';

interface Wait {
  from: Micros;
  to: Micros;
  /** By the schedule, without the time that the attempt took. */
  length: Micros;
}

const MOST_WAITS = 300;

/** Nothing unless the evidence announces a wait: without one, the back-off could be at any stage. */
export function inferWaits({ backOff, first, last, count }: Finding, runs: KubeletRun[] = []): Wait[] {
  if (backOff === null || first === null || last === null) return [];
  const micros = (seconds: number) => Math.round(seconds * SECOND);
  const [opening, closing] = [micros(backOff.first), micros(backOff.last)];
  const [shortest, longest] = [micros(backOff.shortest), micros(backOff.longest)];
  const [start, end] = [toMicros(first), toMicros(last)];
  const doubling = (from: Micros, to: Micros, initial: Micros): Wait[] => {
    const waits: Wait[] = [];
    let [time, wait] = [from, Math.max(initial, shortest)];
    while (time + wait <= to && waits.length < MOST_WAITS) {
      waits.push({ from: time, to: time + wait, length: wait });
      [time, wait] = [time + wait, Math.min(wait * 2, longest)];
    }
    return waits;
  };
  // A restarted kubelet forgets its back-offs.
  const restarts = runs
    .flatMap(({ from }) => (from === null ? [] : toMicros(from)))
    .filter((time) => time > start && time < end);
  const waits = [start, ...restarts]
    .flatMap((from, index) => {
      const stretch = doubling(from, restarts[index] ?? end, index === 0 ? opening : 0);
      // When the attempts resumed is not known, only when they ended.
      const isLast = index > 0 && index === restarts.length && stretch.length < MOST_WAITS;
      const delay = isLast ? end - (stretch.at(-1)?.to ?? end) : 0;
      return stretch.map((wait) => ({ ...wait, from: wait.from + delay, to: wait.to + delay }));
    })
    .slice(0, Math.max(Math.min(count - 1, MOST_WAITS), 0));
  if (restarts.length > 0 || attemptsPast(waits, count) > 0) return waits;
  // The last line announces the wait that comes after it.
  const past = waits.filter(({ length }) => closing >= longest || length < closing);
  // The attempts themselves take time, which is shared out so that the last lands on the last line.
  const extra = (end - start - sumOf(past, ({ length }) => length)) / past.length;
  return past.map(({ from, to, length }, at) => ({
    from: from + extra * at,
    to: to + extra * (at + 1),
    length,
  }));
}

/** How many attempts come after the last wait that is worked out. */
export function attemptsPast(waits: readonly Wait[], count: number): number {
  return waits.length === MOST_WAITS ? count - 1 - MOST_WAITS : 0;
}

/** `500ms, 1s, 2m2s ×40 (inferred)`. Empty where there is no back-off. */
export function describeWaits(finding: Finding, owners: Owners): string {
  const waits = inferWaits(finding, owners.nodeOf(finding)?.runs);
  if (waits.length === 0) return '';
  const lengths = groupsOf(waits, ({ length }) => length).map(
    (same) => formatDuration(same[0].length) + (same.length > 1 ? ` ×${formatCount(same.length)}` : ''),
  );
  const rest = attemptsPast(waits, finding.count);
  return `${lengths.join(', ')}${rest > 0 ? `, then ${plural(rest, 'more attempt')}` : ''} (inferred)`;
}
