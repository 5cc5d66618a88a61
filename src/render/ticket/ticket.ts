// The sections of a ticket, in the order a triager reads them.
import type { Report } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { podLabel } from '../../report/names.js';
import { environmentOf } from '../view/environment.js';
import { incidentsIn, type IncidentView } from '../view/incidents.js';
import { inputFact, provenanceOf } from '../view/provenance.js';
import { describeNarrowing } from '../view/scope.js';
import { verdict } from '../view/verdict.js';
import {
  type Block,
  factItem,
  firstFew,
  paragraph,
  part,
  type Part,
  section,
  type Section,
} from './document.js';
import { titleOf } from './headline.js';
import { fateOf, incidentBlocks, incidentLine } from './incident.js';
import { limitsSection, unexplainedSection } from './leftovers.js';
import { proofOf } from './proof.js';
import { timelinesSection } from './timelines.js';
import { upstreamSection } from './upstream.js';

const NODES_NAMED = 10;
/** The lines of this many incidents are kept before the first one's lesser details. */
const LISTED_FIRST = 30;

/** The first incident is told whole. With `all`, so is each of the others. */
export function ticketOf(report: Report, all: boolean): Section[] {
  const incidents = incidentsIn(report);
  const [first, ...others] = incidents;
  const told = all ? incidents : incidents.slice(0, 1);
  const rest = others.map((incident, index) => listed(incident, index, report));
  const title = paragraph({ strong: 'Suggested title:' }, { code: titleOf(first, report) });
  return [
    { opening: [], parts: [essential('title', title)] },
    section('What happened', [essential('summary', ...summaryOf(first, report))]),
    section('Environment', [essential('environment', ...environmentOf(report, NODES_NAMED).map(factItem))]),
    section('Proof', first ? proofOf(first, report) : []),
    section('Other incidents', rest),
    ...told.slice(1).map((incident) => laterSection(incident, report)),
    timelinesSection(report, told),
    upstreamSection(told),
    unexplainedSection(report),
    limitsSection(report),
    section('About this report', [
      essential('command', ...provenanceOf(report).map(factItem)),
      ...firstFew(report.input.sources.map(inputFact), 'context', 'input checksum', factItem),
    ]),
  ];
}

function essential(noun: string, ...blocks: Block[]): Part {
  return part('essential', noun, () => blocks);
}

function summaryOf(first: IncidentView | undefined, report: Report): Block[] {
  const filters = describeNarrowing(report);
  const [chosen] = report.filters.pod !== null && report.pods.length === 1 ? report.pods : [];
  return [
    paragraph(
      verdict(report),
      filters && `${filters}.`,
      chosen && !first ? fateOf(chosen, `pod ${podLabel(chosen)}`) : '',
      report.incidents.filter(isErrorOrWarning).length > 1 ? 'The worst:' : '',
    ),
    ...(first ? incidentBlocks(first, report) : []),
  ];
}

function listed(incident: IncidentView, index: number, report: Report): Part {
  const noun = isErrorOrWarning(incident) ? 'incident' : 'minor incident';
  return part(index < LISTED_FIRST ? 'context' : 'filler', noun, () => [incidentLine(incident, report)]);
}

function laterSection(incident: IncidentView, report: Report): Section {
  const story = part('extra', 'full account', () => incidentBlocks(incident, report));
  const proof = proofOf(incident, report).map((each): Part => ({ ...each, rank: 'extra' }));
  return section(incident.title, [story, ...proof]);
}
