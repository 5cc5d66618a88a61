// An incident told whole, with the lines that prove its findings. Or in one line.
import { listSome, plural } from '../../common/strings.js';
import type { Finding, Report } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { moment } from '../../report/times.js';
import { howItWent, type IncidentView, nextStep, outlineOf, whoSuffered } from '../view/incidents.js';
import { Owners } from '../view/owners.js';
import { joinSome, known } from '../view/phrases.js';
import { citeLine, describePlaces, endOfPath, nodesOf, placesOf } from '../view/places.js';
import { lastWordsOf, storyOf, type StoryRow, whereIn, wordsOf } from '../view/story.js';
import { type Block, factItem, paragraph, subtitle, verbatim } from './blocks.js';
import { expectedOf, markNames, outcomeOf } from './headline.js';
import { oneLine } from './words.js';
import { unique } from '../../common/collections.js';
import { podLabel } from '../../report/names.js';
import { whatCameBefore, whenOf } from '../view/finding.js';
import { everyGroupIn, type FindingGroup, groupFindings } from '../view/groups.js';
import { statedCount } from '../view/remarks.js';
import type { Part } from './fit.js';

const EFFECTS_TOLD = 6;
const COMMANDS_SHOWN = 4;
const LONGEST_QUOTE = 160;
const RULES_PROVEN = 4;
const PLACES_NAMED = 8;
const LINES_QUOTED = 10;
const LONGEST_LINE = 700;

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

/** The cause and the outcome matter most, and then one finding of each of the first few rules. */
export function proofOf(incident: IncidentView, report: Report): Part[] {
  const groups = everyGroupIn(groupFindings(incident.findings));
  const outcome = outcomeOf(incident);
  const wanted = new Set(unique(groups.map(({ lead }) => lead.rule)).slice(0, RULES_PROVEN));
  return groups.map((group, index): Part => {
    const isNew = wanted.delete(group.lead.rule);
    const leads = index === 0 || group.members.some((each) => each === outcome);
    const blocks = () => [...factsOf(group, incident, report), evidenceOf(group.lead, report)];
    const rank = leads ? 'leading' : isNew ? 'detail' : 'extra';
    return { rank, noun: 'finding', count: group.members.length, blocks };
  });
}

function factsOf({ lead, members }: FindingGroup, { findings }: IncidentView, report: Report): Block[] {
  const several = members.length > 1;
  const nodes = lead.pod && report.nodes.length > 1 ? nodesOf(members) : [];
  const where = [
    describePlaces(members, PLACES_NAMED),
    !several && lead.pod?.name && lead.pod.uid && `UID ${lead.pod.uid}`,
    nodes.length > 0 && `on ${listSome(nodes, PLACES_NAMED)}`,
  ];
  const volumes = unique(members.flatMap(({ details }) => (details.volume ? `\`${details.volume}\`` : [])));
  const facts = known({
    Rule: `${lead.rule} (${joinSome([lead.severity, lead.accepted && 'accepted'])})`,
    Where: joinSome(where),
    Volumes: volumes.length > 1 && listSome(volumes, PLACES_NAMED),
    When: whenOf(lead, report, members),
    Logged: statedCount(lead, report),
    'Caused by': findings.find(({ id }) => id === lead.causedBy)?.rule,
    Note: whatCameBefore(lead, report),
    'Shown here': several && (lead.pod ? podLabel(lead.pod) : (lead.node ?? 'the worst of them')),
    Error: lead.error && { code: oneLine(lead.error, 400, lead.reason) },
  });
  return [subtitle(markNames(oneLine(lead.summary, 300), lead)), ...facts.map(factItem)];
}

/** Whole lines, because a maintainer goes from `kubelet.go:2441` to the source. */
function evidenceOf({ evidence, reason, containerOutput }: Finding, report: Report): Block {
  const lines = evidence
    .slice(0, LINES_QUOTED)
    .flatMap((line) => [
      `# ${line.label} (${citeLine(line, report)})`,
      `> ${oneLine(line.text, LONGEST_LINE, reason)}`,
    ]);
  if (evidence.length > LINES_QUOTED)
    lines.push(`# and ${plural(evidence.length - LINES_QUOTED, 'more line')}`);
  if (containerOutput) {
    lines.push(
      `# the container's last output (${endOfPath(containerOutput.source, 160)})`,
      ...containerOutput.lines.slice(0, LINES_QUOTED).map((line) => `> ${oneLine(line, LONGEST_LINE)}`),
    );
  }
  return verbatim(lines);
}
