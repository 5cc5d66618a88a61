// `-o log`: the original lines that matter, in a form that gives the same findings when it is read again.
import { groupBy } from '../../common/collections.js';
import type { Finding, Pod, Report } from '../../model/report.js';
import { KLOG_HEADER } from '../../parsers/klog.js';
import type { Repeats } from '../../parsers/repeats.js';
import { inOrder, podFinder } from '../../report/pod-lines.js';
import { type KeptLine, type KeptLog, madeSafe } from '../../report/kept-log.js';
import { quotedLines } from '../view/places.js';
import { foldLoops, type LineTest } from './loops.js';

export interface ExcerptLine {
  text: string;
  /** How many records were left out before it. */
  gap: number;
  repeats: Repeats | null;
}

/** An excerpt of up to this many lines keeps its loops whole. */
const SHORT_ENOUGH = 500;

const MESSAGE_START = new RegExp(`${KLOG_HEADER.source}|\\{"|time="|panic: |fatal error: `);
const HAS_PREFIX = /^.{0,40}?(?:\d\d:\d\d:\d\d|\d\.\d{6})/;
/** Any other speaker's unit has its own name. */
const UNITS: Partial<Record<KeptLine['speaker'], string>> = { runtime: 'containerd', distribution: 'k3s' };

export function chooseExcerpt(report: Report, whole: Report, log: KeptLog): ExcerptLine[] {
  const cited = new Set(quotedLines(report).map(({ source, line }) => `${line} ${source}`));
  const isCited: LineTest = ({ source, line }) => cited.has(`${line} ${source}`);
  const matters = relevanceTest(report, whole, isCited);
  const lines: (KeptLine & ExcerptLine)[] = [];
  let gap = 0;
  for (const page of log.pages)
    for (const line of page.read()) {
      const isWanted = matters(line);
      if (isWanted) lines.push({ ...madeSafe(line, log), gap });
      gap = isWanted ? 0 : gap + 1;
    }
  const ordered = inOrder(lines, report);
  const leftOut = foldLoops(ordered.length > SHORT_ENOUGH ? ordered : [], isCited);
  let missed = 0;
  return ordered.flatMap((line) => {
    const before = missed + line.gap;
    missed = leftOut.has(line) ? before : 0;
    return leftOut.has(line) ? [] : { text: standAlone(line, report), gap: before, repeats: line.repeats };
  });
}

function relevanceTest(report: Report, whole: Report, isCited: LineTest): LineTest {
  const podOf = podFinder(podsOf(report, whole), whole.pods, whole);
  // By their times in the log's own zone, which `--utc` has changed in the narrowed report.
  const shown = new Set(report.findings.map(({ id }) => id));
  const findings = whole.findings.filter(({ id }) => shown.has(id));
  const byRule = groupBy(findings, ({ rule }) => rule);
  const nodes = whole.nodes.filter((node) => report.nodes.some(({ name }) => name === node.name));
  const hosts = new Set(nodes.flatMap(({ name, aliases }) => [null, name, ...aliases]));
  const others = new Set(whole.nodes.filter((node) => !nodes.includes(node)).map(({ name }) => name));
  // A failure is over or not according to how long the log went on after it.
  const ends = new Set(
    nodes.flatMap(({ firstSeen, lastSeen, runs }) => [firstSeen, lastSeen, ...runs.map(({ to }) => to)]),
  );

  return (line) => {
    const { time, topics } = line;
    if (!hosts.has(line.host) || line.speaker === 'other') return false;
    if (line.node !== null && others.has(line.node)) return false;
    if (topics.includes('node') || isCited(line) || (time !== null && ends.has(time))) return true;
    const covers = ({ first, last, pod }: Finding) =>
      (pod === null || !topics.includes('pod')) &&
      (time === null || ((first ?? '') <= time && time <= (last ?? time)));
    const isDuring = (rule: string) => byRule.get(rule)?.some(covers);
    return topics.some(isDuring) || (topics.includes('pod') && podOf(line) !== undefined);
  };
}

/** The chosen pods, or else those with findings; and their namesakes, to tell them apart by. */
function podsOf({ filters, pods, findings }: Report, whole: Report): Pod[] {
  const ids = new Set(findings.map(({ id }) => id));
  const chosen = [
    ...(filters.pod !== null || filters.namespace !== null ? pods : []),
    ...whole.pods.filter((pod) => pod.findings.some((id) => ids.has(id))),
  ];
  const keyOf = ({ node, namespace, name, uid }: Pod) =>
    `${node ?? ''} ${namespace ?? ''}/${name ?? uid ?? ''}`;
  const keys = new Set(chosen.map(keyOf));
  return whole.pods.filter((pod) => keys.has(keyOf(pod)));
}

/** A line from a JSON export or a table gets a journal prefix for what its envelope said. Each line of a block repeats it. */
function standAlone({ text, eventBody, time, host, speaker, pid }: KeptLine, { input }: Report): string {
  if (eventBody !== null && time === null) return `event: ${eventBody}`;
  const [first = '', ...rest] = (eventBody ?? text).split('\n');
  const start = first.search(MESSAGE_START);
  const bare = eventBody !== null || start === 0 || (start < 0 && !HAS_PREFIX.test(first));
  const needsPrefix =
    bare && time !== null && (host !== null || start < 0 || eventBody !== null || input.sources.length > 1);
  const added = needsPrefix
    ? `${time} ${host === null ? '' : `${host} `}${UNITS[speaker] ?? speaker}[${pid}]: `
    : '';
  const prefix = added || first.slice(0, Math.max(start, 0));
  return [added + first, ...rest.map((line) => prefix + line)].join('\n');
}
