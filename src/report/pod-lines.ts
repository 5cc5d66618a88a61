// Which lines of a log are about which pod: by its ids, or by its name while no other pod had that.
import { append, groupBy, groupsOf, unique } from '../common/collections.js';
import { escapeRegExp } from '../common/strings.js';
import { MILLISECOND } from '../common/time.js';
import { copyDetector } from '../model/copies.js';
import type { Pod, Report } from '../model/report.js';
import { idsOf, podLabel } from './names.js';
import { type KeptLine, type KeptLog, madeSafe } from './kept-log.js';
import { byTime, toMicros } from './times.js';
import { overlapTest } from './window.js';

/** A few lines name a new pod just before its ADD. */
const HEAD_START = 10 * MILLISECOND;
/** A listing of containers gives only the beginning of each id. A cgroup's name has `pod` before a UID with underscores. */
const ID = /(?<!po)(?:[0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}|[0-9a-f]{12,})/g;
const WORD = /[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?/g;

/** Every line of the report's pods. `all` is every pod of the log, to tell namesakes apart. */
export function linesOfPods(report: Report, all: readonly Pod[], log: KeptLog): KeptLine[] {
  const podOf = podFinder(report.pods, all, report);
  const inWindow = overlapTest(report.filters);
  const isWanted = (line: KeptLine) => inWindow(line.time, line.time) && podOf(line) !== undefined;
  const lines = log.pages.flatMap((page) => page.read().filter(isWanted));
  return inOrder(lines, report).map((line) => madeSafe(line, log));
}

/** A line that two sources both hold is given once. */
export function inOrder<Line extends KeptLine>(lines: Line[], { input }: Report): Line[] {
  if (input.sources.length === 1) return lines;
  const isCopy = copyDetector();
  return byTime(lines, ({ time }) => time).filter(
    ({ source, time, host, speaker, level, digest }) =>
      time === null || !isCopy({ time: toMicros(time), host, speaker, level, body: String(digest) }, source),
  );
}

/** Finds the one of these pods that a line is about. Each is in `all`, or is a copy of one that is. */
export function podFinder(pods: readonly Pod[], all: readonly Pod[], { nodes }: Report) {
  const wanted = new Map(pods.map((pod) => [keyOf(pod), pod]));
  const names = new Set(pods.map(({ name }) => name));
  const hosts = new Map(nodes.map(({ name, aliases }) => [name, [name, ...aliases]]));
  const candidates = all
    .filter(({ name }) => names.has(name))
    .map((pod) => ({ pod, start: startOf(pod), given: wanted.get(keyOf(pod)) }));
  const byName = groupBy(candidates, ({ pod }) => pod.name);
  const byId = new Map<string, typeof candidates>();
  for (const each of candidates) for (const id of idsOf(each.pod)) append(byId, id, each);
  const lengths = unique(Array.from(byId.keys(), ({ length }) => length));

  return ({ text, time, host }: KeptLine): Pod | undefined => {
    const identified = (text.match(ID) ?? []).flatMap((id) =>
      lengths.flatMap((length) => byId.get(id.slice(0, length).replaceAll('_', '-')) ?? []),
    );
    const words = new Set<string | null>(text.match(WORD));
    const named = [...words].flatMap((name) => {
      const namesakes = byName.get(name);
      if (!namesakes || identified.some(({ pod }) => pod.name === name)) return [];
      const qualified = namesakes.filter(
        ({ pod }) => words.has(pod.namespace) && text.includes(podLabel(pod)),
      );
      const possible = qualified.length > 0 ? qualified : namesakes;
      if (time === null) return possible;
      const at = toMicros(time);
      const inTurn = groupsOf(possible, ({ pod }) => `${pod.node ?? ''} ${pod.namespace ?? ''}`);
      return inTurn.map((same) => same.findLast(({ start }) => start <= at) ?? same[0]);
    });
    const isOnHost = ({ node }: Pod) => host === null || hosts.get(node)?.includes(host);
    return [...identified, ...named].find(({ given }) => given && isOnHost(given))?.given;
  };
}

/** Quickly rules out most of the lines that are not about a pod. */
export function mentionOf(pod: Pod): RegExp {
  const ids = idsOf(pod).map((id) => id.replaceAll('-', '[-_]'));
  return new RegExp([...ids, escapeRegExp(pod.name ?? pod.uid ?? '')].join('|'));
}

function keyOf(pod: Pod): string {
  return [pod.node, pod.uid, podLabel(pod), startOf(pod)].join();
}

function startOf({ firstSeen }: Pod): number {
  return toMicros(firstSeen ?? '') - HEAD_START;
}
