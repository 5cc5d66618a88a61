// One finding in full: the claim, the lines that prove it, and what to do.
import { shorten } from '../../common/plain-text.js';
import type { ContainerOutput, Finding, Report } from '../../model/report.js';
import { whatCameBefore } from '../view/finding.js';
import { type Cited, linksOf } from '../view/links.js';
import { endOfPath, hasSeveralSources } from '../view/places.js';
import { shortQuote, stampOf } from '../view/quote.js';
import { fileShortener } from '../view/short-names.js';
import { clip, spaced, stack, wrap, wrapCommand } from './layout.js';
import type { Style } from './style.js';

const QUOTE_ROWS = 3;
const OUTPUT_ROWS = 5;
const PATH_ROWS = 2;
const LABEL_WIDTH = 6;
const NO_LABEL = ' '.repeat(LABEL_WIDTH);

type Claim = Pick<Finding, 'severity' | 'rule' | 'summary' | 'accepted'>;
type Advice = Pick<Finding, 'advice' | 'commands'> & { explanation?: string };
type LabelledRow = [label: string, text: string];

export function headline({ severity, rule, summary, accepted }: Claim, style: Style): string[] {
  const tag = `${accepted ? 'accepted ' : ''}${severity}[${rule}]`;
  return wrap(summary, style.width - 2, style.width - tag.length - 2).map(
    (line, row) => (row === 0 ? `${style.paint(tag, severity)}: ` : '  ') + style.paint(line, 'bold'),
  );
}

export function findingBody(finding: Finding, report: Report, style: Style): string[] {
  const notes = noteRows({ ...finding, references: finding.references.slice(0, 1) }, report, style.width - 2);
  return stack(evidenceLines(finding, report, style), spaced(notes.map(indented)));
}

/** All that is said of a finding beneath its evidence, as rows of a label and its text. */
export function noteRows(finding: Finding, report: Report, width: number): LabelledRow[] {
  return [
    ...(finding.containerOutput ? outputRows(finding.containerOutput, width) : []),
    ...labelled('note:', whatCameBefore(finding, report), width),
    ...adviceRows(finding, width),
    ...linkRows(finding, width),
  ];
}

/** Why it happens and what to do. */
export function adviceRows({ explanation = '', advice, commands }: Advice, width: number): LabelledRow[] {
  return [
    ...labelled('why:', explanation, width),
    ...labelled('next:', advice, width),
    ...commands.flatMap((command) => prompted('$', wrapCommand(command, width - LABEL_WIDTH - 2))),
  ];
}

/** What a container wrote last, under the name of its file. The end of a path names the run. */
function outputRows({ source, lines }: ContainerOutput, width: number): LabelledRow[] {
  const room = width - LABEL_WIDTH - 2;
  const path = endOfPath(source, Math.max(room, 20) * PATH_ROWS);
  return [
    ...labelled('log:', `the container's last output, in ${path}`, width),
    ...lines.flatMap((line) => prompted('>', wrap(shorten(line, Math.max(room, 20) * OUTPUT_ROWS), room))),
  ];
}

/** An address is never broken, so that a terminal can open it. */
export function linkRows(cited: Cited, width: number): LabelledRow[] {
  return linksOf(cited).flatMap(({ url, note }) => [
    ...labelled('see:', url, Infinity),
    ...labelled('', note, width),
  ]);
}

export function labelled(label: string, text: string, width: number): LabelledRow[] {
  const lines = text ? wrap(text, width - LABEL_WIDTH) : [];
  return lines.map((line, row) => [row === 0 ? label.padEnd(LABEL_WIDTH) : NO_LABEL, line]);
}

function prompted(prompt: string, lines: readonly string[]): LabelledRow[] {
  return lines.map((line, row) => [NO_LABEL, `${row === 0 ? prompt : ' '} ${line}`]);
}

export function indented([label, text]: LabelledRow): string {
  return `  ${label}${text}`;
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
