// An incident told whole: what was expected, what happened, and the next step. Or in one line.
import { listSome } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { moment } from '../../report/times.js';
import { nextStep } from '../view/next-step.js';
import { howItWent, type IncidentView, outlineOf, whoSuffered } from '../view/incidents.js';
import { Owners } from '../view/owners.js';
import { joinSome, known } from '../view/phrases.js';
import { citeLine, placesOf } from '../view/places.js';
import { lastWordsOf, storyOf, type StoryRow, whereIn, wordsOf } from '../view/story.js';
import { type Block, factItem, paragraph, verbatim } from './blocks.js';
import { expectedOf, markNames, outcomeOf } from './headline.js';
import { oneLine } from './words.js';

const EFFECTS_TOLD = 6;
const COMMANDS_SHOWN = 4;
const LONGEST_QUOTE = 160;

export function incidentBlocks(incident: IncidentView, report: Report): Block[] {
  const { root, findings, severity, accepted } = incident;
  const outcome = outcomeOf(incident);
  const pod = placesOf(findings).names.length === 1 ? new Owners(report).podOf(outcome ?? root) : undefined;
  const rows = findings.length > 1 ? storyOf(incident, EFFECTS_TOLD) : [];
  const lines = rows.map((row) => rowLine(row, incident, report));
  const { advice, commands } = nextStep(incident, report);
  const facts = known({
    Expected: isErrorOrWarning(incident) && expectedOf(incident),
    Happened: outcome ? markNames(outcome.summary, outcome) : claimOf(incident),
    Cause: outcome && claimOf(incident),
    'Who suffered': whoSuffered(incident, report) || 'the node',
    When: howItWent(incident, report),
    'The pod, when last seen': pod?.outcome !== 'unknown' && pod?.outcome,
    'Last output': listSome(lastWordsOf(incident), 2),
    Severity: joinSome([severity, accepted && 'accepted']),
  });
  const reasoning = known({ 'Why:': root.explanation.trim(), 'Next:': advice.trim() });
  return [
    ...facts.map(factItem),
    verbatim(lines.length > 1 ? lines : []),
    ...reasoning.map(([strong, ...text]) => paragraph({ strong }, ...text)),
    verbatim(commands.slice(0, COMMANDS_SHOWN).map((command) => `$ ${command}`)),
  ];
}

export function incidentLine(incident: IncidentView, report: Report): Block {
  const { title, root, severity, accepted } = incident;
  const kind = `${accepted ? 'accepted ' : ''}${severity}, ${root.rule}`;
  return factItem([title, `${claimOf(incident)}.`, `(${outlineOf(incident, report)}; ${kind})`]);
}

function claimOf({ summary, root }: IncidentView): string {
  return markNames(oneLine(summary, 300, root.reason), root);
}

function rowLine(row: StoryRow, incident: IncidentView, report: Report): string {
  const { words, proof } = wordsOf(row, LONGEST_QUOTE);
  const time = row.time && moment(row.time, report);
  const told = joinSome([words, proof], ': ');
  return `· ${joinSome([time, whereIn(row, incident, report), told], '  ')}  [${citeLine(row, report)}]`;
}
