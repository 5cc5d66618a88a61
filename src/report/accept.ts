// Which findings are known already, and so do not fail a gate.
import { unique } from '../common/collections.js';
import { incidentsOf, symptomsByCause } from '../judge/incidents.js';
import type { Finding, Report } from '../model/report.js';
import { isStillFailing, LEVELS } from './alarms.js';
import { faultsOf, finderIn } from './compare/faults.js';

interface KnownFaults {
  /** Fingerprints, accepted however bad they get. */
  ignore?: readonly string[] | undefined;
  /** Its faults are accepted while they are no worse. */
  baseline?: Report | undefined;
}

/** Takes the whole report, so that a symptom stays accepted when a filter hides its cause. */
export function accept(report: Report, { ignore = [], baseline }: KnownFaults): Report {
  if (ignore.length === 0 && !baseline) return report;
  const symptoms = symptomsByCause(report.findings);
  const { known, worse } = compareWith(baseline?.findings ?? [], report);
  const accepted = new Set<Finding>();
  const spread = (finding: Finding, reaches: (symptom: Finding) => boolean) => {
    accepted.add(finding);
    for (const symptom of symptoms.get(finding.id) ?? [])
      if (!outlasts(symptom, finding) && reaches(symptom)) spread(symptom, reaches);
  };
  for (const finding of report.findings) {
    const family = known.get(finding.fingerprint);
    if (ignore.includes(finding.fingerprint)) spread(finding, () => true);
    // A fault that now leads to worse than it did is not the one that was accepted.
    else if (family)
      spread(finding, (symptom) => !worse.has(symptom.fingerprint) && !isWorse(symptom, family));
  }
  return {
    ...report,
    ...incidentsOf(report.findings.map((each) => ({ ...each, accepted: accepted.has(each) }))),
  };
}

/** The fingerprints that no finding has. */
export function unmatched(ignore: readonly string[], { findings }: Report): string[] {
  return unique(ignore).filter((wanted) => !findings.some(({ fingerprint }) => fingerprint === wanted));
}

/** What still fails after its cause has recovered does not only follow from it. */
function outlasts(symptom: Finding, cause: Finding): boolean {
  return cause.status === 'recovered' && isStillFailing(symptom);
}

/** Sorts the report's fingerprints that the baseline has too. A `known` one comes with all that it led to there. */
function compareWith(baseline: readonly Finding[], report: Report) {
  const [known, worse] = [new Map<string, Finding[]>(), new Set<string>()];
  const symptoms = symptomsByCause(baseline);
  const inBaseline = finderIn(faultsOf(baseline));
  const familyOf = (each: Finding): Finding[] => [each, ...(symptoms.get(each.id) ?? []).flatMap(familyOf)];
  for (const fault of faultsOf(report.findings)) {
    const before = inBaseline(fault)?.findings;
    if (!before) continue;
    if (fault.findings.some((each) => isWorse(each, before))) worse.add(fault.lead.fingerprint);
    else known.set(fault.lead.fingerprint, before.flatMap(familyOf));
  }
  return { known, worse };
}

function isWorse(finding: Finding, earlier: readonly Finding[]): boolean {
  return (
    earlier.every(({ severity }) => LEVELS[severity] < LEVELS[finding.severity]) ||
    (isStillFailing(finding) && !earlier.some(isStillFailing))
  );
}
