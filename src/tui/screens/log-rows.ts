// The rows of the Log screen.
import { shorten } from '../../common/plain-text.js';
import type { Report } from '../../model/report.js';
import { stack } from '../../render/text/layout.js';
import { paint, type Style } from '../../render/text/style.js';
import { joinSome } from '../../render/view/phrases.js';
import { monthAndDay, spansDays } from '../../report/times.js';
import { fileColumn, nodeColumn } from '../columns.js';
import { glyph } from '../lane.js';
import { briefly } from '../log/message.js';
import type { Entry, NarrowedLog } from '../log/narrowed-log.js';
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
  style: Style,
): Row[] {
  const { log } = narrowed;
  const gutter = String(entries.reduce((most, { page }) => Math.max(most, page.to), 0)).length;
  const [fileOf, nodeOf] = [fileColumn(report, style.width), nodeColumn(report, style.width)];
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
        const cells = [
          glyph(worst?.severity),
          paint(fileOf(source), opensSource ? 'current' : 'accent'),
          paint(String(record.line).padStart(gutter), 'dim'),
          paint(record.time && spansDays(report) && monthAndDay(record.time).padEnd(6), 'dim'),
          nodeOf([log.nodeOf(entry)]),
          paint(briefly(record, panned), worst?.severity),
        ];
        return joinSome(cells, ' ');
      },
      tally: last && `×${entry.repeats.length + 1}`,
      preview: () =>
        stack(
          last && paint(`${entry.repeats.length + 1} times, up to line ${last.line}`, 'dim'),
          style.wrap(shorten(shown().text, (style.width - 10) * (PREVIEW_HEIGHT - (last ? 1 : 0)))),
        ),
      open: () => recordScreen(shown(), { findings: findings.map(({ id }) => id) }),
      subject: worst && { findings },
    };
  });
}

export function keyOf({ line }: Entry): string {
  return String(line.position);
}
