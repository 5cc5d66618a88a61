// The few lines that tell an incident in order: what came before, the cause, its effects and the end.

import { type Micros, MINUTE } from '../../common/time.js';
import { type Group, groupsOf } from '../../common/collections.js';
import { formatCount, plural } from '../../common/strings.js';
import type { Evidence, Finding, Report, Timestamp } from '../../model/report.js';
import { ALSO_LOGGED } from '../../report/build/evidence.js';
import { between, byTime } from '../../report/times.js';
import { bestEvidence } from './finding.js';
import { gist } from './gist.js';
import { everyGroupIn, groupFindings } from './groups.js';
import type { IncidentView } from './incidents.js';
import { nodesOf, placesOf, type LinePlace } from './places.js';
import { shortenAround, shortQuote } from './quote.js';
import { nodeShortener } from './short-names.js';

export interface StoryRow extends LinePlace {
  /** `before` claims an order, and no cause. */
  part: 'before' | 'cause' | 'effect' | 'end';
  time: Timestamp | null;
  /** Every node on which the same happened. The line is from the first. */
  nodes: string[];
  /** In klf's words. */
  text: string;
  /** The line's own words, and the reason in them. Null for a change. */
  quote: { message: string; reason: string | null } | null;
}

const CHANGES_TOLD = 2;
/** A finding lists changes of twice as long ago, which are not worth a row of the story. */
const isJustBefore = (ahead: Micros) => ahead >= 0 && ahead <= 5 * MINUTE;

/** In the order of time. `most` limits the effects, of which the worst are kept. */
export function storyOf(incident: IncidentView, most = Infinity): StoryRow[] {
  const { root, findings } = incident;
  const isSame = ({ rule, causedBy }: Finding) => rule === root.rule && causedBy === root.causedBy;
  const same = findings.filter(isSame);
  const [first, best] = [root.evidence.find(({ role }) => role === 'failure'), bestEvidence(root)];
  const others = everyGroupIn(groupFindings(findings)).flatMap(({ members }) =>
    members.filter((each) => !isSame(each)),
  );
  const effects = groupsOf(others, ({ rule, cause }) => `${rule} ${cause}`);
  const end = root.evidence.findLast(({ role }) => role === 'recovery');
  const rows = [
    ...earlierSigns(root, same),
    ...changesBefore(incident),
    ...loudestLine(findings),
    // The first failure adds nothing where the best line is a failure too.
    ...rowOf('cause', best?.role === 'failure' ? undefined : first, [root, ...same]),
    ...rowOf('cause', best, best?.role === 'reason' ? [root] : [root, ...same]),
    ...effects.slice(0, most).flatMap(effectRow),
    ...rowOf('end', root.status === 'recovered' ? end : undefined, [root], 'it works again'),
  ];
  return rows.every(({ time }) => time !== null) ? byTime(rows, ({ time }) => time) : rows;
}

/** A row's node, or how many it has. Empty unless the incident has several. */
export function whereIn({ nodes }: StoryRow, incident: IncidentView, report: Report): string {
  if (incident.nodes.length < 2) return '';
  return nodes.length > 1 ? plural(nodes.length, 'node') : nodes.map(nodeShortener(report)).join();
}

/** klf's words for a row, and the line's own where they matter, in about `longest` characters. */
export function wordsOf({ part, text, quote }: StoryRow, longest: number): { words: string; proof: string } {
  if (!quote) return { words: `before it: ${text}`, proof: '' };
  if (part === 'effect') return { words: shortenAround(text, quote.reason, longest + 60), proof: '' };
  return { words: text, proof: shortQuote(quote.message, quote.reason, longest) };
}

/** What the crashed containers said last, the commonest first: `"leader election lost" in 7 of 11`. */
export function lastWordsOf({ findings }: IncidentView): string[] {
  const said = findings.flatMap(({ containerOutput }) => containerOutput?.lines.at(-1) ?? []).map(bare);
  const share = (count: number) =>
    said.length > 1 ? ` in ${formatCount(count)} of ${formatCount(said.length)}` : '';
  return groupsOf(said, (words) => words.replace(/\d+/g, '0'))
    .sort((a, b) => b.length - a.length)
    .map((same) => `"${same[0]}"${share(same.length)}`);
}

/** Without the klog header or the time that differs from one container to the next. */
function bare(line: string): string {
  return gist(line).replace(/^(?:[IWEF]\d{4} [\d:.]+ +\d+ \S+\] |\d{4}[-/]\d\d[-/]\d\d[T ][\d:.,]+Z? )/, '');
}

/** The worst episode need not be the first, and the first may have the telling words. */
function earlierSigns(root: Finding, same: readonly Finding[]): StoryRow[] {
  const earlier = same.filter(({ last }) => last !== null && between(last, root.first ?? last) > 0);
  const [first] = byTime(earlier, (each) => each.first);
  return first ? rowOf('cause', bestEvidence(first), [first], 'an earlier episode') : [];
}

/** A wording that far outnumbers the lines that are quoted may be the one that tells. */
function loudestLine(findings: readonly Finding[]): StoryRow[] {
  const lineOf = ({ evidence }: Finding) => evidence.find(({ label }) => label.startsWith(ALSO_LOGGED));
  const finding = findings.find(lineOf);
  return finding ? rowOf('cause', lineOf(finding), [finding]) : [];
}

function changesBefore({ findings, root }: IncidentView): StoryRow[] {
  const changes = findings
    .flatMap(({ precededBy, node }) => precededBy.map((change) => ({ ...change, node })))
    .filter(({ time }) => isJustBefore(between(time, root.first ?? time)));
  const latestFirst = byTime(changes, ({ time }) => time).reverse();
  return groupsOf(latestFirst, ({ text }) => text)
    .slice(0, CHANGES_TOLD)
    .reverse()
    .map((alike) => ({ ...alike[0], part: 'before', nodes: nodesOf(alike), quote: null }));
}

function effectRow(same: Group<Finding>): StoryRow[] {
  const [{ summary }] = same;
  const { noun, names } = placesOf(same);
  const [name = ''] = names;
  const who = names.length > 1 ? `${plural(names.length, 'pod')}, such as ${name.replace(/.*\//, '')}` : name;
  return rowOf('effect', lineOfEffect(same[0]), same, noun === 'pod' ? `${who}: ${summary}` : summary);
}

/** How long a pod stayed Terminating was so only at the end of that time, which no line need mark. */
function lineOfEffect({ rule, evidence, impact }: Finding): Evidence | undefined {
  const last = evidence.at(-1);
  if (rule === 'stuck-terminating' && last && impact) return { ...last, time: impact.to };
  return evidence.find(({ role }) => role === 'failure') ?? evidence[0];
}

/** None without a line. Its words are the line's label, unless others are given. */
function rowOf(
  part: StoryRow['part'],
  evidence: Evidence | undefined,
  of: Group<Finding>,
  text?: string,
): StoryRow[] {
  if (!evidence) return [];
  const { time, source, line, message, label } = evidence;
  const quote = { message, reason: of[0].reason };
  return [{ part, time, nodes: nodesOf(of), text: text ?? label, source, line, quote }];
}
