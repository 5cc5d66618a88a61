// Where a thing is: which pods or nodes, and which line of which source.
import { unique } from '../../common/collections.js';
import { listSome } from '../../common/strings.js';
import type { Finding, QuotedLine, Report } from '../../model/report.js';
import { podLabel } from '../../report/names.js';
import { fileShortener } from './short-names.js';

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
