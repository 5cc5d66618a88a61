// The lines that a report quotes, as a log with a page for each source.
import { groupsOf } from '../../common/collections.js';
import type { Report } from '../../model/report.js';
import { quotedLines } from '../../render/view/places.js';
import type { KeptLine, LogPage } from '../../report/raw-lines.js';
import { toMicros } from '../../report/times.js';

export function quotedPages(report: Report): LogPage[] {
  const quotes = quotedLines(report);
  const stamps = new Map(quotes.flatMap(({ time }) => (time ? [[toMicros(time), time]] : [])));
  return groupsOf(quotes, ({ source }) => source).map((own, index) => {
    const start = index * quotes.length;
    const distinct = groupsOf(own, ({ line }) => line).sort(([a], [b]) => a.line - b.line);
    const lines = distinct.map(([{ line, time, text }], at): KeptLine => {
      return { position: start + at, line, time: time ? toMicros(time) : null, host: null, level: '', text };
    });
    return {
      source: own[0].source,
      start,
      count: lines.length,
      from: lines[0]?.line ?? 0,
      to: lines.at(-1)?.line ?? 0,
      latest: lines.findLast((line) => line.time !== null)?.time ?? null,
      read: () => lines,
      timestamp: (at) => stamps.get(at) ?? '',
    };
  });
}
