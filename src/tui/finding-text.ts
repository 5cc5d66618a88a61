// The ways in which several screens show a finding.
import type { Finding, QuotedLine, Report } from '../model/report.js';
import { findingBody, headline } from '../render/text/finding.js';
import { wrap } from '../render/text/layout.js';
import { Style } from '../render/text/style.js';
import { whenOf, whereOf } from '../render/view/finding.js';
import { nextStep } from '../render/view/next-step.js';
import { joinSome } from '../render/view/phrases.js';
import { shortQuote } from '../render/view/quote.js';
import { podLabel } from '../report/names.js';
import type { Scene } from './screen.js';

export function claimLine(finding: Finding): string {
  return headline(finding, new Style(Infinity, true)).join();
}

export function previewOf(finding: Finding, report: Report, style: Style): string[] {
  const circumstances = [...whereOf(finding, report), whenOf(finding, report)].join('  ');
  return [...headline(finding, style), ...style.hang('  ', circumstances, 'dim')];
}

/** Its evidence, and what to do. */
export function bodyLines(finding: Finding, { reportIndex, report, style }: Scene): string[] {
  const incident = reportIndex.incidentOf(finding);
  // A symptom has advice of its own, but only while something needs fixing.
  const step =
    incident && (incident.root.id === finding.id || !incident.needsAction) && nextStep(incident, report);
  return findingBody({ ...finding, ...step }, report, style, Infinity);
}

/** What `/` looks in. */
export function searchText(finding: Finding): string {
  const { severity, rule, pod, node, summary, fingerprint, containerOutput } = finding;
  const facts = [severity, rule, pod && podLabel(pod), pod?.uid, node, summary, fingerprint];
  return [joinSome(facts, ' '), ...(containerOutput?.lines ?? [])].join('\n');
}

/** The gist of a line beside its number. */
export function gistLines(record: QuotedLine, reason: string | null, style: Style, rows: number): string[] {
  const gutter = `${record.line} | `;
  const room = style.width - gutter.length;
  const gist = shortQuote(record.message, reason, Math.max(room - 8, 20) * Math.max(rows, 1));
  return style.beside(gutter, wrap(gist, room));
}
