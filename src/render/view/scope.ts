// What was read, and how it was narrowed. Each text is empty where there is nothing to say.
import { unique } from '../../common/collections.js';
import { formatCount, listSome, plural } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import { whyUnread } from '../../report/account.js';
import { describeFilters } from '../../report/describe-filters.js';
import { joinSome } from './phrases.js';

export function kubeletVersions({ nodes }: Report): string[] {
  return unique(nodes.flatMap(({ kubeletVersion }) => kubeletVersion ?? []));
}

export function describeLines({ lines, skipped }: { lines: number; skipped: number }): string {
  return plural(lines, 'line') + (skipped > 0 ? ` (${formatCount(skipped)} skipped)` : '');
}

export function describeExtent(report: Report): string {
  const { input, pods } = report;
  const versions = listSome(kubeletVersions(report), 2);
  return joinSome([
    describeLines(input),
    plural(pods.length, 'pod'),
    versions && `kubelet ${versions}`,
    input.sources.length > 1 && plural(input.sources.length, 'file'),
    whyUnread(report).length > 0 && 'some input not read',
  ]);
}

export function describeNarrowing(report: Report): string {
  const filters = describeFilters(report);
  return filters && `Showing only ${filters}`;
}

export function describeUnread(report: Report, most: number): string {
  const reasons = listSome(whyUnread(report), most);
  return reasons && `Some input was not read: ${reasons}`;
}
