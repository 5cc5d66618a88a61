// Findings into incidents, across pods and machines. It reads only plain findings, so saved reports get them too.
import { groupBy, groupsOf, unique, maxBy } from '../common/collections.js';
import { SpanIndex, chainsOf, type Span } from '../common/spans.js';
import { MINUTE, SECOND, parseTimestamp } from '../common/time.js';
import { lasting } from '../detectors/texts.js';
import { ALLOWANCES } from '../model/operations.js';
import type { Finding, Impact, Report, Incident, IncidentImpact } from '../model/report.js';
import { rankFamilies } from './rank.js';
import { worstOf } from './severity.js';

/** Failures of one fault that are this close are one incident. */
const TOGETHER = 2 * MINUTE;
/** What all nodes share. Its failure is one, in whatever words each node meets it. */
const SHARED = new Set(['apiserver-unreachable', 'datastore-failing', 'agent-disconnected']);
/** A machine's own kernel, hardware and processes fail alone, however alike. */
const OWN_HARM = new Set(['work-lost', 'at-risk']);
/** These fail in a program's own way, so two workloads that fail alike have two faults. */
const OF_THE_PROGRAM = new Set([
  'crash-loop',
  'probe-failed',
  'hook-failed',
  'oom-killed',
  'grace-period-exceeded',
]);
/** The causes that are a fault of one image, and not of its registry or the node. */
const OF_THE_IMAGE =
  /^(?:not-found|never-pull|invalid-name|short-name|platform|old-format|bad-layer|signature|)$/;
/** Details that name who suffers, and not what is at fault. */
const OF_THE_VICTIM = new Set(['container', 'volume', 'volumes']);
/** What a controller says as it dies for want of the API server. */
const LOST_THE_API =
  /leader ?election lost|failed to renew lease|:6?443\b.{0,200}(?:connection refused|i\/o timeout)/;

const SHARED_ADVICE =
  'These nodes failed together, so the fault is not on any one of them. Look at the control plane, and at the load balancer before it.';
const SHARED_COMMANDS = ["kubectl get --raw '/readyz?verbose'"];

/** Both in rank order. A finding whose cause is not among them is a root. */
export function incidentsOf(given: readonly Finding[]): Pick<Report, 'incidents' | 'findings'> {
  const findings = withCrashesLinked(given);
  const symptoms = symptomsByCause(findings);
  const familyOf = (finding: Finding): Finding[] => [
    finding,
    ...rankFamilies((symptoms.get(finding.id) ?? []).map(familyOf)).flat(),
  ];
  const groups = joinFamilies((symptoms.get(null) ?? []).map(familyOf));
  const ranked = rankFamilies(groups);
  return { incidents: ranked.map(describe), findings: ranked.flat() };
}

/** One whose cause is not among them is listed under null. */
export function symptomsByCause(findings: readonly Finding[]): Map<string | null, Finding[]> {
  const ids = new Set(findings.map(({ id }) => id));
  return groupBy(findings, ({ causedBy }) => (causedBy !== null && ids.has(causedBy) ? causedBy : null));
}

/** Only a container's own output, which no machine's log has, shows that it crashed for want of the API server. */
function withCrashesLinked(findings: readonly Finding[]): readonly Finding[] {
  const outages = findings.filter(
    ({ rule, severity }) => rule === 'apiserver-unreachable' && severity !== 'info',
  );
  if (outages.length === 0) return findings;
  const causes = new Set(findings.map(({ causedBy }) => causedBy));
  const index = new SpanIndex(outages, spanOf);
  return findings.map((finding) => {
    const { rule, causedBy, containerOutput, id, node } = finding;
    if (rule !== 'crash-loop' || causedBy !== null || causes.has(id)) return finding;
    if (!containerOutput?.lines.some((line) => LOST_THE_API.test(line))) return finding;
    const { from, to } = spanOf(finding);
    const during = index.during(Math.max(from, to - ALLOWANCES.warmUp) - TOGETHER, to);
    const outage = during.find((each) => each.node === node) ?? during[0];
    return outage ? { ...finding, causedBy: outage.id } : finding;
  });
}

