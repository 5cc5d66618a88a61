// Each report was made alone, so its node names, source names and ids may be another's too.
import { groupBy, unique } from '../../common/collections.js';
import type { Report } from '../../model/report.js';
import { withSoundLinks } from '../links.js';
import { mapSources } from '../map-strings.js';
import { UniqueNames } from '../unique-names.js';

type Name = string | null;

export interface SavedReport {
  file: string;
  report: Report;
}

export function keepApart(saved: readonly SavedReport[]): Report[] {
  const labels = labelsOf(saved);
  const nodes = apart(
    saved.map(({ report }) => report.nodes),
    (name, index) => `${name ?? 'unnamed'} (${labels[index] ?? ''})`,
  );
  const owners = nodes.map(([first], index) => first?.[1] ?? labels[index]);
  const sources = apart(
    saved.map(({ report }) => report.input.sources),
    (name, index) => `${owners[index] ?? ''}!${name ?? ''}`,
  );
  const ids = new UniqueNames();
  return saved.map(({ report }, index) => {
    const renamed = mapSources(withSoundLinks(report, ids), (name) => sources[index]?.get(name) ?? name);
    return withNodeNames(renamed, nodes[index] ?? new Map<never, never>());
  });
}

/** Each list's new names by its old ones. One that is missing, or that several lists have, is qualified. */
function apart(
  lists: { name: Name }[][],
  qualify: (name: Name, list: number) => string,
): Map<Name, string>[] {
  const names = lists.map((list) => unique(list.map(({ name }) => name)));
  const uses = groupBy(names.flat(), (name) => name);
  const taken = new UniqueNames();
  const wishOf = (name: Name, list: number) =>
    name !== null && uses.get(name)?.length === 1 ? name : qualify(name, list);
  return names.map((own, list) => new Map(own.map((name) => [name, taken.take(wishOf(name, list))])));
}

/** The file's name where it tells the report apart. That of an anonymized one may be its node's real name. */
function labelsOf(saved: readonly SavedReport[]): string[] {
  const stems = saved.map(({ file }) => file.replace(/^.*[/\\!]|\.json(?:\.\w+)?$/g, ''));
  const isRepeated = (stem: string) => stems.indexOf(stem) < stems.lastIndexOf(stem);
  return stems.map((stem, index) =>
    isRepeated(stem) || saved[index]?.report.redaction.anonymized ? `report ${index + 1}` : stem,
  );
}

function withNodeNames(report: Report, names: Map<Name, string>): Report {
  // What an entry with no node is about differs from list to list.
  const moved = <Item extends { node: string | null }>(items: Item[], unnamed = names.get(null) ?? null) =>
    items.map((item) => ({
      ...item,
      node: item.node === null ? unnamed : (names.get(item.node) ?? item.node),
    }));
  const [onlyNode = null] = names.size === 1 ? names.values() : [];
  return {
    ...report,
    nodes: report.nodes.map((node) => {
      const name = names.get(node.name) ?? null;
      // So that --node still finds it.
      const former = node.name === null || node.name === name ? [] : [node.name];
      return { ...node, name, aliases: [...node.aliases, ...former] };
    }),
    input: { ...report.input, account: moved(report.input.account, null) },
    pods: moved(report.pods),
    findings: moved(report.findings),
    harmless: moved(report.harmless),
    unexplained: moved(report.unexplained),
    // A limit with no node is about its whole report, which is now only a part.
    limits: moved(report.limits, onlyNode),
  };
}
