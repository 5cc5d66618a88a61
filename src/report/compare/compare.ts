// What differs between two reports. This is the shape of `klf diff -o json`, to which fields are only ever added.
import { groupsOf, sumOf } from '../../common/collections.js';
import { reasonTemplateOf } from '../../events/template.js';
import type { LineGroup, Report } from '../../model/report.js';
import { whyUnread } from '../account.js';
import { describeFilters } from '../describe-filters.js';
import { withoutNode } from '../fingerprint.js';
import { compareFaults, isFromFirstRelease } from './faults.js';
import { differences, lastingFlags, versionsOf } from './settings.js';
import { compareStartUps } from './start-ups.js';

export type Comparison = ReturnType<typeof compareReports>;
export type Side = Comparison['a'];
/** A kind of error line that no finding accounts for. */
export type ErrorKind = Pick<LineGroup, 'program' | 'template' | 'count' | 'example'>;

export function compareReports(a: Report, b: Report, inputs: [string, string]) {
  return {
    a: sideOf(a, inputs[0]),
    b: sideOf(b, inputs[1]),
    ...compareFaults(a, b),
    errorKinds: { onlyInA: kindsOnlyIn(a, b), onlyInB: kindsOnlyIn(b, a) },
    versions: differences(a.nodes, b.nodes, versionsOf),
    flags: differences(a.nodes, b.nodes, lastingFlags),
    startUps: compareStartUps(a, b),
    limits: [...limitsOf(a, 'A'), ...limitsOf(b, 'B')],
  };
}

function sideOf({ nodes, pods, time: { start, end } }: Report, input: string) {
  return { input, nodes: nodes.flatMap(({ name }) => name ?? []), pods: pods.length, start, end };
}

/** By template alone, since release 0.1 did not save the program. */
function kindsOnlyIn(report: Report, other: Report): ErrorKind[] {
  // A saved template may still have the ids that stood between nested quotes.
  const keyOf = ({ template, node }: LineGroup) => reasonTemplateOf(withoutNode(template, node));
  const known = new Set(other.unexplained.map(keyOf));
  return groupsOf(report.unexplained, keyOf)
    .filter(([first]) => !known.has(keyOf(first)))
    .map((same) => {
      const [{ program, template, example }] = same;
      return { program, template, count: sumOf(same, ({ count }) => count), example };
    })
    .sort((x, y) => y.count - x.count);
}

/** What could not be compared. */
function limitsOf(report: Report, side: 'A' | 'B') {
  const { nodes, findings, redaction } = report;
  const withoutFlags = nodes.filter(({ flags }) => flags.length === 0).length;
  const share = withoutFlags < nodes.length ? ` for ${withoutFlags} of its ${nodes.length} nodes` : '';
  const filters = describeFilters(report);
  const texts = {
    'no-kubelet-lines': nodes.every(({ runs }) => runs.length === 0) && 'has no line from a kubelet.',
    unread: whyUnread(report).length > 0 && 'was not read whole.',
    narrowed: filters !== '' && `holds only ${filters}.`,
    'no-version':
      nodes.every(({ kubeletVersion }) => !kubeletVersion) && "does not show the kubelet's version.",
    'no-flags':
      (withoutFlags > 0 || nodes.length === 0) &&
      `does not show the kubelet's flags${share}. They are logged when it starts, at --v=1 or more${report.version.startsWith('0.1.') ? '; klf 0.1 did not save them' : ''}.`,
    'first-release':
      findings.some(isFromFirstRelease) &&
      'was saved by klf 0.1, which knew fewer faults. Compare with its log if you still have it.',
    anonymized:
      redaction.anonymized &&
      "was saved with --anonymize, so its pods cannot be matched with the other side's.",
  };
  return Object.entries(texts).flatMap(([kind, text]) => (text ? { side, kind, text } : []));
}
