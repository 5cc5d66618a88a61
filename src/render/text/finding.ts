// One finding in full: the claim, the lines that prove it, and what to do.
import { shorten } from '../../common/plain-text.js';
import type { ContainerOutput, Finding, Report } from '../../model/report.js';
import { whatCameBefore, whenOf, whereOf } from '../view/finding.js';
import { type Cited, linksOf } from '../view/links.js';
import { endOfPath, hasSeveralSources } from '../view/places.js';
import { shortQuote, stampOf } from '../view/quote.js';
import { fileShortener } from '../view/short-names.js';
import { beside, clip, hang, pack, spaced, stack, wrap, wrapCommand } from './layout.js';
import type { Style } from './style.js';

const QUOTE_ROWS = 3;
const OUTPUT_ROWS = 5;
const PATH_ROWS = 2;
/** As wide as a label such as `  next: `. */
const MARGIN = ' '.repeat(8);

type Claim = Pick<Finding, 'severity' | 'rule' | 'summary' | 'accepted'>;
type Advice = Pick<Finding, 'advice' | 'commands'> & { explanation?: string };

export function headline({ severity, rule, summary, accepted }: Claim, style: Style): string[] {
  const tag = `${accepted ? 'accepted ' : ''}${severity}[${rule}]`;
  return wrap(summary, style.width - 2, style.width - tag.length - 2).map(
    (line, row) => (row === 0 ? `${style.paint(tag, severity)}: ` : '  ') + style.paint(line, 'bold'),
  );
}

/** Where and when, under the headline. */
export function circumstances(finding: Finding, report: Report, { width }: Style): string[] {
  return [
    ...pack('  ', whereOf(finding, report), width),
    ...pack('  ', [whenOf(finding, report), `fingerprint ${finding.fingerprint}`], width),
  ];
}

export function findingBody(finding: Finding, report: Report, style: Style, links = 1): string[] {
  const notes = noteLines({ ...finding, references: finding.references.slice(0, links) }, report, style);
  return stack(evidenceLines(finding, report, style), spaced(notes));
}

/** All that is said of a finding beneath its evidence. */
export function noteLines(finding: Finding, report: Report, style: Style): string[] {
  return stack(
    finding.containerOutput && outputLines(finding.containerOutput, style),
    style.hang('  note: ', whatCameBefore(finding, report)),
    adviceLines(finding, style),
    linkLines(finding, style),
  );
}

/** Why it happens and what to do. */
export function adviceLines({ explanation = '', advice, commands }: Advice, style: Style): string[] {
  return stack(
    style.hang('  why:  ', explanation),
    style.hang('  next: ', advice),
    commands.map((command) => beside(`${MARGIN}$ `, wrapCommand(command, style.width - MARGIN.length - 2))),
  );
}

/** What a container wrote last, under the name of its file. The end of a path names the run. */
function outputLines({ source, lines }: ContainerOutput, style: Style): string[] {
  const room = Math.max(style.width - MARGIN.length - 2, 20);
  return stack(
    style.hang('  log:  ', `the container's last output, in ${endOfPath(source, room * PATH_ROWS)}`),
    lines.map((line) => hang(`${MARGIN}> `, shorten(line, room * OUTPUT_ROWS), style.width)),
  );
}

/** An address is never broken, so that a terminal can open it. */
export function linkLines(cited: Cited, style: Style): string[] {
  return stack(
    linksOf(cited).map(({ url, note }) => [hang('  see:  ', url, Infinity), style.hang(MARGIN, note)]),
  );
}

function evidenceLines(finding: Finding, report: Report, style: Style): string[] {
  const { evidence, reason } = finding;
  const gutter = Math.max(...evidence.map(({ line }) => String(line).length)) + 2;
  return evidence.flatMap(({ source, line, time, message, label }, index) => {
    const stamp = time === null ? '' : `${stampOf(time, finding)}  `;
    const lead = `${String(line).padStart(gutter)} | ${stamp}`;
    const margin = `${' '.repeat(gutter)} |`.padEnd(lead.length);
    const room = style.width - lead.length;
    const rows = [...quoteRows(message, reason, room), style.paint(clip(`^ ${label}`, room), 'bold')];
    const isNewFile = hasSeveralSources(report) && source !== evidence[index - 1]?.source;
    const file = isNewFile && shorten(fileShortener(report)(source), style.width - gutter - 4);
    return stack(
      file !== false && style.paint(`${' '.repeat(gutter - 1)}--> ${file}`, 'dim'),
      rows.map((row, at) => style.paint(at === 0 ? lead : margin, 'dim') + row),
    );
  });
}

/** A reason that does not fit in the usual rows gets more. */
function quoteRows(message: string, reason: string | null, room: number): string[] {
  const within = (longest: number) => wrap(shortQuote(message, reason, longest), room);
  for (let longest = room * QUOTE_ROWS; longest > room * 2; longest -= 10) {
    const rows = within(longest);
    if (rows.length <= QUOTE_ROWS) return rows;
  }
  return within(Math.max(room, 20) * 2);
}
