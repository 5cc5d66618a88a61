// What a command has to show: the part of the report that its options select.
import { UserError } from '../common/errors.js';
import { shellQuote } from '../common/strings.js';
import { MILLISECOND } from '../common/time.js';
import type { Investigation } from '../engine/investigation.js';
import type { Report } from '../model/report.js';
import { accept, unmatched } from '../report/accept.js';
import { failsOn } from '../report/alarms.js';
import { withPods, type Completion } from '../report/build/outline.js';
import { LogText } from '../report/log-text.js';
import { neededBy, selectFrom, type Selection } from '../report/selection.js';
import { describeSpan, missesTheLog } from '../report/times.js';
import { checkDestination } from './destination.js';
import { applyGate } from './gate.js';
import type { Format, Options } from './options.js';
import { tell } from './terminal.js';

const WITHOUT_TIMELINES: Format[] = ['text', 'junit', 'log'];

export interface Result {
  options: Options;
  selection: Selection;
  investigation: Investigation;
  /** Set where the report is an outline, which `present` completes as far as its format needs. */
  complete?: Completion | undefined;
}

/** The final result, with its warnings told and its exit code set. */
export async function conclude(
  investigation: Investigation,
  options: Options,
  { timelines = needsTimelines(options), isOutline = false } = {},
): Promise<Result> {
  investigation.requireContent();
  if (needsLines(options) && investigation.saved.report)
    throw new UserError('a saved report holds only the lines it cites. For raw lines, give the log itself.');
  const needed = isOutline ? neededBy(options) : 'all';
  const { report: whole, complete } = build(investigation, needed, timelines);
  // Only now is it known which files of a folder were read.
  checkDestination(options, investigation.filesRead);
  for (const warning of whole.input.warnings) tell(`warning: ${warning}`);
  const result = { options, investigation, selection: await select(whole, options), complete };
  settle(result);
  return result;
}

function build(investigation: Investigation, needed: ReturnType<typeof neededBy>, timelines: boolean) {
  if (needed === 'all') return { report: investigation.report({ timelines }), complete: undefined };
  const outline = investigation.outline();
  return needed === 'pods' ? withPods(outline, timelines ? new WeakMap() : null) : outline;
}

/** Warns of the options that were not used, and sets the exit code. */
export function settle(result: Result): void {
  for (const warning of unusedOptions(result)) tell(`warning: ${warning}`);
  applyGate(meetsFailOn(result), [result.selection.narrowed], result.options);
}

export function needsLines({ raw, format }: Options): boolean {
  return raw === true || format === 'log';
}

/** Stand-ins are numbered from the timelines too, and must be the same in every format. */
export function needsTimelines(options: Options): boolean {
  return options.anonymize === true || !WITHOUT_TIMELINES.includes(options.format);
}

export function select(whole: Report, options: Options): Promise<Selection> {
  const command = new LogText(options.redact).quote(
    ['klf', ...process.argv.slice(2)].map(shellQuote).join(' '),
  );
  // When following, `--since 10m` means ten minutes before klf was started, however long it runs.
  // A fetch counted back from then too. Without its zone, a log's times cannot be compared with that.
  const isFromNow = options.follow || (options.fromCluster && whole.time.zone !== null);
  const now = isFromNow ? Math.round(performance.timeOrigin) * MILLISECOND : undefined;
  const known = { ignore: options.ignore, baseline: options.baselineReport };
  return selectFrom(accept(whole, known), options, command, now);
}

function unusedOptions({ options, investigation, selection: { narrowed, whole } }: Result): string[] {
  const { year, tz, utc, rules = [], onNodes, ignore = [], anonymize } = options;
  const { yearFrom, zoneFrom, zone } = whole.time;
  return [
    missesTheLog(narrowed) &&
      `the window lies outside the log, which covers ${describeSpan(whole)}.${utc ? ' --utc changes only the output; a time in UTC ends in Z.' : ''}`,
    ...unmatched(ignore, whole).map(
      (fingerprint) =>
        `--ignore ${fingerprint} matches no finding's fingerprint.${anonymize ? ' Copy it from a run without --anonymize.' : ''}`,
    ),
    rules.length > 0 &&
      investigation.saved.report !== null &&
      !onNodes &&
      '--rules was not run: a saved report has only the findings of the rules that it was saved with.',
    year !== undefined && yearFrom === 'log' && '--year was not used: the log shows its own year.',
    tz !== undefined && zoneFrom === 'log' && '--tz was not used: the log shows its own zone.',
    utc === true &&
      zone === null &&
      '--utc needs the zone, which this log does not show. Times are as logged; give --tz.',
  ].filter((warning) => warning !== false);
}

export function meetsFailOn({ selection, options: { failOn } }: Result): boolean {
  return failOn !== undefined && selection.narrowed.findings.some((finding) => failsOn(finding, failOn));
}
