// Which faults two reports share.
import { groupBy, groupsOf, unique } from '../../common/collections.js';
import { reasonTemplateOf } from '../../events/template.js';
import type { Finding, Report } from '../../model/report.js';
import { type FailOn, failsOn, isStillFailing, LEVELS } from '../alarms.js';
import { traitsOf } from '../fingerprint.js';
import { podLabel } from '../names.js';

/** These say how long a fault lasted or how sure the log is of it, and not which fault it is. */
const DEGREES = new Set(['brief', 'suspected']);

export type ComparedFault = ReturnType<typeof describe>;
type ComparedFaults = Record<'onlyInA' | 'onlyInB' | 'inBoth', ComparedFault[]>;
type Fault = ReturnType<typeof faultsOf>[number];

/** A minor finding does not make an error or a warning shared. */
export function compareFaults(a: Report, b: Report): ComparedFaults {
  const [ofA, ofB] = [faultsOf(a.findings), faultsOf(b.findings)];
  const [inA, inB] = [finderIn(ofA), finderIn(ofB)];
  const compared: ComparedFaults = { onlyInA: [], onlyInB: [], inBoth: [] };
  const told = new Set<Fault | undefined>();
  for (const fault of ofB) {
    const other = inA(fault);
    // An error or warning in A that is minor in B is listed as only in A, below.
    if (other && isMinor(fault) && !isMinor(other)) continue;
    told.add(other);
    const list = other && isMinor(other) === isMinor(fault) ? compared.inBoth : compared.onlyInB;
    list.push(describe(fault, other, fault, !other && isBlindTo(fault, a)));
  }
  for (const fault of ofA.filter((each) => !told.has(each))) {
    const other = inB(fault);
    if (other && (isMinor(fault) || !isMinor(other))) continue;
    compared.onlyInA.push(describe(fault, fault, other, !other && isBlindTo(fault, b)));
  }
  return compared;
}

/** Whether B, the `later` report, has a fault that meets `--fail-on`, and is new or worse than in A. */
export function newlyFailsOn({ onlyInB, inBoth }: ComparedFaults, later: Report, failOn: FailOn): boolean {
  const worse = inBoth.filter(failOn === 'ongoing' ? ({ a }) => !a?.stillFailing : gotWorse);
  const fresh = new Set([...onlyInB, ...worse].map(({ fingerprint }) => fingerprint));
  return later.findings.some((finding) => fresh.has(finding.fingerprint) && failsOn(finding, failOn));
}

export function gotWorse({ a, b }: ComparedFault): boolean {
  return a !== null && b !== null && LEVELS[b.severity] > LEVELS[a.severity];
}

/** Release 0.1 saved no details, so a whole summary stands in for the variant. */
export function isFromFirstRelease({ details }: Pick<Finding, 'details'>): boolean {
  return details.variant?.includes(' ') ?? false;
}

/** Worst first, and otherwise in the report's order. */
export function faultsOf(findings: readonly Finding[]) {
  const ranked = findings.toSorted((x, y) => LEVELS[y.severity] - LEVELS[x.severity]);
  const groups = groupsOf(ranked, ({ fingerprint }) => fingerprint);
  return groups.map((same) => ({ ...traitsOf(same[0]), lead: same[0], findings: same }));
}

/** The same fingerprint, or else the same fault as a log with more or less detail would show it. */
export function finderIn(faults: readonly Fault[]): (fault: Fault) => Fault | undefined {
  const keyOf = ({ lead, workload }: Fault) => JSON.stringify([lead.rule, workload]);
  const byPrint = new Map(faults.map((each) => [each.lead.fingerprint, each]));
  const related = groupBy(faults, keyOf);
  return (fault) =>
    byPrint.get(fault.lead.fingerprint) ?? related.get(keyOf(fault))?.find((other) => agree(fault, other));
}

/** A quiet kubelet gives no exit code, for one. What both sides do give must be the same. */
function agree(x: Fault, y: Fault): boolean {
  const old = [x, y].filter(({ lead }) => isFromFirstRelease(lead));
  const [only] = old.length === 1 ? old : [];
  // Many causes have been named since, so there the reason has to tell.
  const sameCause = x.lead.cause === y.lead.cause || (only?.lead.cause === null && sameReason(x, y));
  const goesByReason = x.details.has('reason') || y.details.has('reason');
  const fit = (one?: string, other?: string) => !one || !other || one === other;
  return (
    sameCause &&
    (only ? !goesByReason || sameReason(x, y) : variantOf(x) === variantOf(y)) &&
    fit(x.subject, y.subject) &&
    [...x.details].every(([key, value]) => key === 'variant' || fit(value, y.details.get(key)))
  );
}

function sameReason({ lead: x }: Fault, { lead: y }: Fault): boolean {
  return !x.reason || !y.reason || reasonTemplateOf(x.reason) === reasonTemplateOf(y.reason);
}

function variantOf({ details }: Fault): string {
  const variant = details.get('variant') ?? '';
  return DEGREES.has(variant) ? '' : variant;
}

function isMinor({ lead }: Fault): boolean {
  return lead.severity === 'info';
}

function isBlindTo({ lead }: Fault, { limits }: Report): boolean {
  return limits.some(({ blindRules }) => blindRules.includes(lead.rule));
}

/** `otherSideBlind`: the side without it logs too little to be sure to show it. */
function describe(fault: Fault, a: Fault | undefined, b: Fault | undefined, otherSideBlind: boolean) {
  const { fingerprint, rule, cause, severity, summary } = fault.lead;
  const sides = { a: a ? sightingOf(a) : null, b: b ? sightingOf(b) : null };
  return { fingerprint, rule, cause, severity, summary, workload: fault.workload, ...sides, otherSideBlind };
}

/** A fault on one side. Its worst finding speaks for it, and gives the line. */
function sightingOf({ lead: { fingerprint, severity, summary, evidence }, findings: same }: Fault) {
  return {
    fingerprint,
    severity,
    summary,
    stillFailing: same.some(isStillFailing),
    /** Only B's can be. */
    accepted: same.every(({ accepted }) => accepted),
    findings: same.length,
    pods: unique(same.flatMap(({ pod }) => (pod ? podLabel(pod) : []))),
    nodes: unique(same.flatMap(({ node }) => node ?? [])),
    source: evidence[0]?.source ?? '',
    line: evidence[0]?.line ?? 0,
  };
}
