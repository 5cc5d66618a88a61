// Some lines that end a failure are of no kind that a timeline knows, so a rule matches them itself.
import { countWhile } from '../common/spans.js';
import type { Micros } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import type { RulePattern } from '../model/signature.js';
import type { Signal } from '../timeline/step.js';
import type { Episode } from './episodes.js';

/** Marks a line that ends the rule's failure. Repeats are not folded, since the first after a failure is wanted. */
export const GOOD_NEWS = { role: 'good-news', episodeGap: 1 } as const satisfies RulePattern;

/** The lines by which k3s or RKE2 says that a wait is over. */
export function endOfWait(starts: readonly string[]): RulePattern {
  return { from: ['distribution'], starts, ...GOOD_NEWS };
}

export function goodNewsIn(signals: readonly Signal[]): LogEvent<'signal'>[] {
  return signals
    .flatMap(({ role, first, last }) => (role === 'good-news' ? [first, last] : []))
    .sort((a, b) => a.time - b.time);
}

/** The first such line about the same subject. */
export function goodNewsAfter({ last, subject }: Episode, news: readonly LogEvent<'signal'>[]) {
  return findFrom(
    news,
    last.time,
    ({ time, line, fact }) =>
      (time > last.time || line > last.line) && (!fact.subject || !subject || fact.subject === subject),
  );
}

/** The first that passes a test, from a time on. Takes them in time order. */
export function findFrom<Item extends { time: Micros }>(
  items: readonly Item[],
  from: Micros,
  test: (item: Item) => boolean,
): Item | undefined {
  let at = countWhile(items, ({ time }) => time < from);
  while (at < items.length && !test(items[at] as Item)) at++;
  return items[at];
}
