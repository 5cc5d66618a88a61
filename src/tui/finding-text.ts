// The ways in which several screens show a finding.
import type { Finding, QuotedLine, Report } from '../model/report.js';
import { findingBody, headline, indented, linkRows } from '../render/text/finding.js';
import { pack, wrap } from '../render/text/layout.js';
import { nextStep } from '../render/view/next-step.js';
import { whenOf, whereOf } from '../render/view/finding.js';
import { shortQuote } from '../render/view/quote.js';
import { joinSome } from '../render/view/phrases.js';
import { podLabel } from '../report/names.js';
import { GLYPHS } from './lane.js';
import { fromText, type Line, linesOf, type Span } from './line.js';
import type { ReportIndex } from './report-index.js';

export function markOf(finding: Finding | undefined): Span {
  return finding ? GLYPHS[finding.severity] : [' '];
}

export function claimLine({ severity, rule, summary }: Finding): Line {
  return [[`${severity}[${rule}]`, severity], [`: ${summary}`]];
}

export function claimLines(claim: Parameters<typeof headline>[0], width: number): Line[] {
  return fromText(width, (style) => headline(claim, style));
}

export function circumstanceLines(finding: Finding, report: Report, width: number): Line[] {
  return linesOf(pack('  ', [...whereOf(finding, report), whenOf(finding, report)], width), 'faint');
}

/** Its evidence, and what to do. */
export function bodyLines(finding: Finding, reportIndex: ReportIndex, width: number): Line[] {
  const { report } = reportIndex;
  const incident = reportIndex.incidentOf(finding);
  // A symptom has advice of its own, but only while something needs fixing.
  const step =
    incident && (incident.root.id === finding.id || !incident.needsAction) && nextStep(incident, report);
  return fromText(width, (style) => [
    ...findingBody({ ...finding, ...step }, report, style),
    ...linkRows({ ...finding, references: finding.references.slice(1) }, width - 2).map(indented),
  ]);
}

/** What `/` looks in. */
export function searchText(finding: Finding): string {
  const { severity, rule, pod, node, summary, fingerprint, containerOutput } = finding;
  const facts = [severity, rule, pod && podLabel(pod), pod?.uid, node, summary, fingerprint];
  return [joinSome(facts, ' '), ...(containerOutput?.lines ?? [])].join('\n');
}

/** The gist of a line beside its number. */
export function quotedLines(record: QuotedLine, reason: string | null, width: number, rows: number): Line[] {
  const gutter = `${record.line} | `;
  const room = width - gutter.length;
  const gist = shortQuote(record.message, reason, Math.max(room - 8, 20) * Math.max(rows, 1));
  return wrap(gist, room).map((row, index) => [
    [index === 0 ? gutter : '| '.padStart(gutter.length), 'faint'],
    [row],
  ]);
}
