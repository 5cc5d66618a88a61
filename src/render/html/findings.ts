// The findings of each incident, each cause above what it led to.
import { groupsOf } from '../../common/collections.js';
import { formatCount } from '../../common/strings.js';
import { symptomsByCause } from '../../judge/incidents.js';
import type { Finding } from '../../model/report.js';
import { isErrorOrWarning, isStillFailing } from '../../report/alarms.js';
import { type Content, h, type Markup } from '../markup.js';
import { likenessOf } from '../view/groups.js';
import type { IncidentView } from '../view/incidents.js';
import { incidentAnchor, type Page } from './anchors.js';
import { findingDetails } from './finding.js';
import { fold, link } from './parts.js';

const OPEN_AT_FIRST = 2;

export function findingList(incidents: readonly IncidentView[], page: Page): Content {
  const lists = groupsOf(incidents, ({ title }) => title).map((same, index) => {
    const anchor = isErrorOrWarning(same[0]) && incidentAnchor(same[0]);
    return h(
      ['div.group', { 'data-incident': anchor }],
      h('h3', anchor ? link(anchor, same[0].title) : 'Minor findings'),
      same.map((incident) => findingsOf(incident, page, anchor !== false && index < OPEN_AT_FIRST)),
    );
  });
  return lists.length > 0 && lists;
}

/** Alike causes share one list of symptoms in the incident's groups. Here each symptom stands under its own. */
function findingsOf({ root, findings, needsAction }: IncidentView, page: Page, isOpen: boolean): Content {
  const byCause = symptomsByCause(findings);
  const withSymptoms = (finding: Finding): Markup =>
    h(
      'div.group',
      findingDetails(finding, page, isOpen && finding === root, needsAction),
      byCause.has(finding.id) && h('div.symptoms', h('small', 'Which led to'), beneath(finding.id)),
    );
  const beneath = (cause: string | null): Content =>
    groupsOf(byCause.get(cause) ?? [], likenessOf).map(([lead, ...rest]) => {
      const summary = `${formatCount(rest.length)} more like it${isStillFailing(lead) ? ', still failing' : ''}`;
      return [withSymptoms(lead), rest.length > 0 && fold('alike', {}, summary, rest.map(withSymptoms))];
    });
  return beneath(null);
}
