// What no finding accounts for: unexplained errors, harmless lines, and what the log cannot show.
import { groupsOf, unique } from '../../common/collections.js';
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
import { listing } from './listing.js';
import type { Style } from './style.js';

const KINDS_SHOWN = 4;
const HARMLESS_SHOWN = 3;
const LIMITS_SHOWN = 6;

export function leftoverLines(report: Report, style: Style, all: boolean): string[] {
  const { unexplained, harmless, redaction, input } = report;
  const list = listing(style, all);
  const [kinds, benign] = [(all ? acrossNodes : byReason)(unexplained), acrossNodes(harmless)];
  // Each program has a say before any has two.
  const inTurn = unique([...groupsOf(kinds, ({ program }) => program).map(([first]) => first), ...kinds]);
  const harmlessTitle = plural(totalOf(benign), 'harmless error line');
  const names = benign.map(({ template, count }) => `${template} (${formatCount(count)})`);
  const files = input.sources.map(({ name }) => fileShortener(report)(name));
  return stack(
    list(`${plural(totalOf(kinds), 'error line')} that no rule explains`, inTurn, KINDS_SHOWN, (kind) => {
      const { count, example, wordings } = kind;
      const place =
        (wordings > 1 ? `${plural(wordings, 'wording')}, such as ` : '') + citeLine(example, report);
      const quote = shortQuote(example.message, null, all ? 400 : 120);
      return style.hang(countLabel(count, kinds), `${programLabel(kind)}${quote} (${place})`);
    }),
    all
      ? list(harmlessTitle, benign, Infinity, ({ count, template, reason, example }) =>
          style.hang(
            countLabel(count, benign),
            `${template}, such as ${citeLine(example, report)}. ${reason}`,
          ),
        )
      : names.length > 0 &&
          spaced(style.wrap(`${harmlessTitle}: ${listSome(names, HARMLESS_SHOWN)}. --all says why.`)),
    list('What this log cannot show', (all ? distinctLimits : mainLimits)(report), LIMITS_SHOWN, (limit) =>
      style.hang('  - ', explainLimit(limit, all ? 'full' : 'bare'), 'dim'),
    ),
    redaction.anonymized && spaced(style.wrap(describeRedaction(redaction))),
    spaced(
      files.length > 1 && style.wrap(`Read from ${listSome(files, 3)}`, 'dim'),
      style.wrap(describeUnread(report, 1), 'dim'),
    ),
  );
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

/** Which node has which caveat is detail, so the first of a kind stands for those of single nodes. */
function mainLimits(report: Report): ReturnType<typeof distinctLimits> {
  return distinctLimits(report).filter(
    ({ kind, only }, at, all) => only.length === 0 || all.findIndex((each) => each.kind === kind) === at,
  );
}

function countLabel(count: number, [commonest]: readonly LineGroup[]): string {
  return `  ${formatCount(count).padStart(formatCount(commonest?.count ?? 0).length)}× `;
}
