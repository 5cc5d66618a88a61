// Where a thing is: which pods or nodes, and which line of which source, in as few words as tell them apart.
import { groupsOf, unique } from '../../common/collections.js';
import { listSome } from '../../common/strings.js';
import type { Finding, QuotedLine, Report } from '../../model/report.js';
import { podLabel } from '../../report/names.js';

/** A name this short is left whole. */
const SHORT = 12;

export type LinePlace = Pick<QuotedLine, 'source' | 'line'>;

export function nodesOf(items: readonly { node: string | null }[]): string[] {
  return unique(items.flatMap(({ node }) => node ?? []));
}

/** The pods that some findings are about, or their nodes where no pod is concerned. */
export function placesOf(findings: readonly Finding[]): { noun: 'pod' | 'node'; names: string[] } {
  const pods = unique(findings.flatMap(({ pod }) => (pod ? podLabel(pod) : [])));
  return pods.length > 0 ? { noun: 'pod', names: pods } : { noun: 'node', names: nodesOf(findings) };
}

/** `pod shop/web-0`, `nodes a, b and 3 more`, or `the node`. */
export function describePlaces(findings: readonly Finding[], most: number): string {
  const { noun, names } = placesOf(findings);
  return names.length === 0 ? 'the node' : `${noun}${names.length > 1 ? 's' : ''} ${listSome(names, most)}`;
}

/** The lines that a report cites for its findings and its unexplained errors. */
export function quotedLines({ findings, unexplained }: Report): QuotedLine[] {
  return [...findings.flatMap(({ evidence }) => evidence), ...unexplained.map(({ example }) => example)];
}

export function hasSeveralSources({ input }: Report): boolean {
  return input.sources.length > 1;
}

/** `kubelet.log:12`, or `line 12` where there is one source. */
export function citeLine({ source, line }: LinePlace, report: Report): string {
  return hasSeveralSources(report) ? `${fileShortener(report)(source)}:${line}` : `line ${line}`;
}

/** The end of a path, which tells the files of an archive apart. */
export function endOfPath(path: string, longest: number): string {
  return path.length <= longest ? path : `…${path.slice(-longest).replace(/^[^/]*(?=\/)/, '')}`;
}

type Pair = [name: string, short: string];

/** `195-177` for `ip-10-0-195-177.ec2.internal`, beside others like it. */
export const nodeShortener = shortener(({ nodes }) => {
  const names = nodes.flatMap(({ name }) => name ?? []);
  if (names.length < 2 || names.every(({ length }) => length <= SHORT)) return [];
  const wordsOf = (name: string) => name.split(/(?=[-.])/);
  const { start, end } = sharedEnds(names.map(wordsOf));
  const part = (name: string, from: number) =>
    wordsOf(name)
      .slice(from, -end || undefined)
      .join('');
  // A bare number is no name.
  const from = names.some((name) => /^[-.]?\d{0,3}$/.test(part(name, start)))
    ? Math.max(start - 1, 0)
    : start;
  return names.map((name) => [name, part(name, from).replace(/^[-.]/, '')]);
});

/** `kubelet_service.log`, or as many of the path's other parts as tell it from its namesakes. */
export const fileShortener = shortener(({ input }) => {
  const files = input.sources.map(({ name }) => ({ name, path: name.split(/[/\\!]/) }));
  return groupsOf(files, ({ path }) => path.at(-1)).flatMap((namesakes) => {
    const { start, end } = sharedEnds(namesakes.map(({ path }) => path));
    return namesakes.map(({ name, path }): Pair => [
      name,
      [...path.slice(start, -end), path.at(-1)].join('/'),
    ]);
  });
});

/** The names are worked out once for a report, and left whole if any two would read the same. */
function shortener(pairsOf: (report: Report) => Pair[]): (report: Report) => (name: string) => string {
  const made = new WeakMap<Report, Map<string, string>>();
  return (report) => {
    let short = made.get(report);
    if (!short) {
      short = new Map(pairsOf(report));
      if (unique(short.values()).length < short.size) short.clear();
      made.set(report, short);
    }
    return (name) => short.get(name) ?? name;
  };
}

/** How many words all the lists begin with, and end with. Each keeps at least one between. */
function sharedEnds(lists: readonly (readonly string[])[]): { start: number; end: number } {
  let [start, end] = [0, 0];
  const agreeAt = (at: number) =>
    lists.every((list) => start + end < list.length - 1 && list.at(at) === lists[0]?.at(at));
  while (agreeAt(start)) start++;
  while (agreeAt(-end - 1)) end++;
  return { start, end };
}
