// The rows of the Log screen.
import { unique } from '../../common/collections.js';
import { shorten } from '../../common/plain-text.js';
import type { Finding } from '../../model/report.js';
import { stack } from '../../render/text/layout.js';
import { paint } from '../../render/text/style.js';
import { joinSome } from '../../render/view/phrases.js';
import { monthAndDay, spansDays } from '../../report/times.js';
import { fileColumn } from '../columns.js';
import { glyph } from '../lane.js';
import { briefly } from '../log/message.js';
import type { Entry } from '../log/narrowed-log.js';
import type { ShownLog } from '../log/shown-log.js';
import { PREVIEW_HEIGHT, type Row, type Scene } from '../screen.js';
import { recordScreen } from './record.js';

/** Rows are made safe together, so that a name that one of them reveals is replaced in its neighbours too. */
const ROWS_SHOWN_TOGETHER = 40;

/** `panned` is how many columns of each message are scrolled out of sight. */
export function logRows(entries: readonly Entry[], log: ShownLog, panned: number, scene: Scene): Row[] {
  const { report, style, nodeOf } = scene;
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
        const [record, severity] = [shown(), findingsCiting(entry, log, scene)[0]?.severity];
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
      open: () => recordScreen(shown(), { findings: findingsCiting(entry, log, scene).map(({ id }) => id) }),
    };
  });
}

export function findingsCiting(entry: Entry, log: ShownLog, { reportIndex }: Scene): Finding[] {
  const { source } = log.placeOf(entry[0]);
  return unique(entry.flatMap(({ line }) => reportIndex.citing(source, line)));
}
