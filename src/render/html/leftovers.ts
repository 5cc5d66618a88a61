// What no finding accounts for: unexplained errors, harmless lines, and what the log cannot show.
import { formatCount, listSome, plural } from '../../common/strings.js';
import type { HarmlessGroup, LineGroup, Report } from '../../model/report.js';
import { whyUnread } from '../../report/account.js';
import { type Content, h } from '../markup.js';
import { acrossNodes, distinctLimits, explainLimit, totalOf } from '../view/leftovers.js';
import { fold, quote } from './parts.js';

const OPEN_UP_TO = 8;
const NODES_NAMED = 5;

/** The harmless ones start folded. */
export function errorLines(groups: readonly (LineGroup | HarmlessGroup)[], report: Report): Content {
  const kinds = acrossNodes(groups);
  const items = kinds.map((kind) => {
    const where =
      report.nodes.length > 1 && kind.nodes.length > 0 && ` on ${listSome(kind.nodes, NODES_NAMED)}`;
    const what =
      'reason' in kind ? ` ${kind.template}. ${kind.reason}` : kind.program && ` from ${kind.program}`;
    return h('li', quote(kind.example, report, [h('b', `${formatCount(kind.count)}×`), where, what]));
  });
  const open = groups === report.unexplained && kinds.length <= OPEN_UP_TO;
  const summary = `${plural(totalOf(kinds), 'line')} of ${plural(kinds.length, 'kind')}`;
  return kinds.length > 0 && fold('panel', { open }, summary, h('ol.evidence', items));
}

export function limits(report: Report): Content {
  const texts = [...whyUnread(report), ...distinctLimits(report).map((limit) => explainLimit(limit))];
  const items = texts.map((text) => h('li', text));
  return items.length > 0 && h('ul', items);
}
