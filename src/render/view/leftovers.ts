// What no finding accounts for, and what the log cannot show, each said once for all nodes.
import { groupsOf, sumOf } from '../../common/collections.js';
import { listSome, plural } from '../../common/strings.js';
import { reasonOf } from '../../events/reason.js';
import type { Limit, LineGroup, Report } from '../../model/report.js';
import { gist } from './gist.js';
import { spanOf } from './groups.js';
import { joinSome } from './phrases.js';
import { nodesOf } from './places.js';
import { describeUnread } from './scope.js';

const NODES_NAMED = { full: 5, short: 2, bare: 0 };

/** Several groups as one, in the words of the first. */
type Joined<Kind> = Kind & { nodes: string[]; wordings: number };
type PlacedLimit = Limit & { only: string[] };

/** One group for each kind of line, the commonest first. */
export function acrossNodes<Kind extends LineGroup>(groups: readonly Kind[]): Joined<Kind>[] {
  return joinBy(groups, templateOf);
}

/** One fault fails many callers, each in its own words. This joins a program's kinds that end in the same reason. */
export function byReason(groups: readonly LineGroup[]): Joined<LineGroup>[] {
  return joinBy(acrossNodes(groups), (kind) => {
    const chain = reasonOf(gist(kind.example.message)).split(': ');
    return chain.length > 1 ? [kind.program, ...chain.slice(-2)].join(': ') : kind;
  });
}

function joinBy<Kind extends LineGroup>(
  groups: readonly Kind[],
  keyOf: (kind: Kind) => unknown,
): Joined<Kind>[] {
  return groupsOf(groups, keyOf)
    .map((same) => {
      const wordings = new Set(same.map(templateOf)).size;
      return { ...same[0], ...spanOf(same), count: totalOf(same), nodes: nodesOf(same), wordings };
    })
    .sort((a, b) => b.count - a.count);
}

function templateOf({ program, template }: LineGroup): string {
  return `${program ?? ''} ${template}`;
}

export function totalOf(groups: readonly LineGroup[]): number {
  return sumOf(groups, ({ count }) => count);
}

/** `etcd: `, to stand before a line. The kubelet goes without saying. */
export function programLabel({ program }: Pick<LineGroup, 'program'>): string {
  return program === null || program === 'kubelet' ? '' : `${program}: `;
}

/** One for each wording. `only` names its nodes, and is empty where it holds for all of them. */
export function distinctLimits({ limits, nodes }: Report): PlacedLimit[] {
  return groupsOf(limits, ({ text }) => text).map((same) => {
    const names = nodesOf(same);
    return { ...same[0], only: names.length < nodes.length ? names : [] };
  });
}

/** A limit with what it can hide and how to lift it. Only the full form names the rules, and the bare one no node. */
export function explainLimit(limit: PlacedLimit, form: keyof typeof NODES_NAMED = 'full'): string {
  const { text, only, blindRules, advice } = limit;
  const where = form !== 'bare' && only.length > 0 && `${listSome(only, NODES_NAMED[form])}:`;
  const blind =
    form === 'full'
      ? `Rules that can miss cases: ${blindRules.join(', ')}.`
      : `${plural(blindRules.length, 'rule')} can miss cases.`;
  return joinSome([where, text, blindRules.length > 0 && blind, advice], ' ');
}

/** What was not read, naming at `most` so many inputs, and then every limit in full. */
export function caveatsOf(report: Report, most: number): string[] {
  return [describeUnread(report, most), ...distinctLimits(report).map((limit) => explainLimit(limit))].filter(
    Boolean,
  );
}
