// Incidents finding by finding: the claim, the lines that prove it, why, and what next.

import type { Finding, Report } from '../../model/report.js';
import { type FindingGroup, groupFindings } from '../view/groups.js';
import type { IncidentView } from '../view/incidents.js';
import { nextStep } from '../view/next-step.js';
import { describePlaces } from '../view/places.js';
import { circumstances, findingBody, headline } from './finding.js';
import { spaced, stack } from './layout.js';
import type { Style } from './style.js';

const ONLY_PROOF = { explanation: '', advice: '', commands: [], references: [], precededBy: [] };

export function everyFindingLines(all: readonly IncidentView[], report: Report, style: Style): string[] {
  const rules = new Map<string | null, string>(report.findings.map(({ id, rule }) => [id, rule]));
  return all.flatMap(({ findings }) =>
    findings.flatMap((finding) => {
      const cause = rules.get(finding.causedBy);
      const body = findingBody(finding, report, style);
      return spaced(claim(finding, report, style), cause && `  caused by ${cause}, above`, '', body);
    }),
  );
}

/** Findings that say the same are shown once. Without `deep`, a symptom gets no advice, and its lines only if it harms a node or work. */
export function incidentInFull(told: IncidentView, report: Report, style: Style, deep: boolean): string[] {
  const draw = ({ lead, members, symptoms }: FindingGroup, inner: Style): string[] => {
    const isRoot = lead === told.root;
    const advice = deep ? lead : isRoot ? nextStep(told, report) : ONLY_PROOF;
    const beneath = symptoms.flatMap((symptom) => draw(symptom, inner.narrower(2)));
    return stack(
      claim(lead, report, inner),
      members.length > 1 && inner.hang('  likewise ', describePlaces(members.slice(1), 3)),
      (isRoot || deep || lead.harm !== 'part') && spaced(findingBody({ ...lead, ...advice }, report, inner)),
      beneath.length > 0 && ['', '  It led to:', beneath.map((line) => line && `  ${line}`)],
    );
  };
  return groupFindings(told.findings).flatMap((group) => spaced(draw(group, style)));
}

function claim(finding: Finding, report: Report, style: Style): string[] {
  return [...headline(finding, style), ...circumstances(finding, report, style)];
}
