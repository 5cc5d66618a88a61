// What no finding accounts for: unexplained errors, harmless lines, and what the log cannot show.
import { groupsOf } from '../../common/collections.js';
import { shorten } from '../../common/plain-text.js';
import { formatCount, listSome, plural } from '../../common/strings.js';
import type { LineGroup, Report } from '../../model/report.js';
import {
  acrossNodes,
  byReason,
  distinctLimits,
  explainLimit,
  programLabel,
  totalOf,
} from '../view/leftovers.js';
import { citeLine } from '../view/places.js';
import { describeRedaction } from '../view/provenance.js';
import { shortQuote } from '../view/quote.js';
import { describeUnread } from '../view/scope.js';
import { fileShortener } from '../view/short-names.js';
import { spaced, stack } from './layout.js';
import type { Style } from './style.js';

const PROGRAMS_SHOWN = 4;
/** Of a program that is alone, of the loudest of several, and of each other. */
const KINDS_SHOWN = { alone: 4, loudest: 2, other: 1 };
const HARMLESS_SHOWN = 3;
const LIMITS_SHOWN = 6;

export function leftoverLines(report: Report, style: Style, all: boolean): string[] {
  const { unexplained, harmless, redaction, input } = report;
  const files = input.sources.map(({ name }) => fileShortener(report)(name));
  return [
    unexplained.length > 0 && unexplainedLines(report, style, all),
    harmless.length > 0 && harmlessLines(report, style, all),
    report.limits.length > 0 && limitLines(report, style, all),
    redaction.anonymized && style.wrap(describeRedaction(redaction)),
    [
      files.length > 1 && style.wrap(`Read from ${listSome(files, 3)}`, 'dim'),
      style.wrap(describeUnread(report, 1), 'dim'),
    ],
  ].flatMap((section) => spaced(section));
}

/** The same in a few lines, under a full screen. */
export function footnotes(report: Report, style: Style): string[] {
  const { unexplained, harmless, redaction } = report;
  const [commonest] = byReason(unexplained);
  const limits = mainLimits(report).map(({ kind, only, text }) =>
    // A count would pass for that of all nodes.
    kind === 'restarts' && only.length > 0 ? `${listSome(only, 1)}: ${text.replace(/;.*/, '.')}` : text,
  );
  const caveats = [describeUnread(report, 1), ...limits];
  const notes = stack(
    commonest &&
      `${plural(totalOf(unexplained), 'error line')} that no rule explains, such as ${formatCount(commonest.count)}× ${shortQuote(commonest.example.message, null, 70)} (${citeLine(commonest.example, report)})`,
    caveats.slice(0, 3).map((text) => shorten(text, 155)),
    redaction.anonymized && describeRedaction(redaction),
    `${harmless.length > 0 ? `${plural(totalOf(harmless), 'harmless error line')}. ` : ''}--all shows everything; --rule or --pod, one part.`,
  );
  return spaced(notes.map((note) => style.wrap(note, 'dim')));
}

/** Each of the loudest programs has a say. With `all`, every kind is listed apart. */
function unexplainedLines(report: Report, style: Style, all: boolean): string[] {
  const kinds = (all ? acrossNodes : byReason)(report.unexplained);
  const programs = groupsOf(kinds, ({ program }) => program).sort((a, b) => totalOf(b) - totalOf(a));
  const most = (at: number) => KINDS_SHOWN[programs.length === 1 ? 'alone' : at === 0 ? 'loudest' : 'other'];
  const shown = all
    ? programs.flat()
    : programs.slice(0, PROGRAMS_SHOWN).flatMap((own, at) => own.slice(0, most(at)));
  const rest = all ? [] : programs.flat().filter((kind) => !shown.includes(kind));
  const shares = groupsOf(rest, ({ program }) => program).map(
    (own) => `${own[0].program ?? 'unnamed'} (${formatCount(totalOf(own))})`,
  );
  const from = programs.length > 1 ? `, from ${listSome(shares, 6)}` : '';
  return stack(
    style.wrap(`${plural(totalOf(kinds), 'error line')} that no rule explains:`, 'bold'),
    shown.map((kind) => {
      const { count, example, wordings } = kind;
      const place =
        (wordings > 1 ? `${plural(wordings, 'wording')}, such as ` : '') + citeLine(example, report);
      const quote = shortQuote(example.message, null, all ? 400 : 120);
      return style.hang(countLabel(count, kinds), `${programLabel(kind)}${quote} (${place})`);
    }),
    rest.length > 0 &&
      style.hang('  ', `and ${plural(totalOf(rest), 'line')} of ${plural(rest.length, 'more kind')}${from}`),
  );
}

function harmlessLines(report: Report, style: Style, all: boolean): string[] {
  const kinds = acrossNodes(report.harmless);
  const title = plural(totalOf(kinds), 'harmless error line');
  const names = kinds.map(({ template, count }) => `${template} (${formatCount(count)})`);
  if (!all) return style.wrap(`${title}: ${listSome(names, HARMLESS_SHOWN)}. --all says why.`);
  return stack(
    style.wrap(`${title}:`, 'bold'),
    kinds.map(({ count, template, reason, example }) =>
      style.hang(countLabel(count, kinds), `${template}, such as ${citeLine(example, report)}. ${reason}`),
    ),
  );
}

function limitLines(report: Report, style: Style, all: boolean): string[] {
  const limits = all ? distinctLimits(report) : mainLimits(report);
  const shown = all ? limits : limits.slice(0, LIMITS_SHOWN);
  return stack(
    style.paint('What this log cannot show:', 'dim'),
    shown.map((limit) => style.hang('  - ', explainLimit(limit, all ? 'full' : 'bare'), 'dim')),
    limits.length > shown.length &&
      style.paint(`  and ${formatCount(limits.length - shown.length)} more`, 'dim'),
  );
}

/** Which node has which caveat is detail, so the first of a kind stands for those of single nodes. */
function mainLimits(report: Report): ReturnType<typeof distinctLimits> {
  return distinctLimits(report).filter(
    ({ kind, only }, at, all) => only.length === 0 || all.findIndex((each) => each.kind === kind) === at,
  );
}

function countLabel(count: number, [commonest]: readonly LineGroup[]): string {
  return `  ${formatCount(count).padStart(formatCount(commonest?.count ?? 0).length)}× `;
}
