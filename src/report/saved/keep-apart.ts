// Each report was made alone, so its node names, source names and ids may be another's too.
import { groupBy, unique } from '../../common/collections.js';
import type { Report } from '../../model/report.js';
import { withSoundLinks } from '../links.js';
import { mapStrings } from '../map-strings.js';
import { UniqueNames } from '../unique-names.js';

export interface SavedReport {
  file: string;
  report: Report;
}

export function keepApart(saved: readonly SavedReport[]): Report[] {
  const labels = labelsOf(saved);
  const sharedNodes = shared(saved.map(({ report }) => report.nodes.map(({ name }) => name)));
  const sharedSources = shared(saved.map(({ report }) => report.input.sources.map(({ name }) => name)));
  const [nodeNames, sourceNames, ids] = [new UniqueNames(), new UniqueNames(), new UniqueNames()];
  return saved.map(({ report }, index) => {
    const label = labels[index] ?? '';
    const nodes = nodeNames.give(
      report.nodes.map(({ name }) => name),
      (name) => (name === null || sharedNodes.has(name) ? `${name ?? 'unnamed'} (${label})` : name),
    );
    const [owner = label] = nodes.values();
    const sources = sourceNames.give(
      report.input.sources.map(({ name }) => name),
      (name) => (sharedSources.has(name) ? `${owner}!${name}` : name),
    );
    return withNodeNames(withSourceNames(withSoundLinks(report, ids), sources), nodes);
  });
}

/** The file's name where it tells the report apart. That of an anonymized one may be its node's real name. */
function labelsOf(saved: readonly SavedReport[]): string[] {
  const stems = saved.map(({ file }) => file.replace(/^.*[/\\!]|\.json(?:\.\w+)?$/g, ''));
  const repeated = shared(stems.map((stem) => [stem]));
  return stems.map((stem, index) =>
    repeated.has(stem) || saved[index]?.report.redaction.anonymized ? `report ${index + 1}` : stem,
  );
}

/** What is in more than one list. */
function shared<Item>(lists: readonly Item[][]): Set<Item> {
  const groups = groupBy(lists.flatMap(unique), (item) => item);
  return new Set([...groups].filter(([, { length }]) => length > 1).map(([item]) => item));
}

function withSourceNames(report: Report, sources: Map<string, string>): Report {
  const renamed = mapStrings(report, (text, key) => (key === 'source' ? (sources.get(text) ?? text) : text));
  const named = report.input.sources.map((source) => ({ ...source, name: sources.get(source.name) ?? '' }));
  return { ...renamed, input: { ...renamed.input, sources: named } };
}

function withNodeNames(report: Report, names: Map<string | null, string>): Report {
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
