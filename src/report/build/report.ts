import { isStreamRule } from '../../detectors/detector.js';
import { linksOfFinding } from '../../judge/known-bugs.js';
import { mergeReports } from '../merge.js';
import { spanOf } from '../times.js';
import type { Completion, Outline } from './outline.js';
import type { Pod, Report } from '../../model/report.js';
import { formatOffset, lengthOf, type TimeBasis } from '../../common/time.js';
import type { LogText } from '../log-text.js';
import type { Analysis } from './analysis.js';
import { Context } from './context.js';
import { crashedRunsIn } from './crashed-runs.js';
import { describeFinding } from './findings.js';
import { limitsOf } from './limits.js';
import { lineGroupsOf } from './line-groups.js';
import { evidenceOf } from './evidence.js';
import { describeNode } from './nodes.js';
import { podDescriber } from './pods.js';
import { tellStory } from './story.js';
import type { Span } from '../../common/spans.js';
import { earlierChangesIn } from './earlier-changes.js';

/** One machine's part, which the merge ranks. With a `window`, stories tell only what is inside it. */
export function buildOutline(analysis: Analysis, text: LogText, window?: Span): Outline {
  const { node } = analysis;
  const context = new Context(analysis.basis, analysis.sources, text, window);
  let describePod: ReturnType<typeof podDescriber> | undefined;
  const crashedRunOf = crashedRunsIn(analysis);
  const changesBefore = earlierChangesIn(analysis, context);
  const judged = new Map(analysis.findings.map((found) => [found.id, found]));
  const findings = analysis.findings
    .toSorted((a, b) => a.first.time - b.first.time)
    .map((found) => describeFinding(found, crashedRunOf(found), context));
  const pods = new Map(
    analysis.pods
      .toSorted((a, b) => (a.summary.firstSeen ?? 0) - (b.summary.firstSeen ?? 0))
      .map((pod) => [
        { node: node.name, firstSeen: context.timestampIfAny(pod.summary.firstSeen) } as Pod,
        pod,
      ]),
  );
  const report: Report = {
    // What a report on no machine has, and then this one's part.
    ...mergeReports([]),
    time: timeOf(analysis, context),
    nodes: [describeNode(node, context)],
    pods: [...pods.keys()],
    findings,
    ...lineGroupsOf(analysis, context),
    limits: [...limitsOf(analysis, context)],
    redaction: { secrets: text.redacts, anonymized: false, replaced: [] },
  };
  const complete: Completion = {
    pod: (outline, stories) => {
      const pod = pods.get(outline);
      describePod ??= podDescriber(analysis, context);
      return pod
        ? describePod(pod, context.isInWindow(pod.summary.firstSeen, pod.summary.lastSeen) ? stories : null)
        : outline;
    },
    node: (outline) => {
      const told = analysis.findings.filter(({ detector, pod }) => !isStreamRule(detector) || !pod);
      return { ...outline, timeline: tellStory(node, told, context) };
    },
    finding: (outline) => {
      const found = judged.get(outline.id);
      if (!found) return outline;
      const [precededBy, evidence] = [changesBefore(found), evidenceOf(found, context)];
      return { ...outline, precededBy, ...linksOfFinding(found), evidence };
    },
  };
  return { report, complete };
}

/** A clock that is set back, or that has no zone and leaves summer time, shows its extremes on either side of that. */
function timeOf({ node, basis, lastLine }: Analysis, context: Context): Report['time'] {
  const seen = [node.firstReported, node.firstSeen, node.lastSeen].filter((time) => time !== null);
  let added = 0;
  const atSteps = (basis.steps ?? []).flatMap((step) => [
    step.from + added,
    step.to + (added += lengthOf(step)),
  ]);
  const atNewOffsets = basis.offsets
    .slice(1)
    .flatMap(({ from }) => (from > Math.min(...seen) && from <= Math.max(...seen) ? [from - 1, from] : []));
  const times = [...seen, ...atSteps, ...atNewOffsets].map((time) => context.timestamp(time));
  return {
    ...spanOf(times, context.timestampIfAny(lastLine)),
    zone: zoneName(basis),
    zoneFrom: basis.zone,
    yearFrom: basis.year,
  };
}

export function zoneName({ zone, offsets }: TimeBasis): string | null {
  if (zone === 'assumed') return null;
  const names = offsets.map(({ offset }) => (offset === 0 ? 'UTC' : `UTC${formatOffset(offset)}`));
  return [...new Set(names)].join(', then ') || 'UTC';
}
