// A finding in a list.
import type { Finding, QuotedLine } from '../../model/report.js';
import { headline } from '../../render/text/finding.js';
import { stack, wrap } from '../../render/text/layout.js';
import { paint, Style } from '../../render/text/style.js';
import { bestEvidence, whenOf, whereOf } from '../../render/view/finding.js';
import { type IncidentView, outlineOf } from '../../render/view/incidents.js';
import { joinSome } from '../../render/view/phrases.js';
import { shortQuote } from '../../render/view/quote.js';
import { podLabel } from '../../report/names.js';
import { PREVIEW_HEIGHT, type Row, type Scene } from '../screen.js';
import { findingScreen } from './finding.js';

/** Given an `incident`, its preview speaks for that. */
export function findingRow(finding: Finding, { report, style }: Scene, incident?: IncidentView): Row {
  const preview = () => {
    const where = incident
      ? [outlineOf(incident, report)]
      : [...whereOf(finding, report), whenOf(finding, report)];
    const lines = stack(
      headline({ ...finding, ...incident }, style),
      style.hang('  ', where.join('  '), 'dim'),
    );
    const said = finding.containerOutput?.lines.at(-1);
    const proof = bestEvidence(finding);
    return stack(
      lines,
      proof && gistLines(proof, finding.reason, style, PREVIEW_HEIGHT - lines.length - (said ? 1 : 0)),
      said && `${paint('last output:', 'dim')} ${said}`,
    );
  };
  return {
    key: finding.id,
    draw: () => claimLine(finding),
    text: () => searchText(finding),
    preview,
    open: () => findingScreen(finding),
    subject: { findings: [finding] },
  };
}

export function claimLine(finding: Finding): string {
  return headline(finding, new Style(Infinity, true)).join();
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
