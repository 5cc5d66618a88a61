// The findings of an incident, each with the lines that prove it.
import { unique } from '../../common/collections.js';
import { listSome, plural } from '../../common/strings.js';
import type { Finding, Report } from '../../model/report.js';
import { podLabel } from '../../report/names.js';
import { whatCameBefore, whenOf } from '../view/finding.js';
import { everyGroupIn, type FindingGroup, groupFindings } from '../view/groups.js';
import type { IncidentView } from '../view/incidents.js';
import { joinSome, known } from '../view/phrases.js';
import { citeLine, describePlaces, endOfPath, nodesOf } from '../view/places.js';
import { statedCount } from '../view/remarks.js';
import { type Block, factItem, subtitle, verbatim } from './blocks.js';
import type { Part } from './fit.js';
import { markNames, outcomeOf } from './headline.js';
import { oneLine } from './words.js';

const RULES_PROVEN = 4;
const PLACES_NAMED = 8;
const LINES_QUOTED = 10;
const LONGEST_QUOTE = 700;

/** The cause and the outcome matter most, and then one finding of each of the first few rules. */
export function proofOf(incident: IncidentView, report: Report): Part[] {
  const groups = everyGroupIn(groupFindings(incident.findings));
  const outcome = outcomeOf(incident);
  const wanted = new Set(unique(groups.map(({ lead }) => lead.rule)).slice(0, RULES_PROVEN));
  return groups.map((group, index): Part => {
    const isNew = wanted.delete(group.lead.rule);
    const leads = index === 0 || group.members.some((each) => each === outcome);
    const blocks = () => [...claimOf(group, incident, report), evidenceOf(group.lead, report)];
    const rank = leads ? 'leading' : isNew ? 'detail' : 'extra';
    return { rank, noun: 'finding', count: group.members.length, blocks };
  });
}

function claimOf({ lead, members }: FindingGroup, { findings }: IncidentView, report: Report): Block[] {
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
      `> ${oneLine(line.text, LONGEST_QUOTE, reason)}`,
    ]);
  if (evidence.length > LINES_QUOTED)
    lines.push(`# and ${plural(evidence.length - LINES_QUOTED, 'more line')}`);
  if (containerOutput) {
    lines.push(
      `# the container's last output (${endOfPath(containerOutput.source, 160)})`,
      ...containerOutput.lines.slice(0, LINES_QUOTED).map((line) => `> ${oneLine(line, LONGEST_QUOTE)}`),
    );
  }
  return verbatim(lines);
}
