import { linksOfFinding } from '../../judge/known-bugs.js';
import type { Completion, Outline } from './outline.js';
import manifest from '../../../package.json' with { type: 'json' };
import { type Report, SCHEMA_VERSION } from '../../model/report.js';
import { asLogged, formatOffset, lengthOf, type Micros, type TimeBasis } from '../../common/time.js';
import type { LogText } from '../log-text.js';
import { noFilters } from '../narrow.js';
import type { Analysis } from './analysis.js';
import { withContainerOutput } from './container-output.js';
import { Context } from './context.js';
import { CrashedRuns } from './crashed-runs.js';
import { describeFinding } from './findings.js';
import { limitsOf } from './limits.js';
import { lineGroupsOf } from './line-groups.js';
import { evidenceOf } from './evidence.js';
import { NodeDescriber } from './nodes.js';
import type { Span } from '../../common/spans.js';
import { earlierChangesIn } from './earlier-changes.js';

/** One machine's part, which the merge ranks. With a `window`, stories tell only what is inside it. */
export function buildOutline(analysis: Analysis, text: LogText, window?: Span): Outline {
  const { basis, node } = analysis;
  const context = new Context(basis, analysis.sources, text, window);
  const describer = new NodeDescriber(analysis, context);
  const times = [node.firstReported, node.firstSeen, node.lastSeen]
    .filter((time) => time !== null)
    .concat(edgesOfSteps(basis))
    .sort((a, b) => asLogged(basis, a) - asLogged(basis, b));
  const { lastLine } = analysis;
  const runs = new CrashedRuns(analysis);
  const changesBefore = earlierChangesIn(analysis, context);
  const judged = new Map(analysis.findings.map((found) => [found.id, found]));
  const findings = analysis.findings
    .toSorted((a, b) => a.first.time - b.first.time)
    .map((found) => withContainerOutput(describeFinding(found, context), found, runs, text));
  const pods = new Map(
    analysis.pods
      .toSorted((a, b) => (a.summary.firstSeen ?? 0) - (b.summary.firstSeen ?? 0))
      .map((pod) => [describer.outlinePod(pod), pod]),
  );
  const report: Report = {
    schemaVersion: SCHEMA_VERSION,
    version: manifest.version,
    command: null,
    input: { lines: 0, skipped: 0, sources: [], account: [], warnings: [] },
    time: {
      ...spanOf(times, context),
      lastLine: lastLine === times.at(-1) ? null : context.timestampIfAny(lastLine),
      zone: zoneName(basis),
      zoneFrom: basis.zone,
      yearFrom: basis.year,
    },
    filters: noFilters(),
    nodes: [describer.outlineNode()],
    pods: [...pods.keys()],
    incidents: [],
    findings,
    ...lineGroupsOf(analysis, context),
    limits: [...limitsOf(analysis, context)],
    redaction: { secrets: text.redacts, anonymized: false, replaced: [] },
  };
  const complete: Completion = {
    pod: (outline, stories) => {
      const pod = pods.get(outline);
      return pod ? describer.describePod(pod, context.touchesWindow(pod.summary) ? stories : null) : outline;
    },
    node: (outline) => ({ ...outline, timeline: describer.storyOfNode() }),
    finding: (outline) => {
      const found = judged.get(outline.id);
      if (!found) return outline;
      const [precededBy, evidence] = [changesBefore(found), evidenceOf(found, context)];
      return { ...outline, precededBy, ...linksOfFinding(found), evidence };
    },
  };
  return { report, complete };
}

/** The times just before and after each step, one of which may be the highest or lowest that the clock showed. */
function edgesOfSteps({ steps = [] }: TimeBasis): Micros[] {
  let added = 0;
  return steps.flatMap((step) => [step.from + added, step.to + (added += lengthOf(step))]);
}

/** Times with no zone are compared as they read, and read earlier again once the clocks have gone back. */
function spanOf(times: readonly Micros[], context: Context): Pick<Report['time'], 'start' | 'end'> {
  const [first, last] = [times[0], times.at(-1)];
  if (first === undefined || last === undefined) return { start: null, end: null };
  const [start, end] = [context.timestamp(first), context.timestamp(last)];
  if (context.basis.zone !== 'assumed') return { start, end };
  const changes = context.basis.offsets.slice(1).filter(({ from }) => from > first && from <= last);
  const readings = [
    start,
    end,
    ...changes.flatMap(({ from }) => [from - 1, from].map((time) => context.timestamp(time))),
  ].sort();
  return { start: readings[0] ?? start, end: readings.at(-1) ?? end };
}

export function zoneName({ zone, offsets }: TimeBasis): string | null {
  if (zone === 'assumed') return null;
  const names = offsets.map(({ offset }) => (offset === 0 ? 'UTC' : `UTC${formatOffset(offset)}`));
  return [...new Set(names)].join(', then ') || 'UTC';
}
