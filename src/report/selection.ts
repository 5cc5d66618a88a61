// From the whole report to what is shown: the part and the zone that were asked for, with stand-ins if wanted.
import type { Micros } from '../common/time.js';
import type { Report } from '../model/report.js';
import { narrow } from './narrow.js';
import { countMarks, NAME_KINDS } from './redact/marks.js';
import { resolveWindow, type WindowOptions } from './window.js';
import { inZone } from './zones.js';

export interface Choices extends WindowOptions {
  pod?: string;
  namespace?: string;
  node?: string;
  rule?: string[];
  skipRule?: string[];
  utc?: boolean;
  anonymize?: boolean;
}

/** How much of a report must be complete before the choices can be applied to it. */
export function neededBy({ pod, rule, utc, anonymize, ...rest }: Choices): 'outline' | 'pods' | 'all' {
  // The first two show every finding that is left, and the others rewrite its lines.
  if ([pod, rule, utc, anonymize].some(Boolean)) return 'all';
  const { namespace, node, since, until, around, skipRule } = rest;
  return [namespace, node, since, until, around, skipRule].every((each) => each === undefined)
    ? 'outline'
    : 'pods';
}

export type Selection = Awaited<ReturnType<typeof selectFrom>>;

/** `command` is recorded unless the report has its own. Times count back from `now`, or else from the log's end. */
export async function selectFrom(whole: Report, choices: Choices, command: string, now?: Micros) {
  const window = await resolveWindow(choices, whole.time, now);
  const { pod = null, namespace = null, node = null, rule = [], skipRule = [] } = choices;
  let narrowed = narrow(whole, { pod, namespace, node, ...window, rules: rule, skippedRules: skipRule });
  if (choices.utc && whole.time.zone !== null) narrowed = inZone(narrowed, 'UTC');
  const anonymizer =
    choices.anonymize && !whole.redaction.anonymized
      ? new (await import('./redact/anonymizer.js')).Anonymizer(whole)
      : null;
  return {
    whole,
    /** Narrowed by the filters, and still with its real names. */
    narrowed,
    /** As it was asked for, in the log's own zone. */
    window,

    /** The last step before a report and the lines that go with it are shown: stand-ins, and the account of what was replaced. */
    prepareForOutput<Line extends { text: string }>(part = narrowed, partLines: Line[] = []) {
      const real = { report: { ...part, command: whole.command ?? command }, lines: partLines };
      const { report, lines } = anonymizer?.anonymize(real.report, partLines) ?? real;
      // A saved report has its own account of the names that it no longer holds.
      const { secrets, anonymized, replaced } = report.redaction;
      const names = replaced.filter(({ kind }) => anonymized && Object.hasOwn(NAME_KINDS, kind));
      const redaction = { secrets, anonymized, replaced: [...countMarks(part, partLines), ...names] };
      return { report: { ...report, redaction }, lines };
    },
    /** For lines that are shown by themselves. */
    prepareLines: <Line>(lines: Line[]) => anonymizer?.anonymizeLines(lines) ?? lines,
  };
}
