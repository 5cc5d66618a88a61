import { distance } from 'fastest-levenshtein';
import { sortedBy, unique } from './collections.js';

const MOST_SUGGESTIONS = 3;

/** The candidates that someone who typed `wanted` may have meant, likeliest first. */
export function nearNames(wanted: string, candidates: readonly string[]): string[] {
  const tolerance = Math.max(2, Math.floor(wanted.length / 3));
  const remoteness = (name: string) =>
    name.includes(wanted)
      ? 0
      : Math.min(distance(wanted, name), distance(wanted, name.slice(0, wanted.length)) + 0.5);
  const near = unique(candidates).filter((name) => remoteness(name) <= tolerance + 0.5);
  return sortedBy(near, remoteness).slice(0, MOST_SUGGESTIONS);
}

/** The same as a question, or nothing. */
export function didYouMean(wanted: string, candidates: readonly string[]): string {
  const near = nearNames(wanted, candidates);
  return near.length > 0 ? `Did you mean ${near.join(' or ')}?` : '';
}
