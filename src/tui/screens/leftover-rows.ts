// The rows below the incidents: errors that no rule explains, and what the input cannot show.
import { formatCount, plural } from '../../common/strings.js';
import { paint } from '../../render/text/style.js';
import { acrossNodes, distinctLimits, explainLimit, programLabel } from '../../render/view/leftovers.js';
import { joinSome } from '../../render/view/phrases.js';
import { whyUnread } from '../../report/account.js';
import { period } from '../../report/times.js';
import { PREVIEW_HEIGHT, type Row, type Scene } from '../screen.js';
import { gistLines } from './finding-row.js';
import { recordScreen } from './record.js';

export function leftoverRows({ report, style, nodeOf, isLoading }: Scene): Row[] {
  const unexplained = acrossNodes(report.unexplained).map((kind): Row => {
    const { template, count, first, last, example, nodes } = kind;
    const label = programLabel(kind) + template;
    return {
      key: label,
      draw: () => joinSome([paint('  unexplained', 'dim'), nodeOf(nodes), label], ' '),
      tally: `×${formatCount(count)}`,
      preview: () => [
        paint(`${plural(count, 'error line')} that no rule explains  ${period(first, last, report)}`, 'bold'),
        ...gistLines(example, null, style, PREVIEW_HEIGHT - 1),
      ],
      open: () => recordScreen(example, {}),
    };
  });
  const note = (kind: string, text: string): Row => ({
    key: text,
    draw: () => paint(`  ${kind.padEnd(9)}${text}`, 'dim'),
    preview: () => style.wrap(text),
  });
  return [
    ...unexplained,
    ...whyUnread(report).map((text) => note('unread', text)),
    // Until all is read, what seems to be missing may yet come.
    ...(isLoading ? [] : distinctLimits(report)).map((limit) => note('limit', explainLimit(limit, 'short'))),
  ];
}
