// Short names for nodes and files: the parts in which they differ.

import { groupsOf, unique } from '../../common/collections.js';
import type { Report } from '../../model/report.js';

/** A name this short is left whole. */
const SHORT = 12;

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
