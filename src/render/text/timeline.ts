// The story of a pod or a node: what it is, its findings, its steps, and what to do.
import { groupBy, groupsOf, unique } from '../../common/collections.js';
import type { Finding, Report } from '../../model/report.js';
import { describeSpan } from '../../report/times.js';
import { whenOf } from '../view/finding.js';
import { likenessOf } from '../view/groups.js';
import { isPod, type Owner, Owners, ownerTitle } from '../view/owners.js';
import { describeNarrowing } from '../view/scope.js';
import { factsAbout, withNodeSteps } from '../view/steps.js';
import { adviceLines, headline } from './finding.js';
import { spaced, stack } from './layout.js';
import { runLines } from './runs.js';
import { stepTable } from './steps.js';
import type { Style } from './style.js';

const NO_STEPS = 'The log shows no step of its life here';

export function renderTimelines(chosen: readonly Owner[], report: Report, style: Style): string[] {
  const pods = chosen.filter(isPod).length;
  const owners = new Owners(report);
  const findings = chosen.flatMap((owner) => owners.findingsHitting(owner));
  return stack(
    pods > 1 && [`${pods} pods had this name. Give a UID to see only one.`, ''],
    chosen.map((owner) => story(owner, owners, style)),
    advice(findings, style),
    style.wrap(`Log: ${describeSpan(report)}`, 'dim'),
    style.wrap(describeNarrowing({ ...report, filters: { ...report.filters, pod: null } }), 'dim'),
  );
}

function story(owner: Owner, owners: Owners, style: Style): string[] {
  const { report } = owners;
  const steps = withNodeSteps(owner, report);
  const faults = groupsOf(owners.findingsHitting(owner), (each) => each.fingerprint + likenessOf(each));
  const ifEmpty = `${NO_STEPS}${isPod(owner) ? '; --raw shows the lines that name it' : ''}.`;
  return stack(
    style.wrap(ownerTitle(owner), 'bold'),
    factsAbout(owner).map((fact) => style.hang('  ', fact)),
    isPod(owner) && spaced(runLines(owner.runs, report, style)),
    spaced(faults.map((same) => [headline(same[0], style), style.hang('  ', whenOf(same[0], report, same))])),
    spaced(steps.length > 0 ? stepTable(steps, owners, style) : ifEmpty),
    '',
  );
}

/** Each piece of advice and each command once, however many findings give it. */
function advice(findings: Finding[], style: Style): string[] {
  const given = new Set<string>();
  return [...groupBy(findings, (finding) => finding.advice)].flatMap(([text, alike]) => {
    const commands = unique(alike.flatMap((finding) => finding.commands)).filter((each) => !given.has(each));
    for (const command of commands) given.add(command);
    const lines = adviceLines({ advice: text, commands }, style);
    const rules = unique(alike.map(({ rule }) => `[${rule}]`)).join(' ');
    return lines.length > 0 ? stack(style.wrap(rules, 'bold'), lines, '') : [];
  });
}
