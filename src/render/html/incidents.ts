// Each incident: the cause, who suffered, how it ended, the proof and the next step.
import { formatCount, listSome, plural } from '../../common/strings.js';
import type { Finding, Report } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { moment, period } from '../../report/times.js';
import { type Content, h, type Markup } from '../markup.js';
import { type IncidentView, nextStep, outlineOf, spanOfHarm } from '../view/incidents.js';
import { citeLine, type LinePlace, nodeShortener } from '../view/places.js';
import { lastWordsOf, storyOf, type StoryRow, whereIn, wordsOf } from '../view/story.js';
import { aside, evidenceAnchor, findingAnchor, fold, incidentAnchor, link, terms } from './parts.js';
import { adviceOf, claim } from './findings.js';
import { groupBy } from '../../common/collections.js';
import { podLabel } from '../../report/names.js';
import { shape, strip } from './chart/marks.js';
import { stretch, windowAround } from './chart/places.js';

const OPEN_AT_FIRST = 3;
/** The rest are folded, to keep the chart within reach. */
const LISTED = 8;
const EFFECTS_TOLD = 5;
const LAST_WORDS_TOLD = 2;
const LONGEST_QUOTE = 240;
const NODES_DRAWN = 12;
const HEIGHT = 14;

export function incidentList(incidents: readonly IncidentView[], report: Report): Content {
  const told = incidents.filter(isErrorOrWarning).map((incident, index) => card(incident, index, report));
  const rest = told.splice(LISTED);
  const more = rest.length > 0 && fold('alike', {}, plural(rest.length, 'more incident'), rest);
  return told.length > 0 && [told, more];
}

function card(incident: IncidentView, index: number, report: Report): Markup {
  const { root, severity, findings } = incident;
  const rows = storyOf(incident, EFFECTS_TOLD).map((row) => storyRow(row, incident, report));
  const said = listSome(lastWordsOf(incident), LAST_WORDS_TOLD);
  const fingerprint = root.fingerprint && aside(['Fingerprint ', h('code.fingerprint', root.fingerprint)]);
  return fold(
    'incident.card.panel',
    { id: incidentAnchor(incident), open: index < OPEN_AT_FIRST, 'data-severity': severity },
    [
      claim(`${formatCount(index + 1)}. ${severity} · ${root.rule}`, incident),
      aside(outlineOf(incident, report)),
    ],
    nodeLanes(incident, report),
    h('ol.steps', rows),
    h('dl', terms({ 'Last output': said && h('code', said), Next: adviceOf(nextStep(incident, report)) })),
    h('p.row', link(findingAnchor(root.id), plural(findings.length, 'finding')), fingerprint),
  );
}

function storyRow(row: StoryRow, incident: IncidentView, report: Report): Markup {
  const where = whereIn(row, incident, report);
  const { words, proof } = wordsOf(row, LONGEST_QUOTE);
  const anchor = anchorOf(row, incident);
  return h(
    'li',
    h('i', row.time && moment(row.time, report)),
    h('span', where && h('b', `${where}: `), words, proof && [': ', h('code', proof)]),
    anchor ? link(anchor, citeLine(row, report)) : citeLine(row, report),
  );
}

function anchorOf({ source, line }: StoryRow, { findings }: IncidentView): string | undefined {
  const isCited = (each: LinePlace) => each.source === source && each.line === line;
  const finding = findings.find(({ evidence }) => evidence.some(isCited));
  return finding && evidenceAnchor(finding, finding.evidence.findIndex(isCited));
}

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
