// What the waits that a failure's lines announce say about it.
import { type Micros, MILLISECOND, SECOND } from '../common/time.js';
import type { BackOff } from '../model/report.js';
import type { Failure } from './detector.js';
import type { Episode } from './episodes.js';

const FIRST_WAIT = 500 * MILLISECOND;
export const LONGEST_VOLUME_WAIT = 122 * SECOND;

/** Nothing unless a line announces a wait: without one, the back-off could be at any stage. */
export function backOffOf(
  { steps }: Episode,
  { shortest, longest }: Record<'shortest' | 'longest', Micros>,
): BackOff | undefined {
  const announcing = steps
    .flatMap(({ first, last }) => [first, last])
    .filter(({ fact }) => fact.duration !== null)
    .sort((a, b) => a.time - b.time);
  const [first, last] = [announcing[0]?.fact.duration, announcing.at(-1)?.fact.duration];
  if (first == null || last == null) return undefined;
  return {
    first: first / SECOND,
    last: last / SECOND,
    shortest: shortest / SECOND,
    longest: longest / SECOND,
  };
}

/** A volume's wait doubles from 500ms, so it counts failures that the log does not hold. */
export function volumeRetries(episode: Episode): Pick<Failure, 'backOff'> & { count: number } {
  const { longest: wait } = episode;
  return {
    count: Math.max(episode.count, wait > 0 ? Math.round(Math.log2(wait / FIRST_WAIT)) + 1 : 0),
    backOff: backOffOf(episode, { shortest: FIRST_WAIT, longest: LONGEST_VOLUME_WAIT }),
  };
}
