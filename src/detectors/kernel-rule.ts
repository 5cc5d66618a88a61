// The kernel states a fault in one line, so a rule about the host is a table of such lines, the gravest first.
import { maxBy } from '../common/collections.js';
import { SECOND } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import type { Speaker } from '../model/record.js';
import type { Severity } from '../model/report.js';
import type { KnownCause, RulePattern } from '../model/signature.js';
import {
  cite,
  citeAny,
  type EpisodeContext,
  nodeRule,
  proofAt,
  type Rule,
  type RuleContext,
  type RuleDefinition,
} from './detector.js';
import { DEFAULT_EPISODE_GAP, type Episode, findFrom, latestOf } from './episodes.js';
import { lasting } from './texts.js';

const BURST_LINES = 10;
/** In a pattern's source: a named group of plain words, and an escaped slash. */
const PLAIN_WITHIN = /\(\?<\w+>([\w -]+)\)(?![?*{])|\\(\/)/g;
/** A class, an escape, a wildcard, an anchor, and a quantifier with its letter. */
const NOT_PLAIN = /\[(?:\\.|[^\]])*\]|\\.|[^()|]?(?:[?*+]|\{[\d,]+\})|[.^$]/g;

/** Its `says` is the whole summary. A group named `seconds` tells how long before the line the fault began. */
interface Fault extends KnownCause {
  /** Words of which the line holds one, where `when` has none outside its groups. */
  contains?: readonly string[];
  from?: readonly Speaker[];
  floor?: Severity;
  /** It puts nothing at risk. */
  isMoot?: boolean;
  /** A state that is logged once, and holds until a line of `endedBy` or a boot. */
  lasts?: boolean;
  /** It accounts for the graver lines, if all came in one burst with it. */
  explainsBurst?: boolean;
}

interface KernelRule extends Omit<RuleDefinition, 'operation' | 'causes'> {
  /** By default it puts the machine at risk. */
  operation?: 'loss';
  faults: readonly Fault[];
  /** Finds the `subject` in every line, where the faults' own patterns do not. */
  names?: RegExp;
  unless?: RegExp;
  /** A group named `recovered` makes it a recovery, and not only an end. */
  endedBy?: Pick<Fault, 'contains' | 'when'>;
  /** The summary of a fault that `lasts` ends with its length. */
  saysHowLong?: boolean;
}

export function kernelRule(rule: KernelRule): Rule {
  const { faults, names, unless, endedBy, signatures = [] } = rule;
  const patternOf = ({ contains, when, from }: Pick<Fault, 'contains' | 'when' | 'from'>): RulePattern => ({
    // node-problem-detector repeats the kernel's lines as Events of the node.
    from: from ?? ['kernel', 'event'],
    fields: { kind: /^(?:Node)?$/ },
    contains: contains ?? plainWordsOf(when),
    where: names ? new RegExp(`^(?=.*?(?:${names.source})).*?(?:${when.source})`) : when,
    ...(unless && { unless }),
    // The rule's own gap says what is one finding, and this one whether it still goes on.
    episodeGap: DEFAULT_EPISODE_GAP,
  });
  return nodeRule({
    operation: 'machine',
    ...rule,
    quotesOutput: true,
    says: '',
    signatures: [
      ...faults.map(patternOf),
      ...(endedBy ? [{ ...patternOf(endedBy), role: 'good-news' as const }] : []),
      ...signatures,
    ],
    causes: faults,
    figures: ['seconds', 'process', 'detail'],
    describe(episode, context) {
      const gravest = describeGravest(rule, episode, context);
      return gravest && { ...gravest, ...rule.describe?.({ ...episode, ...gravest }, context) };
    },
  });
}

/** The longest plain text of each of a pattern's alternatives. Only a line that holds one is worth trying it on. */
function plainWordsOf({ source }: RegExp): string[] {
  let plain = source.replace(PLAIN_WITHIN, '$1$2').replace(NOT_PLAIN, '\n');
  while (plain.includes('(')) plain = plain.replace(/\([^()]*\)/, '\n');
  return plain.split('|').map((each) => maxBy(each.split('\n'), ({ length }) => length) ?? '');
}

function describeGravest(
  { faults, saysHowLong }: KernelRule,
  episode: Episode,
  context: EpisodeContext,
): Partial<Episode> | null {
  const { steps, first, last } = episode;
  const seen = faults.filter(({ id }) => steps.some(({ fact }) => fact.cause === id));
  const isBurst = last.time - first.time <= SECOND && (first.timed || last.line - first.line < BURST_LINES);
  const fault = seen.find(({ explainsBurst }) => explainsBurst && isBurst) ?? seen[0];
  const own = steps.filter(({ fact }) => fact.cause === fault?.id);
  const [gravest, latest] = [own[0], latestOf(own)];
  if (!fault || !gravest || !latest) return null;
  const end = endAfter(fault.lasts ? latest.last : last, episode, context);
  const recovered = end?.fact.kind === 'signal' && end.fact.captures.recovered !== undefined;
  const seconds = Number(first.fact.captures.seconds ?? 0);
  // One that came and went has no single length.
  const isOneStretch = fault.lasts && endAfter(gravest.first, episode, context) === end;
  return {
    summary: fault.says + (saysHowLong && isOneStretch ? lengthOf(gravest.first, end, context) : ''),
    floor: fault.floor,
    isMoot: fault.isMoot ?? false,
    proof: proofAt(recovered ? end : undefined),
    course: end || fault.explainsBurst ? 'over' : fault.lasts ? 'holds' : undefined,
    stretches: [{ from: first.time - seconds * SECOND, to: (fault.lasts && end?.timed ? end : last).time }],
    cause: gravest.cause,
    error: gravest.fact.error,
    reason: gravest.fact.reason,
    values: { ...episode.values, ...gravest.fact.captures },
    first: seconds > 0 ? { ...first, happenedAt: first.time - seconds * SECOND } : first,
    evidence: [
      cite(gravest.first, 'the fault', 'failure'),
      cite(first, 'first sign', 'failure'),
      ...citeAny(follows(last, gravest.first) ? last : undefined, 'last sign', 'failure'),
      ...citeAny(fault.lasts && !recovered ? end : undefined, 'it lasts until here'),
    ],
  };
}

function lengthOf(start: LogEvent, end: LogEvent | undefined, { node }: RuleContext): string {
  // A boot does not say when the node went down, and an uptime cannot be compared with a time of day.
  if (end && (end.fact.kind === 'boot' || end.timed !== start.timed)) return '';
  return lasting(end ? end.time - start.time : node.timeSince(start), !end);
}

function endAfter(line: LogEvent, { subject }: Episode, { node, goodNews }: EpisodeContext) {
  const from = line.timed ? line.time : -Infinity;
  const told = findFrom(goodNews, from, (news) => news.fact.subject === subject && follows(news, line));
  const boot = findFrom(node.all('boot'), from, ({ first }) => follows(first, line))?.first;
  return boot && (!told || boot.time < told.time) ? boot : told;
}

/** dmesg gives no time of day, and a journal only whole seconds. */
function follows(later: LogEvent, earlier: LogEvent): boolean {
  if (earlier.timed && !later.timed) return false;
  if (earlier.timed && later.time !== earlier.time) return later.time > earlier.time;
  return later.source === earlier.source && later.line > earlier.line;
}
