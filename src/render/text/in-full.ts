// Incidents finding by finding: the claim, the lines that prove it, why, and what next.

import type { Report } from '../../model/report.js';
import { type FindingGroup, groupFindings, likenessOf } from '../view/groups.js';
import type { IncidentView } from '../view/incidents.js';
import { nextStep } from '../view/next-step.js';
import { describePlaces } from '../view/places.js';
import { circumstances, findingBody, headline } from './finding.js';
import { spaced, stack } from './layout.js';
import type { Style } from './style.js';

type Depth = 'brief' | 'deep' | 'all';

const ONLY_PROOF = { explanation: '', advice: '', commands: [], references: [], precededBy: [] };

/**
 * Findings that say the same are shown once, but for `all`. In `brief`, a symptom gets no advice, and its lines
 * only if it harms a node or work.
 */
export function incidentInFull(told: IncidentView, report: Report, style: Style, depth: Depth): string[] {
  const deep = depth !== 'brief';
  const draw = ({ lead, members, symptoms }: FindingGroup, inner: Style): string[] => {
    const isRoot = lead === told.root;
    const advice = deep ? lead : isRoot ? nextStep(told, report) : ONLY_PROOF;
    const beneath = symptoms.flatMap((symptom) => draw(symptom, inner.narrower(2)));
    return stack(
      headline(lead, inner),
      circumstances(lead, report, inner),
      members.length > 1 && inner.hang('  likewise ', describePlaces(members.slice(1), 3)),
      (isRoot || deep || lead.harm !== 'part') && spaced(findingBody({ ...lead, ...advice }, report, inner)),
      beneath.length > 0 && ['', '  It led to:', beneath.map((line) => line && `  ${line}`)],
    );
  };
  const groups = groupFindings(told.findings, depth === 'all' ? ({ id }) => id : likenessOf);
  return groups.flatMap((group) => spaced(draw(group, style)));
}
