// Each report was made alone, so its node names, source names and ids may be another's too.
import { groupBy, unique } from '../../common/collections.js';
import type { Report } from '../../model/report.js';
import { withSoundLinks } from '../links.js';
import { mapSources } from '../map-strings.js';
import { UniqueNames } from '../unique-names.js';

type Name = string | null;
type Named = { name: Name };

export interface SavedReport {
  file: string;
  report: Report;
}

export function keepApart(saved: readonly SavedReport[]): Report[] {
  const labels = labelsOf(saved);
  const renameNodes = renamer(saved.map(({ report }) => report.nodes));
  const renameSources = renamer(saved.map(({ report }) => report.input.sources));
  const ids = new UniqueNames();
  return saved.map(({ report }, index) => {
    const label = labels[index] ?? '';
    const nodes = renameNodes(report.nodes, (name) => `${name ?? 'unnamed'} (${label})`);
    const [owner = label] = nodes.values();
    const sources = renameSources(report.input.sources, (name) => `${owner}!${name ?? ''}`);
    const copy = mapSources(withSoundLinks(report, ids), (name) => sources.get(name) ?? name);
    setNodeNames(copy, nodes);
    return copy;
  });
}

/** Gives one list's new names by its old ones. One that is missing, or that several lists have, is qualified. */
function renamer(lists: Named[][]) {
  const namesIn = (list: Named[]) => unique(list.map(({ name }) => name));
  const uses = groupBy(lists.flatMap(namesIn), (name) => name);
  const taken = new UniqueNames();
  return (list: Named[], qualify: (name: Name) => string) => {
    const wishOf = (name: Name) => (name !== null && uses.get(name)?.length === 1 ? name : qualify(name));
    return new Map(namesIn(list).map((name) => [name, taken.take(wishOf(name))]));
  };
}

/** The file's name where it tells the report apart. That of an anonymized one may be its node's real name. */
function labelsOf(saved: readonly SavedReport[]): string[] {
  const stems = saved.map(({ file }) => file.replace(/^.*[/\\!]|\.json(?:\.\w+)?$/g, ''));
  const isRepeated = (stem: string) => stems.indexOf(stem) < stems.lastIndexOf(stem);
  return stems.map((stem, index) =>
    isRepeated(stem) || saved[index]?.report.redaction.anonymized ? `report ${index + 1}` : stem,
  );
}

function setNodeNames(report: Report, names: Map<Name, string>): void {
  const renamed = (name: Name) => names.get(name) ?? name;
  for (const list of [report.pods, report.findings, report.harmless, report.unexplained])
    for (const item of list) item.node = renamed(item.node);
  for (const entry of report.input.account) entry.node &&= renamed(entry.node);
  // A limit with no node is about its whole report, which is now only a part.
  const [onlyNode = null] = names.size === 1 ? names.values() : [];
  for (const limit of report.limits) limit.node = limit.node === null ? onlyNode : renamed(limit.node);
  for (const node of report.nodes) {
    // So that --node still finds it.
    if (node.name !== null && node.name !== renamed(node.name)) node.aliases.push(node.name);
    node.name = renamed(node.name);
  }
}
