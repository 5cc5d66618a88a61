// The same fault on many pods is shown as one. That is presentation only: a report keeps a finding per pod.
import { groupsOf } from '../../common/collections.js';
import { compareText } from '../../common/strings.js';
import { symptomsByCause } from '../../judge/incidents.js';
import type { Finding } from '../../model/report.js';

type Span = Pick<Finding, 'first' | 'last'>;

export interface FindingGroup {
  /** The best ranked of them, which speaks for the rest. */
  lead: Finding;
  members: Finding[];
  symptoms: FindingGroup[];
}

/** Takes ranked findings, and keeps their order. One whose cause is not among them stands by itself. */
export function groupFindings(findings: readonly Finding[], keyOf = likenessOf): FindingGroup[] {
  const byCause = symptomsByCause(findings);
  const group = (siblings: readonly Finding[]): FindingGroup[] =>
    groupsOf(siblings, keyOf).map((members) => ({
      lead: members[0],
      members,
      symptoms: group(members.flatMap(({ id }) => byCause.get(id) ?? [])),
    }));
  return group(byCause.get(null) ?? []);
}

/** One summary speaks for a group, so its members may differ only in counts, durations and whom they hit. */
export function likenessOf({ rule, cause, severity, status, summary, details, causedBy }: Finding): string {
  const facts = Object.entries(details)
    .filter(([name]) => name !== 'volume' && (name !== 'container' || causedBy === null))
    .sort(([a], [b]) => compareText(a, b));
  // A user's rule may put anything in its summary.
  return JSON.stringify([rule, cause, severity, status === 'ongoing', facts, rule.includes('/') && summary]);
}

/** Each group, followed by those beneath it. */
export function everyGroupIn(groups: readonly FindingGroup[]): FindingGroup[] {
  return groups.flatMap((group) => [group, ...everyGroupIn(group.symptoms)]);
}

export function spanOf(items: readonly Span[]): Span {
  const times = items
    .flatMap(({ first, last }) => [first, last])
    .filter((time) => time !== null)
    .sort(compareText);
  return { first: times[0] ?? null, last: times.at(-1) ?? null };
}
