// The lines that a report quotes, as a log with a page for each source.
import { groupBy } from '../../common/collections.js';
import { formatTimestamp, parseTimestamp } from '../../common/time.js';
import type { Report } from '../../model/report.js';
import { quotedLines } from '../../render/view/places.js';
import type { KeptLine, LogPage } from '../../report/raw-lines.js';
import { toMicros } from '../../report/times.js';

export function quotedPages(report: Report): LogPage[] {
  const quotes = quotedLines(report);
  const offset = parseTimestamp(report.time.start ?? '')?.offset ?? null;
  return [...groupBy(quotes, ({ source }) => source)].map(([source, own], index): LogPage => {
    const start = index * quotes.length;
    const distinct = [...new Map(own.map((quote) => [quote.line, quote])).values()].sort(
      (a, b) => a.line - b.line,
    );
    const stamps = new Map(
      distinct.flatMap((quote) => (quote.time ? [[toMicros(quote.time), quote.time]] : [])),
    );
    const lines = distinct.map((quote, at): KeptLine => ({
      position: start + at,
      line: quote.line,
      time: quote.time === null ? null : toMicros(quote.time),
      host: null,
      level: '',
      text: quote.text,
    }));
    return {
      source,
      start,
      count: lines.length,
      from: lines[0]?.line ?? 0,
      to: lines.at(-1)?.line ?? 0,
      latest: lines.findLast((line) => line.time !== null)?.time ?? null,
      read: () => lines,
      timestamp: (at) => stamps.get(at) ?? formatTimestamp(at, offset),
    };
  });
}
