// What was read, how it was narrowed, and how the report was made. Each text is empty where there is nothing to say.
import { unique } from '../../common/collections.js';
import { formatCount, listSome, plural } from '../../common/strings.js';
import type { Redaction, Report, Source } from '../../model/report.js';
import { whyUnread } from '../../report/account.js';
import { describeFilters } from '../../report/describe-filters.js';
import { type Fact, joinSome, known } from './phrases.js';

const PLURALS = new Map([
  ['URL query', 'URL queries'],
  ['address', 'addresses'],
]);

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

export function provenanceOf({ version, command, redaction }: Report): Fact[] {
  return known({
    'Made by': `klf (kubelet-forensics) ${version}`,
    Command: command && { code: command },
    Redaction: describeRedaction(redaction),
  });
}

export function inputFact({ name, sha256, ...counts }: Source): Fact {
  const checksum = sha256 ? ['and SHA-256 of the unpacked bytes', { code: sha256 }] : [];
  return [
    'Input',
    name === '-' ? 'standard input' : { code: name },
    `with ${describeLines(counts)}`,
    ...checksum,
  ];
}

/** One sentence on what was taken out, for every format that leaves the terminal. */
export function describeRedaction({ secrets, replaced }: Redaction): string {
  const list = replaced.map(({ kind, count }) => plural(count, kind, PLURALS.get(kind))).join(', ');
  if (!secrets) return `Secrets were not redacted.${list && ` Replaced: ${list}.`}`;
  // Finding none does not show that there are none.
  return `${list ? `Replaced: ${list}` : '0 secrets were removed'}. Redaction can miss a secret, so read the quoted lines before sharing them.`;
}
