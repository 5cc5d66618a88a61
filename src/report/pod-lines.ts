// Which lines of a log are about which pod: by its ids, or by its name while no other pod had that.
import { append, groupBy, unique } from '../common/collections.js';
import { escapeRegExp } from '../common/strings.js';
import { MILLISECOND } from '../common/time.js';
import { copyDetector } from '../model/copies.js';
import type { Pod, Report } from '../model/report.js';
import { idsOf } from './names.js';
import type { RawLine, RawLineSource } from './raw-lines.js';
import { byTime, toMicros } from './times.js';
import { overlapTest } from './window.js';

type Mention = Pick<RawLine, 'text' | 'time' | 'host'>;

/** A few lines name a new pod just before its ADD. */
const HEAD_START = 10 * MILLISECOND;
const ID = /[0-9a-f]{64}|[0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}|[0-9a-f]{32}/g;
/** A listing of containers gives only the beginning of each id. */
const SHORTEST_ID = 32;
const WORD = /[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?/g;

/** Every line of the report's pods. `all` is every pod of the log, to tell namesakes apart. */
export function linesOfPods(report: Report, all: readonly Pod[], read: RawLineSource): RawLine[] {
  const isOwn = ownershipTest(report.pods, all, report);
  const inWindow = overlapTest(report.filters);
  return inOrder([...read((line) => isOwn(line) && inWindow(line.time, line.time))], report);
}

function withoutCopies(lines: RawLine[]): RawLine[] {
  const isCopy = copyDetector();
  return lines.filter(
    ({ source, time, host, speaker, level, digest }) =>
      time === null || !isCopy({ time: toMicros(time), host, speaker, level, body: String(digest) }, source),
  );
}

/** A line that two sources both hold is given once. */
export function inOrder(lines: RawLine[], { input }: Report): RawLine[] {
  return input.sources.length === 1 ? lines : withoutCopies(byTime(lines, ({ time }) => time));
}

/** Whether a line is about one of these pods. */
export function ownershipTest(
  pods: readonly Pod[],
  all: readonly Pod[],
  report: Report,
): (line: Mention) => boolean {
  const namesakes = groupBy(all, ({ name }) => name);
  const byWord = new Map<string, ((line: Mention, ids: string[]) => boolean)[]>();
  for (const pod of pods) {
    const { owns } = singlePodTest(pod, namesakes.get(pod.name) ?? [], report);
    for (const word of [pod.name ?? [], idsOf(pod)].flat()) append(byWord, word, owns);
  }
  return (line) => {
    const ids = idsIn(line.text);
    const isOwned = (word: string) => byWord.get(word)?.some((owns) => owns(line, ids));
    return ids.some(isOwned) || (line.text.match(WORD) ?? []).some(isOwned);
  };
}

/** The pod that a line is about: by an id if it has one, or else the last to have taken a name in it. */
export function podOfLine(line: Mention, all: readonly Pod[], report: Report): Pod | undefined {
  const ids = new Set(idsIn(line.text));
  const words = new Set(line.text.match(WORD));
  const at = line.time === null ? Infinity : toMicros(line.time);
  return [
    ...report.pods.filter((pod) => idsOf(pod).some((id) => ids.has(id))),
    ...report.pods.filter((pod) => words.has(pod.name ?? '') && startOf(pod) <= at).reverse(),
  ].find((pod) => singlePodTest(pod, all, report).owns(line));
}

/** For one pod this is much quicker than `ownershipTest`. `mentioned` matches every line that `owns` accepts. */
export function singlePodTest(pod: Pod, all: readonly Pod[], { nodes }: Report) {
  const byName =
    pod.name === null ? '(?!)' : `(?<![a-z0-9.-])${escapeRegExp(pod.name)}(?![a-z0-9-]|\\.[a-z0-9])`;
  const namesakes = (pod.name === null ? [] : all).filter(
    (other) => other.name === pod.name && !(other.uid === pod.uid && other.firstSeen === pod.firstSeen),
  );
  const elsewhere = namesakes.flatMap(({ namespace }) =>
    namespace && namespace !== pod.namespace ? [`(?<![a-z0-9-])${namespace}/${byName}`] : [],
  );
  const [hasId, hasAnothersId] = [idTest([pod]), idTest(namesakes)];
  const hasName = new RegExp(byName);
  const isElsewhere = new RegExp(unique(elsewhere).join('|') || '(?!)');

  const starts = namesakes
    .filter((other) => other.namespace === pod.namespace && other.node === pod.node)
    .map(startOf);
  const from = starts.some((start) => start < startOf(pod)) ? startOf(pod) : -Infinity;
  const to = Math.min(...starts.filter((start) => start > startOf(pod)));
  const hosts = nodes
    .filter(({ name }) => name === pod.node)
    .flatMap(({ name, aliases }) => [name, ...aliases]);
  const owns = ({ text, time, host }: Mention, ids = idsIn(text)) => {
    if (host !== null && !hosts.includes(host)) return false;
    if (hasId(text, ids)) return true;
    const isInItsTime = time === null || (toMicros(time) >= from && toMicros(time) < to);
    return isInItsTime && hasName.test(text) && !hasAnothersId(text, ids) && !isElsewhere.test(text);
  };
  // cgroup names have underscores where a UID has dashes.
  const byId = idsOf(pod).map((id) => id.replaceAll('-', '[-_]'));
  return { mentioned: new RegExp([...byId, byName].join('|')), owns };
}

function startOf({ firstSeen }: Pod): number {
  return toMicros(firstSeen ?? '') - HEAD_START;
}

function idsIn(text: string): string[] {
  return text.match(ID)?.map((id) => id.replaceAll('_', '-')) ?? [];
}

/** `ids` are those in the text. A pod that restarts for days has too many to search a line for each. */
function idTest(pods: readonly Pod[]): (text: string, ids: readonly string[]) => boolean {
  const own = new Set(pods.flatMap(idsOf));
  const shortened = [...own].filter((id) => id.length < SHORTEST_ID);
  return (text, ids) => ids.some((id) => own.has(id)) || shortened.some((id) => text.includes(id));
}
