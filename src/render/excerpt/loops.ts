// Finds the loops in an excerpt: long runs of lines that differ only in times, measurements and ids.
import { groupsOf } from '../../common/collections.js';
import { type Micros, MINUTE } from '../../common/time.js';
import { CONTAINER_ID, MOST_REPEATS } from '../../parsers/repeats.js';
import type { KeptLine } from '../../report/kept-log.js';
import { toMicros } from '../../report/times.js';

const KEPT_AT_EACH_END = 5;
const SHORTEST_LOOP = 40;
/** A pause this many times the usual one ends a loop. */
const LONG_PAUSE = 4;
const VARYING = new RegExp(
  [
    CONTAINER_ID,
    /^(?:\w{3} )?\w{3} [ \d]\d |\b[IWEF]\d{4} |\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d(?:\.\d+)?/,
    /(?:\d{1,9}[hm]){0,2}\d{1,9}\.\d+[mµn]?s\b/,
    /\[\d+\]: | {1,7}\d+ (?=[\w-]+\.go:)/,
    // Uptimes, ports and process ids, but no part of a name.
    /(?<![\w.-])(?:\d{4,}(?:\.\d+)?|\d+\.\d{6,})(?![\w-])/,
    /(?:[aA]ttempt|[rR]estartCount|counter is at)\W{1,4}\d+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export type LineTest = (line: KeptLine) => boolean;

/** Takes lines in order, and gives those to leave out. The line before them is marked, and a cited one always stays. */
export function foldLoops(lines: readonly KeptLine[], isCited: LineTest): Set<KeptLine> {
  const timed = lines.filter(({ time }) => time !== null);
  const isLong = ({ length }: KeptLine[]) => length >= SHORTEST_LOOP;
  const runs = alikeLines(timed, isCited)
    .filter(isLong)
    .flatMap((alike) => runsOf(alike, isCited))
    .filter(isLong);
  // Where each turn is a process, one that keeps a line keeps all. Played back, the rest would seem another's.
  const whole = new Set(
    runs
      .filter(isOfRestarts)
      .flatMap(endsOf)
      .map(({ pid }) => pid),
  );
  const leftOut = runs.flatMap((run) => {
    const ofWhole = isOfRestarts(run) ? run.filter(({ pid }) => whole.has(pid)) : [];
    const kept = new Set([...endsOf(run), ...ofWhole]);
    markRepeats(run, kept);
    return run.filter((line) => !kept.has(line));
  });
  return new Set(leftOut);
}

/**
 * A container's lines lie in several loops, which are played back side by side. They stay in step only if they
 * hold the same containers, so those with another set of lines, or with a cited one, have loops of their own.
 */
function alikeLines(lines: readonly KeptLine[], isCited: LineTest): KeptLine[][] {
  const kinds = groupsOf(lines, kindsOf(lines, isCited));
  const idsIn = ({ text }: KeptLine) => text.match(CONTAINER_ID) ?? [];
  const shapes = new Map<string, Set<number | string>>();
  for (const [kind, alike] of kinds.entries())
    for (const line of alike)
      for (const id of idsIn(line))
        shapes.set(id, (shapes.get(id) ?? new Set()).add(isCited(line) ? id : kind));
  const shapeOf = (line: KeptLine) =>
    idsIn(line)
      .map((id) => [...(shapes.get(id) ?? [])].join())
      .join(' ');
  return kinds.flatMap((alike) => groupsOf(alike, shapeOf));
}

/** A rule's lines are of a new kind after each that it cites, so that no loop joins two of its findings. */
function kindsOf(lines: readonly KeptLine[], isCited: LineTest): (line: KeptLine) => string {
  const lasting = lastingProcesses(lines);
  const citations = new Map<string, number>();
  return (line) => {
    const { source, host, pid, time, text, topics } = line;
    const rules = topics.filter((topic) => topic !== 'pod' && topic !== 'node');
    const chapters = rules.map((rule) => citations.get(rule) ?? 0);
    if (isCited(line)) for (const rule of rules) citations.set(rule, (citations.get(rule) ?? 0) + 1);
    // The lines on both sides of a change of the clocks stay, because they are what shows it.
    const zone = time?.replace(/^.*\.\d+/, '');
    return [source, host, lasting.has(pid) && pid, zone, ...chapters, text.replace(VARYING, '')].join(' ');
  };
}

/** A process that is over in moments may be one turn of a loop. Any other has loops of its own. */
function lastingProcesses(lines: readonly KeptLine[]): Set<number> {
  const latest = new Map<string, { pid: number; since: Micros }>();
  const lasting = new Set<number>();
  for (const line of lines) {
    const { host, speaker, pid } = line;
    const writer = `${host ?? ''} ${speaker}`;
    const known = latest.get(writer);
    if (known?.pid !== pid) latest.set(writer, { pid, since: timeOf(line) });
    else if (timeOf(line) - known.since > MINUTE) lasting.add(pid);
  }
  return lasting;
}

function runsOf(alike: readonly KeptLine[], isCited: LineTest): KeptLine[][] {
  const times = alike.map(timeOf);
  const pauses = times.map((time, index) => time - (times[index - 1] ?? time));
  const usual = pauses.toSorted((a, b) => a - b)[Math.floor(pauses.length * 0.9)] ?? 0;
  const runs: KeptLine[][] = [[]];
  for (const [index, line] of alike.entries()) {
    const pause = pauses[index] ?? 0;
    const isBreak = pause < 0 || pause > Math.max(LONG_PAUSE * usual, MINUTE);
    if (isBreak || runs.at(-1)?.length === MOST_REPEATS) runs.push([]);
    // A line of an earlier excerpt may stand for a loop already.
    if (isCited(line) || line.repeats) runs.push([]);
    else runs.at(-1)?.push(line);
  }
  return runs;
}

function isOfRestarts(run: readonly KeptLine[]): boolean {
  return run.some(({ pid }) => pid !== run[0]?.pid);
}

function endsOf(run: readonly KeptLine[]): KeptLine[] {
  return [...run.slice(0, KEPT_AT_EACH_END), ...run.slice(-KEPT_AT_EACH_END)];
}

/** Each kept line stands for those that are left out after it. */
function markRepeats(run: readonly KeptLine[], kept: Set<KeptLine>): void {
  let latest: KeptLine | undefined;
  for (const [model, ...middle] of groupsOf(run, (line) => (latest = kept.has(line) ? line : latest))) {
    const last = middle.at(-1);
    if (!last) continue;
    const countNew = (idOf: (line: KeptLine) => unknown) =>
      new Set([...kept, ...middle].map(idOf)).size - new Set([...kept].map(idOf)).size;
    model.repeats = {
      count: middle.length,
      span: timeOf(last) - timeOf(model),
      containers: countNew(({ text }) => text.match(CONTAINER_ID)?.join()),
      // Process ids come round again in a long loop, so it is their changes that count.
      processes: middle.filter(({ pid }, at) => pid !== (middle[at - 1] ?? model).pid).length,
    };
  }
}

function timeOf({ time }: KeptLine): Micros {
  return toMicros(time ?? '');
}
