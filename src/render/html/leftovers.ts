// What no finding accounts for: unexplained errors, harmless lines, and what the log cannot show.
import { formatCount, listSome, plural } from '../../common/strings.js';
import type { LineGroup, Report } from '../../model/report.js';
import { whyUnread } from '../../report/account.js';
import { type Content, h } from '../markup.js';
import { acrossNodes, distinctLimits, explainLimit, type Joined, totalOf } from '../view/leftovers.js';
import { fold } from './parts.js';
import { quote } from './quote.js';

const OPEN_UP_TO = 8;
const NODES_NAMED = 5;

export function unexplained(report: Report): Content {
  const kinds = acrossNodes(report.unexplained);
  return panel(kinds, report, ({ program }) => program && ` from ${program}`, kinds.length <= OPEN_UP_TO);
}

export function harmless(report: Report): Content {
  return panel(
    acrossNodes(report.harmless),
    report,
    ({ template, reason }) => ` ${template}. ${reason}`,
    false,
  );
}

function panel<Kind extends Joined<LineGroup>>(
  kinds: Kind[],
  report: Report,
  describe: (kind: Kind) => Content,
  open: boolean,
): Content {
  const items = kinds.map((kind) => {
    const where = report.nodes.length > 1 && listSome(kind.nodes, NODES_NAMED);
    const label = [h('b', `${formatCount(kind.count)}×`), where && ` on ${where}`, describe(kind)];
    return h('li', quote(kind.example, report, label));
  });
  const summary = `${plural(totalOf(kinds), 'line')} of ${plural(kinds.length, 'kind')}`;
  return kinds.length > 0 && fold('panel', { open }, summary, h('ol.evidence', items));
}

export function limits(report: Report): Content {
  const texts = [...whyUnread(report), ...distinctLimits(report).map((limit) => explainLimit(limit))];
  const items = texts.map((text) => h('li', text));
  return items.length > 0 && h('ul', items);
}
