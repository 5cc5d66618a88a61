// The rows of the Log screen.
import { shorten } from '../../common/plain-text.js';
import type { Report } from '../../model/report.js';
import { wrap } from '../../render/text/layout.js';
import { hasSeveralSources } from '../../render/view/places.js';
import { fileShortener } from '../../render/view/short-names.js';
import { monthAndDay, spansDays } from '../../report/times.js';
import { markOf } from '../finding-text.js';
import { cell, clipName, linesOf, spread } from '../line.js';
import { briefly } from '../log/message.js';
import type { Entry, NarrowedLog } from '../log/narrowed-log.js';
import { nodeColumn } from '../node-column.js';
import type { Row } from '../screen.js';
import { recordScreen } from './record.js';

export const PREVIEW_HEIGHT = 6;
/** Rows are made safe together, so that a name that one of them reveals is replaced in its neighbours too. */
const ROWS_SHOWN_TOGETHER = 40;

/** `panned` is how many columns of each message are scrolled out of sight. */
export function logRows(
  entries: readonly Entry[],
  narrowed: NarrowedLog,
  report: Report,
  panned: number,
  width: number,
): Row[] {
  const { log } = narrowed;
  const gutter = String(entries.reduce((most, { page }) => Math.max(most, page.to), 0)).length;
  const fileOf = fileShortener(report);
  const longest = report.input.sources.reduce((most, { name }) => Math.max(most, fileOf(name).length), 0);
  const room = Math.min(longest, Math.floor(width / 5));
  const labelOf = (source: string) =>
    hasSeveralSources(report) ? `${cell(clipName(fileOf(source), room), room)} ` : '';
  return entries.map((entry, index): Row => {
    const { source } = entry.page;
    const opensSource = index > 0 && entries[index - 1]?.page.source !== source;
    const first = index - (index % ROWS_SHOWN_TOGETHER);
    const shown = () => log.show(entry, entries.slice(first, first + ROWS_SHOWN_TOGETHER));
    const findings = narrowed.findingsCiting(entry);
    const [worst] = findings;
    const last = entry.repeats.at(-1);
    return {
      key: keyOf(entry),
      flagged: worst !== undefined,
      draw: () => {
        const record = shown();
        const day = record.time && spansDays(report) ? monthAndDay(record.time).padEnd(7) : '';
        return spread(
          [
            markOf(worst),
            [` ${labelOf(source)}`, opensSource ? 'current' : 'accent'],
            [`${String(record.line).padStart(gutter)} ${day}`, 'faint'],
            nodeColumn([log.nodeOf(entry)], report, width),
            [briefly(record, panned), worst?.severity],
          ],
          [[last ? ` ×${entry.repeats.length + 1}` : '', 'strong']],
          width,
        );
      },
      text: () => shown().text,
      preview: () => [
        ...linesOf(last ? [`${entry.repeats.length + 1} times, up to line ${last.line}`] : [], 'faint'),
        ...linesOf(wrap(shorten(shown().text, (width - 10) * (PREVIEW_HEIGHT - (last ? 1 : 0))), width)),
      ],
      open: () => recordScreen(shown(), { findings: findings.map(({ id }) => id) }),
      subject: worst && { findings },
    };
  });
}

export function keyOf({ line }: Entry): string {
  return String(line.position);
}
