// The sections of a ticket, in the order a triager reads them.
import { plural } from '../../common/strings.js';
import type { LineGroup, Report } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { environmentOf } from '../view/environment.js';
import { incidentsIn, type IncidentView } from '../view/incidents.js';
import { acrossNodes, caveatsOf, programLabel } from '../view/leftovers.js';
import { citeLine } from '../view/places.js';
import { inputFact, provenanceOf } from '../view/provenance.js';
import { shortQuote } from '../view/quote.js';
import { describeNarrowing } from '../view/scope.js';
import { verdict } from '../view/verdict.js';
import { type Block, factItem, item, paragraph, title } from './blocks.js';
import type { Part, Section } from './fit.js';
import { titleOf } from './headline.js';
import { incidentBlocks, incidentLine } from './incident.js';
import { proofOf } from './proof.js';
import { timelinesSection } from './timelines.js';
import { upstreamSection } from './upstream.js';

const NODES_NAMED = 10;
const FEW = 5;
/** The lines of this many incidents are kept before the first one's lesser details. */
const LISTED_FIRST = 30;

/** The first incident is told whole. With `all`, so is each of the others. */
export function ticketOf(report: Report, all: boolean): Section[] {
  const incidents = incidentsIn(report);
  const [first, ...others] = incidents;
  const told = all ? incidents : incidents.slice(0, 1);
  const listed = others.map((incident, at): Part => ({
    rank: at < LISTED_FIRST ? 'context' : 'filler',
    noun: isErrorOrWarning(incident) ? 'incident' : 'minor incident',
    blocks: () => [incidentLine(incident, report)],
  }));
  const suggestion = paragraph({ strong: 'Suggested title:' }, { code: titleOf(first, report) });
  const kinds = firstFew(acrossNodes(report.unexplained), 'detail', 'unexplained error', (kind) =>
    errorLine(kind, report),
  );
  const checksums = firstFew(report.input.sources.map(inputFact), 'context', 'input checksum', factItem);
  return [
    [[suggestion, title('What happened')], [essential('summary', summaryOf(first, report))]],
    [[title('Environment')], [essential('environment', environmentOf(report, NODES_NAMED).map(factItem))]],
    [[title('Proof')], first ? proofOf(first, report) : []],
    [[title('Other incidents')], listed],
    ...told.slice(1).map((incident) => laterSection(incident, report)),
    timelinesSection(report, told),
    upstreamSection(told),
    [[title('Unexplained errors'), paragraph('No rule accounts for these. They may be unrelated.')], kinds],
    [[title('What this log cannot show')], firstFew(caveatsOf(report, 3), 'context', 'caveat', item)],
    [[title('About this report')], [essential('command', provenanceOf(report).map(factItem)), ...checksums]],
  ];
}

function essential(noun: string, blocks: Block[]): Part {
  return { rank: 'essential', noun, blocks: () => blocks };
}

/** A part for each of some things. The first few have the rank, and the rest need `--all`. */
function firstFew<Thing>(
  things: Thing[],
  rank: Part['rank'],
  noun: string,
  blockOf: (each: Thing) => Block,
): Part[] {
  return things.map((thing, at) => ({
    rank: at < FEW ? rank : 'extra',
    noun,
    blocks: () => [blockOf(thing)],
  }));
}

function summaryOf(first: IncidentView | undefined, report: Report): Block[] {
  const filters = describeNarrowing(report);
  const worst = report.incidents.filter(isErrorOrWarning).length > 1 ? 'The worst:' : '';
  return [
    paragraph(verdict(report), filters && `${filters}.`, worst),
    ...(first ? incidentBlocks(first, report) : []),
  ];
}

function laterSection(incident: IncidentView, report: Report): Section {
  const story = { noun: 'full account', blocks: () => incidentBlocks(incident, report) };
  return [
    [title(incident.title)],
    [story, ...proofOf(incident, report)].map((part) => ({ ...part, rank: 'extra' })),
  ];
}

function errorLine({ count, example, program }: LineGroup, report: Report): Block {
  const place = `${count > 1 ? `${plural(count, 'time')}, as` : 'Once,'} at ${citeLine(example, report)}:`;
  return item(place, programLabel({ program }), { code: shortQuote(example.message, null, 400) });
}
