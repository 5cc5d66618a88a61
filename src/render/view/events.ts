// The steps of all pods and nodes in one order.
import { formatCount } from '../../common/strings.js';
import { parseDuration } from '../../common/time.js';
import type { PodIdentity, Report, StoryStep } from '../../model/report.js';
import { nodeTitle, podLabel } from '../../report/names.js';
import { between, byTime, moment } from '../../report/times.js';
import { overlapTest, type Window } from '../../report/window.js';

export interface Happening extends StoryStep {
  node: string | null;
  /** Null for a step of the node itself. */
  pod: PodIdentity | null;
}

/**
 * The steps that begin inside a window. To count the repeats of a step that began earlier, or goes on later, give
 * a report whose stories were cut to that window: `Investigation.reportWithin`.
 */
export function eventsOf(report: Report, window: Window = report.filters): Happening[] {
  const inWindow = overlapTest(window);
  const { rules } = report.filters;
  const ofNodes = report.nodes.flatMap(({ name, timeline }) =>
    timeline.map((step) => ({ ...step, node: name, pod: null })),
  );
  const ofPods = report.pods.flatMap(({ uid, namespace, name, node, timeline }) =>
    timeline.map((step) => ({ ...step, node, pod: { uid, namespace, name } })),
  );
  const isOpen = window.since === null && window.until === null;
  const events = [...ofNodes, ...ofPods]
    .filter(({ time }) => isOpen || (time !== null && inWindow(time, time)))
    .filter(({ pod, findings }) => pod !== null || rules.length === 0 || findings.length > 0)
    .sort((a, b) => a.line - b.line);
  return byTime(events, ({ time }) => time);
}

const EVENT_TALLY = / reason="([^"]*)".* count=(\d+) over="([^"]*)"/s;

/** An Event is dated by its last repeat, so one that goes on past the window has no step inside it. */
export function describeSpanningEvents(report: Report): string[] {
  const { until } = report.filters;
  return report.findings.flatMap(({ rule, pod, node, evidence }) =>
    evidence.flatMap(({ time, message }) => {
      const [, reason, count, over = ''] = EVENT_TALLY.exec(message) ?? [];
      if (!reason || time === null || until === null) return [];
      const beyond = between(until, time);
      if (beyond <= 0 || beyond > (parseDuration(over) ?? 0)) return [];
      const who = pod ? podLabel(pod) : nodeTitle(node);
      return `${who}: Event ${reason} began before this window's end and repeats past it (×${formatCount(Number(count))}, until ${moment(time, report)}). The times between are not recorded. [${rule}]`;
    }),
  );
}

/** The pod or node of a step. The only node of a report goes unnamed. */
export function describeOwner({ pod, node }: Happening, { nodes }: Report): string {
  if (!pod) return nodes.length > 1 ? nodeTitle(node) : 'node';
  return nodes.length > 1 && node !== null ? `${podLabel(pod)} on ${node}` : podLabel(pod);
}
