// One record of the log: its fields, and its raw text among its neighbours.
import { shorten } from '../../common/plain-text.js';
import { wrap } from '../../render/text/layout.js';
import type { LinePlace } from '../../render/view/places.js';
import { fieldLines } from '../fields.js';
import { bodyLines, claimLines } from '../finding-text.js';
import { breakAtEdge, divider, type Line, linesOf } from '../line.js';
import { briefly } from '../log/message.js';
import { NOT_KEPT } from '../log/shown-log.js';
import type { ReportIndex } from '../report-index.js';
import { proseRows, type Screen, type Subject } from '../screen.js';

const NEIGHBOURS = 3;
/** A record can take many lines, so its neighbours are looked for further away. */
const REACH = 20;
const LONGEST_RECORD = 20_000;

interface Occasion {
  /** What the line means, in words. */
  caption?: string;
  findings?: string[];
  subject?: Subject;
}

export function recordScreen(
  place: LinePlace,
  { caption, findings: ids = [], subject }: Occasion = {},
): Screen {
  return (reportIndex, width) => {
    const findings = reportIndex.findingsWith(ids);
    return {
      name: 'Line',
      title: caption ? linesOf(wrap(caption, width), 'strong') : [],
      prose: true,
      rows: proseRows([
        ...findings.flatMap((finding) => claimLines(finding, width)),
        ...recordLines(place, reportIndex, width),
        ...findings.flatMap((finding) => [
          [],
          divider(finding.rule, width),
          ...bodyLines(finding, reportIndex, width),
        ]),
      ]),
      subject: subject ?? (findings.length > 0 ? { findings } : undefined),
      cites: place,
    };
  };
}

export function recordLines(place: LinePlace, reportIndex: ReportIndex, width: number): Line[] {
  const log = reportIndex.logWith(place);
  const lines = log.around(place, REACH);
  const at = lines.findIndex(({ line }) => line === place.line);
  const record = lines[at];
  const heading = divider(
    `line ${place.line} of ${place.source === '-' ? 'standard input' : place.source}`,
    width,
  );
  const notKept = log.isKept ? [] : linesOf(wrap(NOT_KEPT, width), 'faint');
  if (!record) return [heading, ...notKept];
  const text = shorten(record.text, LONGEST_RECORD);
  const gutter = String(place.line + REACH).length + 2;
  const among = lines.slice(Math.max(at - NEIGHBOURS, 0), at + NEIGHBOURS + 1).flatMap((each): Line[] =>
    each === record
      ? breakAtEdge(text, width - gutter - 1).map((row, index) => [
          [(index === 0 ? `▸ ${each.line}` : '').padStart(gutter), 'key'],
          [` ${row}`, 'strong'],
        ])
      : [[[`${String(each.line).padStart(gutter)} ${briefly(each)}`, 'faint']]],
  );
  return [heading, ...fieldLines(text, width), [], divider('in the log', width), ...among, ...notKept];
}