/** Families are one incident where their roots are one fault, or each holds an outage of what they share. */
function joinFamilies(families: readonly Finding[][]): Finding[][] {
  const joined = new Map(families.map((family) => [family, [family]]));
  const members = families.flatMap((family) =>
    family.filter(({ rule }, at) => at === 0 || SHARED.has(rule)).map((finding) => ({ finding, family })),
  );
  for (const same of groupBy(members, ({ finding }) => faultOf(finding)).values()) {
    for (const { items } of chainsOf(same, ({ finding }) => spanOf(finding), TOGETHER)) {
      const group = unique(items.map(({ family }) => joined.get(family) ?? [])).flat();
      for (const family of group) joined.set(family, group);
    }
  }
  // The family that explains what the others only suffer has the root.
  const explains = ([root, ...effects]: Finding[]) =>
    Number(
      root !== undefined &&
        root.severity !== 'info' &&
        !SHARED.has(root.rule) &&
        effects.some(({ rule }) => SHARED.has(rule)),
    );
  return unique(joined.values()).map((group) =>
    rankFamilies(group)
      .sort((a, b) => explains(b) - explains(a))
      .flat(),
  );
}

function faultOf({ rule, cause, details, subject, pod, node, impact, fingerprint, reason }: Finding): string {
  if (SHARED.has(rule)) return rule;
  if (!pod) {
    const failsAlone = OWN_HARM.has(impact?.kind ?? '') && rule !== 'csi-driver-missing';
    return JSON.stringify([rule, cause, subject, details, failsAlone && node]);
  }
  if (OF_THE_PROGRAM.has(rule) || rule.includes('/')) return fingerprint;
  const things = Object.entries(details)
    .filter(([name]) => !OF_THE_VICTIM.has(name))
    .map(([name, value]) =>
      name === 'image' && !OF_THE_IMAGE.test(cause ?? '') ? value.replace(/\/.*/, '') : value,
    );
  // Without a cause or a reason, only the node ties two pods' failures.
  return JSON.stringify([rule, cause, things, cause === null && reason === null && node]);
}

function spanOf({ first, last, impact }: Finding): Span {
  if (first === null || last === null) return { from: -Infinity, to: Infinity };
  const utc = (time: string) => parseTimestamp(time)?.utc ?? 0;
  return { from: utc(first), to: Math.max(utc(last), utc(impact?.to ?? last)) };
}

function describe(findings: Finding[]): Incident {
  const root = findings[0] as Finding;
  const alarms = findings.filter(({ severity }) => severity !== 'info');
  const nodes = unique(findings.flatMap(({ node }) => node ?? []));
  const likeRoot = findings.filter(({ rule }) => rule === root.rule);
  const isShared = SHARED.has(root.rule) && likeRoot.some(({ node }) => node !== root.node);
  const statuses = (alarms.length > 0 ? alarms : findings).map(({ status }) => status);
  return {
    id: `i${root.id}`,
    summary: isShared ? sharedSummary(likeRoot) : root.summary,
    severity: worstOf(...unique(findings.map(({ severity }) => severity))),
    status: statuses.includes('ongoing') ? 'ongoing' : root.status === 'recovered' ? 'recovered' : 'ended',
    accepted: alarms.length > 0 && alarms.every(({ accepted }) => accepted),
    nodes,
    findings: findings.map(({ id }) => id),
    impacts: impactsOf(findings),
    advice: isShared ? SHARED_ADVICE : root.advice,
    commands: isShared ? SHARED_COMMANDS : root.commands,
  };
}

/** What one node saw of it, such as a dead connection, is not the cause. */
function sharedSummary(outages: readonly Finding[]): string {
  const nodes = unique(outages.map(({ node }) => node)).length;
  const longest = outages.reduce((most, { impact }) => Math.max(most, impact?.seconds ?? 0), 0);
  const what =
    outages[0]?.rule === 'datastore-failing' ? 'the datastore failed on' : 'the API server did not answer';
  const goesOn = outages.some(({ status }) => status === 'ongoing');
  return `${what} ${nodes} nodes${lasting(longest * SECOND, goesOn)}`;
}

/** One for each kind of harm to each pod or node: the open one, or else the longest. */
function impactsOf(findings: readonly Finding[]): IncidentImpact[] {
  const harmed = findings.filter((each): each is Finding & { impact: Impact } => each.impact !== null);
  return groupsOf(harmed, ({ impact, node, pod }) => JSON.stringify([impact.kind, node, pod])).map((same) => {
    const { impact, node, pod } =
      maxBy(same, ({ impact }) => Number(impact.open) * 1e9 + impact.seconds) ?? same[0];
    return { ...impact, node, pod };
  });
}
