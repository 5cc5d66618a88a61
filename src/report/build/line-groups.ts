// The error lines that no finding accounts for: those known to be harmless, and the rest.
import { type Group, groupsOf, maxBy, sumOf } from '../../common/collections.js';
import { isStreamRule } from '../../detectors/detector.js';
import { HARMLESS } from '../../detectors/harmless/index.js';
import type { LineGroup, Report } from '../../model/report.js';
import type { Lines } from '../../timeline/node-timeline.js';
import type { Analysis } from './analysis.js';
import type { Context } from './context.js';

export function lineGroupsOf(analysis: Analysis, context: Context): Pick<Report, 'harmless' | 'unexplained'> {
  const { node, detectors } = analysis;
  const describe = (same: Group<Lines>): LineGroup => {
    const { first, template } = maxBy(same, (part) => -part.first.time) ?? same[0];
    const { last } = maxBy(same, (part) => part.last.time) ?? same[0];
    return {
      node: node.name,
      program: first.speaker === 'kubelet' ? 'kubelet' : context.text.quote(first.program) || null,
      template: context.text.quoteCutFrom([first.text], template),
      count: sumOf(same, ({ count }) => count),
      first: context.timeOf(first),
      last: context.timeOf(last),
      example: context.quote(first),
    };
  };
  const kindsOf = (parts: readonly Lines[]) => groupsOf(parts, ({ template }) => template);
  const ofUsers = detectors
    .filter(isStreamRule)
    .map(({ id, harmlessBecause }) => ({ name: id, reason: harmlessBecause }));
  const kinds = kindsOf(analysis.harmless);
  const harmless = [...HARMLESS, ...ofUsers].flatMap(({ name, reason }) => {
    const lines = kinds.find(([{ template }]) => template === name);
    return lines && reason ? [{ ...describe(lines), reason }] : [];
  });
  const ofNode = Array.from(node.unexplained.values(), (lines) => describe([lines]));
  const unexplained = [...kindsOf(analysis.strays).map(describe), ...ofNode];
  const byCount = (a: LineGroup, b: LineGroup) => b.count - a.count;
  return { harmless: harmless.sort(byCount), unexplained: unexplained.sort(byCount) };
}
