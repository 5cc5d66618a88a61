// `-o log`: the chosen lines, under a header that says where they are from, with a mark for each gap and loop.
import { plural } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import { writeRepeats } from '../../parsers/repeats.js';
import { describeRedaction } from '../view/provenance.js';
import type { ExcerptLine } from './choose.js';

export function renderExcerpt(report: Report, lines: readonly ExcerptLine[]): string {
  const { time, nodes, input, limits, command } = report;
  const header = [
    'klf excerpt',
    `Start: ${time.start ?? 'unknown'} (year ${time.yearFrom === 'assumed' ? 'assumed' : 'known'}, zone ${time.zone ?? 'unknown'})`,
    `End: ${time.end ?? 'unknown'}`,
    ...nodes.map(
      ({ name, kubeletVersion, runs }) =>
        `Node ${name ?? '(unnamed)'}: kubelet ${kubeletVersion ?? 'version unknown'}, at least --v=${runs.at(-1)?.verbosity ?? 0}`,
    ),
    ...input.sources.map(
      ({ name, sha256, lines: count }) =>
        `From ${name}: ${plural(count, 'line')}, SHA-256 ${sha256 ?? 'unknown'}`,
    ),
    ...limits
      .filter(({ kind }) => kind.startsWith('node-'))
      .map(({ node, text }) => `On ${node ?? ''}: ${text}`),
    `Made by: ${command ?? 'klf'}`,
    describeRedaction(report.redaction),
  ];
  const body = lines.flatMap(({ text, gap, repeats }) => [
    ...(gap > 0 ? [`-- ${plural(gap, 'entry', 'entries')} left out --`] : []),
    ...(repeats ? [writeRepeats(repeats)] : []),
    text,
  ]);
  return [...header.map((line) => `-- ${line.replace(/\s+/g, ' ')} --`), ...body]
    .map((line) => `${line}\n`)
    .join('');
}
