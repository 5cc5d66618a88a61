// The rows below the incidents: errors that no rule explains, and what the input cannot show.
import { formatCount, plural } from '../../common/strings.js';
import type { Limit, LineGroup, Report } from '../../model/report.js';
import { hang, wrap } from '../../render/text/layout.js';
import {
  acrossNodes,
  describeLimit,
  distinctLimits,
  type Joined,
  programLabel,
} from '../../render/view/leftovers.js';
import { whyUnread } from '../../report/account.js';
import { period } from '../../report/times.js';
import { quotedLines } from '../finding-text.js';
import { cell, linesOf, spread } from '../line.js';
import { nodeColumn } from '../node-column.js';
import type { Row } from '../screen.js';
import { recordScreen } from './record.js';

export function leftoverRows(report: Report, width: number, previewHeight: number): Row[] {
  return [
    ...acrossNodes(report.unexplained).map((group) => unexplainedRow(group, report, width, previewHeight)),
    ...whyUnread(report).map((text) => noteRow('unread', { text, advice: null }, width)),
    ...distinctLimits(report).map((limit) =>
      noteRow('limit', { ...limit, text: describeLimit(limit, 2) }, width),
    ),
  ];
}

function unexplainedRow(
  { program, template, count, first, last, example, nodes }: Joined<LineGroup>,
  report: Report,
  width: number,
  previewHeight: number,
): Row {
  const label = programLabel({ program }) + template;
  return {
    key: label,
    draw: () =>
      spread(
        [['  unexplained ', 'faint'], nodeColumn(nodes, report, width), [label]],
        [[` ×${formatCount(count)}`, 'faint']],
        width,
      ),
    text: () => `unexplained ${label}`,
    preview: () => [
      [
        [`${plural(count, 'error line')} that no rule explains  `, 'strong'],
        [period(first, last, report), 'faint'],
      ],
      ...quotedLines(example, null, width, previewHeight - 1),
    ],
    open: () => recordScreen(example),
  };
}

function noteRow(kind: string, { text, advice }: Pick<Limit, 'text' | 'advice'>, width: number): Row {
  return {
    key: text,
    draw: () => [[`  ${cell(kind, 9)}${text}`, 'faint']],
    text: () => `${kind} ${text}`,
    preview: () => linesOf([...wrap(text, width), ...(advice ? hang('next: ', advice, width) : [])]),
  };
}
