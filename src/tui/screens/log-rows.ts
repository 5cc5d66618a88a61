// The rows of the Log screen.
import { shorten } from '../../common/plain-text.js';
import { stack } from '../../render/text/layout.js';
import { paint } from '../../render/text/style.js';
import { joinSome } from '../../render/view/phrases.js';
import { monthAndDay, spansDays } from '../../report/times.js';
import { fileColumn } from '../columns.js';
import { glyph } from '../lane.js';
import { briefly } from '../log/message.js';
import type { Entry } from '../log/narrowed-log.js';
import { PREVIEW_HEIGHT, type Row, type Scene } from '../screen.js';
import { recordScreen } from './record.js';

/** Rows are made safe together, so that a name that one of them reveals is replaced in its neighbours too. */
const ROWS_SHOWN_TOGETHER = 40;

/** `panned` is how many columns of each message are scrolled out of sight. */
export function logRows(entries: readonly Entry[], panned: number, scene: Scene): Row[] {
  const { reportIndex, report, style, nodeOf } = scene;
  const { log } = reportIndex;
  const lines = entries.map(([first]) => first);
  const gutter = String(Math.max(...lines.map(({ line }) => line))).length;
  const fileOf = fileColumn(scene);
  return entries.map((entry, index) => {
    const [line] = entry;
    const from = index - (index % ROWS_SHOWN_TOGETHER);
    const shown = () => log.show(line, lines.slice(from, from + ROWS_SHOWN_TOGETHER));
    const last = entry.length > 1 ? entry.at(-1) : undefined;
    return {
      key: String(line.position),
      draw: () => {
        const [record, severity] = [shown(), reportIndex.citing(entry)[0]?.severity];
        const cells = [
          glyph(severity),
          fileOf(record.source),
          paint(String(record.line).padStart(gutter), 'dim'),
          paint(record.time && spansDays(report) && monthAndDay(record.time).padEnd(6), 'dim'),
          nodeOf([log.nodeOf(line)]),
          paint(briefly(record, panned), severity),
        ];
        return joinSome(cells, ' ');
      },
      tally: last && `×${entry.length}`,
      preview: () =>
        stack(
          last && paint(`${entry.length} times, up to line ${last.line}`, 'dim'),
          style.wrap(shorten(shown().text, (style.width - 10) * (PREVIEW_HEIGHT - (last ? 1 : 0)))),
        ),
      open: () => recordScreen(shown(), { findings: reportIndex.citing(entry).map(({ id }) => id) }),
    };
  });
}
