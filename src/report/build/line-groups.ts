// The error lines that no finding accounts for: those known to be harmless, and the rest.
import { isStreamRule } from '../../detectors/detector.js';
import { HARMLESS } from '../../detectors/harmless/index.js';
import type { LineGroup, Report } from '../../model/report.js';
import type { Lines, Tally } from '../../timeline/tally.js';
import type { Analysis } from './analysis.js';
import type { Context } from './context.js';

export function lineGroupsOf(analysis: Analysis, context: Context): Pick<Report, 'harmless' | 'unexplained'> {
  const { node, detectors } = analysis;
  const describe = ({ template, count, first, last }: Lines): LineGroup => ({
    node: node.name,
    program: first.speaker === 'kubelet' ? 'kubelet' : context.text.quote(first.program) || null,
    template: context.text.quoteCutFrom([first.text], template),
    count,
    first: context.timeOf(first),
    last: context.timeOf(last),
    example: context.quote(first),
  });
  const ofUsers = detectors
    .filter(isStreamRule)
    .map(({ id, harmlessBecause }) => ({ name: id, reason: harmlessBecause }));
  const byName = totalsOf(analysis.harmless);
  const harmless = [...HARMLESS, ...ofUsers].flatMap(({ name, reason }) => {
    const lines = byName.get(name);
    return lines && reason ? [{ ...describe(lines), reason }] : [];
  });
  const unexplained = [...totalsOf(analysis.strays).values(), ...node.unexplained.values()].map(describe);
  const byCount = (a: LineGroup, b: LineGroup) => b.count - a.count;
  return { harmless: harmless.sort(byCount), unexplained: unexplained.sort(byCount) };
}

function totalsOf(parts: readonly Lines[]): Tally {
  const totals: Tally = new Map();
  for (const part of parts) {
    const { template, count, first, last } = totals.get(part.template) ?? { ...part, count: 0 };
    totals.set(template, {
      template,
      count: count + part.count,
      first: first.time <= part.first.time ? first : part.first,
      last: last.time >= part.last.time ? last : part.last,
    });
  }
  return totals;
}
