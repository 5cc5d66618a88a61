// The nodes of one incident side by side, over its own stretch of time.
import { groupBy } from '../../../common/collections.js';
import { plural } from '../../../common/strings.js';
import type { Finding, Report } from '../../../model/report.js';
import { podLabel } from '../../../report/names.js';
import { moment, period } from '../../../report/times.js';
import { type Content, h } from '../../markup.js';
import { type IncidentView, spanOfHarm } from '../../view/incidents.js';
import { nodeShortener } from '../../view/short-names.js';
import { shape, strip } from './marks.js';
import { stretch, windowAround } from './places.js';

const NODES_DRAWN = 12;
const HEIGHT = 14;

export function nodeLanes({ nodes, findings, first, last }: IncidentView, report: Report): Content {
  if (nodes.length < 2 || first === null || last === null) return null;
  const window = windowAround(first, last);
  const byNode = groupBy(findings, ({ node }) => node);
  const mark = (finding: Finding) => {
    const { first: from, last: to } = spanOfHarm([finding]);
    const title = `${finding.rule}${finding.pod ? ` on ${podLabel(finding.pod)}` : ''}, ${period(from, to, report)}`;
    return from && to && shape('rect', { ...stretch(window, from, to), y: 3, height: HEIGHT - 6 }, title);
  };
  const lane = (node: string) => [
    h(['span', { title: node }], nodeShortener(report)(node)),
    strip(HEIGHT, byNode.get(node)?.map(mark)),
  ];
  const rest = nodes.length - NODES_DRAWN;
  return h(
    'small.side-by-side',
    nodes.slice(0, NODES_DRAWN).map(lane),
    h('span', rest > 0 && plural(rest, 'more node')),
    h('div.row.apart', h('span', moment(first, report)), h('span', moment(last, report))),
  );
}
