// Most of a report's cost and size is in what a first screen does not show, and a stream needs only for a moment.
import type { Finding, Node, Pod, Report } from '../../model/report.js';
import type { StoryCache } from './pods.js';

/**
 * Enough of a report to merge, rank and count. Its pods have only their node and when they were first seen, its
 * nodes no timeline, and its findings no lines, links or earlier changes. Nothing is shown before it is completed.
 */
export interface Outline {
  report: Report;
  complete: Completion;
}

export interface Completion {
  /** Without `stories`, its runs and its timeline stay empty. */
  pod: (outline: Pod, stories: StoryCache | null) => Pod;
  node: (outline: Node) => Node;
  finding: (outline: Finding) => Finding;
}

/** What stands for a list that completing fills in. It is shared, since a long log has many outlines. */
export const NOT_YET = Object.freeze([]) as never[];

export const ALREADY_COMPLETE: Completion = {
  pod: (pod) => pod,
  node: (node) => node,
  finding: (found) => found,
};

/** The same with only its findings still to be completed. */
export function withPods({ report, complete }: Outline, stories: StoryCache | null): Outline {
  const pods = report.pods.map((pod) => complete.pod(pod, stories));
  return {
    report: { ...report, nodes: report.nodes.map(complete.node), pods },
    complete: { ...ALREADY_COMPLETE, finding: complete.finding },
  };
}

export function wholeReport(outline: Outline, stories: StoryCache | null): Report {
  const { report, complete } = withPods(outline, stories);
  return { ...report, findings: report.findings.map(complete.finding) };
}

/** Only the findings of the first incidents are completed. */
export function firstScreen({ report, complete }: Outline, incidents: number): Report {
  const told = new Set(report.incidents.slice(0, incidents).flatMap(({ findings }) => findings));
  return {
    ...report,
    findings: report.findings.map((each) => (told.has(each.id) ? complete.finding(each) : each)),
  };
}

/** Each part is completed by the machine that it is of. */
export function completionOf(machines: readonly Outline[]): Completion {
  const byName = new Map(machines.map(({ report, complete }) => [report.nodes[0]?.name, complete]));
  const of = (node: string | null) => byName.get(node) ?? ALREADY_COMPLETE;
  return {
    pod: (pod, stories) => of(pod.node).pod(pod, stories),
    node: (node) => of(node.name).node(node),
    finding: (finding) => of(finding.node).finding(finding),
  };
}
