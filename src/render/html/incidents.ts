// Each incident: the cause, who suffered, how it ended, the proof and the next step.
import { formatCount, listSome, plural } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { moment } from '../../report/times.js';
import { type Content, h, type Markup } from '../markup.js';
import { type IncidentView, outlineOf } from '../view/incidents.js';
import { nextStep } from '../view/next-step.js';
import { citeLine, type LinePlace } from '../view/places.js';
import { lastWordsOf, storyOf, type StoryRow, whereIn, wordsOf } from '../view/story.js';
import { evidenceAnchor, findingAnchor, incidentAnchor } from './anchors.js';
import { nodeLanes } from './chart/node-lanes.js';
import { adviceOf, claim } from './finding.js';
import { aside, fold, link, terms } from './parts.js';

const OPEN_AT_FIRST = 3;
/** The rest are folded, to keep the chart within reach. */
const LISTED = 8;
const EFFECTS_TOLD = 5;
const LAST_WORDS_TOLD = 2;
const LONGEST_QUOTE = 240;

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
