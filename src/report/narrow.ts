// Filters narrow what is shown, never what was analysed.
import { isDeepStrictEqual } from 'node:util';
import { unique } from '../common/collections.js';
import { UserError } from '../common/errors.js';
import { incidentsOf } from '../judge/incidents.js';
import type { LineGroup, Pod, Report, StoryStep } from '../model/report.js';
import { withCauses } from './alarms.js';
import { describeFilters } from './describe-filters.js';
import { findNodes, findPods } from './find.js';
import { withSoundLinks } from './links.js';
import { between, spanOf } from './times.js';
import { overlapTest } from './window.js';

type Filters = Report['filters'];

const STILL_THERE = new Set(['pending', 'running', 'failing', 'terminating']);

export function narrow(report: Report, filters: Filters): Report {
  if (isDeepStrictEqual(filters, noFilters())) return report;
  try {
    const narrowed = withSoundLinks(applyFilters(report, filters));
    return { ...narrowed, ...incidentsOf(narrowed.findings) };
  } catch (error) {
    // What is missing from a saved report may well be in its log.
    const earlier = describeFilters(report);
    if (!(error instanceof UserError) || earlier === '') throw error;
    throw new UserError(`${error.message} The report was saved with only ${earlier}.`);
  }
}

function applyFilters(report: Report, filters: Filters): Report {
  const { pod, namespace, node, rules, skippedRules } = filters;
  const inWindow = overlapTest(filters);
  const onNodes = new Set(findNodes(report.nodes, node).map(({ name }) => name));
  const ofNodes = report.pods.filter((each) => onNodes.has(each.node));
  const chosen = findPods(ofNodes, namespace, pod);
  const aboutPods = pod !== null || namespace !== null;
  const nodeNames = aboutPods ? new Set(chosen.map((each) => each.node)) : onNodes;
  const ofChosen = new Set(chosen.flatMap((each) => each.findings));

  const wanted = report.findings.filter(
    (finding) =>
      (aboutPods ? ofChosen.has(finding.id) : onNodes.has(finding.node)) &&
      inWindow(finding.first, finding.status === 'ongoing' ? null : finding.last),
  );
  // The outage behind a pod's failure stays visible.
  const ofRules =
    rules.length > 0
      ? wanted.filter(({ rule }) => rules.includes(rule))
      : withCauses(wanted, report.findings);
  const findings = ofRules.filter(({ rule }) => !skippedRules.includes(rule));
  const shown = new Set(findings.map(({ id }) => id));
  const isListed = (each: Pod) =>
    inWindow(each.firstSeen, STILL_THERE.has(each.outcome) ? null : each.lastSeen) &&
    (rules.length === 0 || each.findings.some((id) => shown.has(id)));
  const steps = (timeline: StoryStep[]) =>
    timeline.filter(({ time, until }) => inWindow(time, until ?? time));
  const lineGroups = <Group extends LineGroup>(groups: Group[]) =>
    aboutPods || rules.length > 0
      ? []
      : groups.filter((group) => nodeNames.has(group.node) && inWindow(group.first, group.last));

  // What was not read may hold any pod, so only --node can rule it out.
  const otherNodes = new Set(report.nodes.map(({ name }) => name).filter((name) => !onNodes.has(name)));
  const account = report.input.account.filter((entry) => entry.node === null || !otherNodes.has(entry.node));

  return {
    ...report,
    input: { ...report.input, account },
    filters: combine(report.filters, filters, chosen.length < report.pods.length),
    nodes: report.nodes
      .filter(({ name }) => nodeNames.has(name))
      .map((each) => ({ ...each, timeline: steps(each.timeline) })),
    pods: (pod === null ? chosen.filter(isListed) : chosen).map((each) => ({
      ...each,
      runs: each.runs.filter(({ start, end }) => inWindow(start, end)),
      timeline: steps(each.timeline),
    })),
    findings,
    harmless: lineGroups(report.harmless),
    unexplained: lineGroups(report.unexplained),
    limits: report.limits.filter((limit) => limit.node === null || nodeNames.has(limit.node)),
  };
}

/** A saved report may have been narrowed before, and what that left out stays out. */
function combine(earlier: Filters, later: Filters, fewerPods: boolean): Filters {
  const since = spanOf([earlier.since, later.since]).end;
  const until = spanOf([earlier.until, later.until]).start;
  if (since !== null && until !== null && between(since, until) < 0)
    throw new UserError('that window is not in this report.');
  const rules = later.rules.filter((rule) => earlier.rules.length === 0 || earlier.rules.includes(rule));
  if (rules.length === 0 && later.rules.length > 0)
    throw new UserError(`rule ${later.rules.join(', ')} is not in this report.`);
  return {
    ...earlier,
    pod: fewerPods ? (later.pod ?? earlier.pod) : (earlier.pod ?? later.pod),
    namespace: later.namespace ?? earlier.namespace,
    node: later.node ?? earlier.node,
    since,
    until,
    rules: rules.length > 0 ? rules : earlier.rules,
    skippedRules: unique([...earlier.skippedRules, ...later.skippedRules]),
  };
}

export function noFilters(): Filters {
  return { pod: null, namespace: null, node: null, since: null, until: null, rules: [], skippedRules: [] };
}
