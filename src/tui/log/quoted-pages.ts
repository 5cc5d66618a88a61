// The lines that a report quotes, as pages of a log.
import { groupsOf } from '../../common/collections.js';
import type { QuotedLine } from '../../model/report.js';
import type { KeptLine, LogPage } from '../../report/kept-log.js';

const UNKNOWN = { host: null, node: null, speaker: 'other', pid: 0, level: '', digest: 0 } as const;

/** A page for each source. Their positions are negative, so they come before all lines that are kept. */
export function quotedPages(quotes: readonly QuotedLine[]): LogPage[] {
  return groupsOf(quotes, ({ source }) => source).map((own, index, { length }) => {
    const start = (index - length) * quotes.length;
    const lines = groupsOf(own, ({ line }) => line)
      .sort(([a], [b]) => a.line - b.line)
      .map(([quote], at): KeptLine => ({
        ...UNKNOWN,
        ...quote,
        position: start + at,
        topics: [],
        eventBody: null,
        repeats: null,
      }));
    return {
      source: own[0].source,
      start,
      count: lines.length,
      from: lines[0]?.line ?? 0,
      to: lines.at(-1)?.line ?? 0,
      latest: lines.findLast(({ time }) => time !== null)?.time ?? null,
      read: () => lines,
    };
  });
}
