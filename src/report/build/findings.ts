import type { ContainerLog } from '../../model/container-log.js';
import { NOT_YET } from './outline.js';
import { reasonOf } from '../../events/reason.js';
import { reasonTemplateOf } from '../../events/template.js';
import { fillSummary, whyOf } from './summary.js';
import { shorten } from '../../common/plain-text.js';
import { MILLISECOND, type Micros } from '../../common/time.js';
import { commandsFor, withoutSince } from '../../detectors/platform-commands.js';
import { isStreamRule } from '../../detectors/detector.js';
import { fill, fillCommand, lasting, placeholdersIn, TENSES } from '../../detectors/texts.js';
import type { Finding, Harm, Impact } from '../../model/report.js';
import { fingerprintOf } from '../fingerprint.js';
import type { Context } from './context.js';
import type { JudgedFailure } from '../../judge/judged.js';
import { shared } from '../../common/remember.js';

const LONGEST_TEXT = 600;
const FETCHES_OUTPUT = /^kubectl logs |\bcrictl\b.* logs /;
const READ_THE_FILE = 'Start from its last output. The file has the rest.';

type Values = Record<string, string | undefined>;

/** Gives its outline: quoting and redacting its lines costs more than all of this. `log` is its container's own. */
export function describeFinding(
  found: JudgedFailure,
  log: ContainerLog | undefined,
  context: Context,
): Finding {
  const { detector, node, cause } = found;
  const { text } = context;
  // No rule knows how an unknown error's line is built, so what was cut from it is checked against all of it.
  const lines = detector.signatures?.some(({ isFallback }) => isFallback)
    ? found.evidence.map(({ event }) => event.text)
    : [];
  const error = text.quoteCutFrom(lines, withoutStrayQuote(found.error ?? ''));
  // From the redacted error, since a secret may be known only by what stands before it.
  const reason = reasonOf(error);
  const subject = text.quote(found.subject ?? '');
  const own = Object.assign(text.quoteParts(found.values ?? {}, found.error ?? '', error), {
    subject,
    reason,
    ...(lines.length > 0 && { what: text.quoteCutFrom(lines, found.values?.what ?? '') }),
  });
  const template = inTense(found).replaceAll('{why}', () => whyOf(cause, reason, error));
  const values = Object.assign(commonValues(found, context), own);
  const output = log?.lines().map((line) => text.quote(line, LONGEST_TEXT)) ?? [];
  const advice = log && detector.id === 'crash-loop' && !cause ? READ_THE_FILE : cause?.advice;
  const finding: Finding = {
    id: found.id,
    rule: detector.id,
    severity: found.severity,
    confidence: found.confidence,
    status: found.status,
    node: node.name,
    pod: found.pod && found.pod.identity,
    summary: shared(fillSummary(template.replace('{words}', '{reason}'), values)),
    cause: cause?.id ?? null,
    subject: subject || null,
    details: detailsOf(found, template, own),
    fingerprint: '',
    accepted: false,
    error: error ? shared(shorten(error, LONGEST_TEXT)) : null,
    reason: reason || null,
    harm: harmOf(found),
    impact: describeImpact(found, context),
    first: context.timeOf(found.first),
    last: context.timeOf(found.last),
    count: found.count ?? 1,
    backOff: found.backOff ?? null,
    causedBy: found.causedBy?.id ?? null,
    precededBy: NOT_YET,
    containerOutput: log ? { source: text.quote(log.source), lines: output } : null,
    explanation: detector.explanation,
    advice: fill(advice ?? detector.advice, values),
    commands: commandsOf(found)
      .filter((command) => !log || !FETCHES_OUTPUT.test(command))
      .map((command) => shared(fillCommand(found.first.timed ? command : withoutSince(command), values))),
    references: NOT_YET,
    knownBugs: NOT_YET,
    evidence: NOT_YET,
  };
  finding.fingerprint = fingerprintOf(finding);
  return finding;
}

function inTense({ summary, status, impact, detector }: JudgedFailure): string {
  if (isStreamRule(detector)) return summary;
  return summary
    .replace(TENSES, status === 'ongoing' ? '$1' : '$2')
    .replace('{lasting}', lasting(impact?.length ?? 0, impact?.basis !== 'measured'));
}

function harmOf({ impact, pod, operation }: JudgedFailure): Harm {
  if (impact?.kind === 'work-lost') return pod ? 'work' : 'node';
  if (impact?.kind === 'not-ready' || operation === 'limits') return 'node';
  return impact && operation === 'machine' ? 'work' : 'part';
}

function describeImpact({ impact, first }: JudgedFailure, context: Context): Impact | null {
  if (!impact) return null;
  const { kind, from, to, length, open, basis } = impact;
  const timeOf = (time: Micros) => context.timeOf({ time, timed: first.timed });
  const seconds = Math.round(length / MILLISECOND) / 1000;
  return { kind, from: timeOf(from), to: timeOf(to), seconds, open, basis };
}

/** A user's rule is written for that user's nodes. */
function commandsOf({ commands, cause, detector, node }: JudgedFailure): readonly string[] {
  if (isStreamRule(detector)) return detector.commands;
  return commandsFor(commands ?? cause?.commands ?? detector.commands, node.platform);
}

function commonValues({ node, pod, first, status }: JudgedFailure, context: Context): Values {
  const { name, namespace, uid } = pod?.identity ?? {};

  return {
    pod: name ?? undefined,
    namespace: namespace ?? undefined,
    uid: uid ?? undefined,
    shortUid: uid?.slice(0, 8),
    node: context.text.quote(node.name ?? ''),
    since: first.timed ? context.minuteBefore(first) : undefined,
    cannot: status === 'ongoing' ? 'cannot' : 'could not',
  };
}

/** What a summary names is what tells its fault from others. */
function detailsOf(
  { cause, detector, variant }: JudgedFailure,
  summary: string,
  own: Values,
): Finding['details'] {
  const figures = (cause && detector.figures) ?? [];
  const named = placeholdersIn(summary).filter((name) => name !== 'subject' && !figures.includes(name));
  const details: Values = {
    ...(detector.scope === 'pod' && { [detector.about ?? 'container']: own.subject }),
    ...Object.fromEntries(
      named.map((name) => [name, name === 'reason' ? reasonTemplateOf(own.reason ?? '') : own[name]]),
    ),
    variant,
  };
  return Object.fromEntries(
    Object.entries(details).filter((entry): entry is [string, string] => Boolean(entry[1])),
  );
}

/** An error that was taken from the middle of a quoted value still has that value's closing quote. */
function withoutStrayQuote(error: string): string {
  return error.endsWith('"') && error.split('"').length % 2 === 0 ? error.slice(0, -1) : error;
}
