// The nodes and pods that a user means by a name. Each throws if there is none. Null means all.
import { unique } from '../common/collections.js';
import { UserError } from '../common/errors.js';
import { didYouMean } from '../common/near-names.js';
import { listSome } from '../common/strings.js';
import type { Node, Pod } from '../model/report.js';
import { idsOf, podLabel, shortUid } from './names.js';

const SHORTEST_PREFIX = 4;

export function findNodes(nodes: Node[], wanted: string | null): Node[] {
  if (wanted === null) return nodes;
  // Either may have a domain that the other lacks.
  const fits = (name: string | null) =>
    `${name ?? ''}.`.startsWith(`${wanted}.`) ||
    (/^[\w.-]+$/.test(wanted) && wanted.startsWith(`${name ?? ''}.`));
  const matching = nodes.filter(({ name, aliases }) => [name, ...aliases].some(fits));
  const known = nodes.flatMap(({ name }) => name ?? []);
  if (matching.length === 0) throw notHere(`node "${wanted}"`, 'node', known);
  return matching;
}

export function findPods(pods: Pod[], namespace: string | null, query: string | null): Pod[] {
  if (namespace === null) return query === null ? pods : podsCalled(pods, query);
  const inNamespace = pods.filter((pod) => pod.namespace === namespace);
  const known = pods.flatMap((pod) => pod.namespace ?? []);
  if (inNamespace.length === 0) throw notHere(`pod of namespace "${namespace}"`, 'namespace', known);
  if (query === null) return inNamespace;
  const elsewhere = pods.find(({ name }) => name === query)?.namespace;
  if (elsewhere && !inNamespace.some(({ name }) => name === query))
    throw new UserError(`pod "${query}" is in namespace ${elsewhere}, not ${namespace}.`);
  return podsCalled(inNamespace, query);
}

function notHere(what: string, noun: string, known: string[]): UserError {
  const hint = known.length > 0 ? `It has ${listSome(unique(known), 5)}.` : `Its lines name no ${noun}.`;
  return new UserError(`no ${what} in this log. ${hint}`);
}

/**
 * The pod that a user means by a name, `namespace/name`, a UID or a container id, or the start of
 * either. A name that was reused gives each pod that had it.
 */
function podsCalled(pods: readonly Pod[], query: string): Pod[] {
  const named = pods.filter(
    (pod) =>
      pod.name === query ||
      podLabel(pod) === query ||
      (pod.namespace === null && query.endsWith(`/${pod.name ?? '/'}`)),
  );
  if (named.length > 0) {
    const labels = unique(named.filter(({ namespace }) => namespace !== null).map(podLabel));
    if (labels.length > 1)
      throw new UserError(`"${query}" is ambiguous. Give one of ${listSome(labels, 4)}.`);
    return named;
  }
  const id = query.replace(/^[\w-]+:\/\//, '').toLowerCase();
  const identified =
    id.length < SHORTEST_PREFIX ? [] : pods.filter((pod) => idsOf(pod).some((known) => known.startsWith(id)));
  if (unique(identified.map(({ uid }) => uid)).length > 1) {
    const choices = identified.map((pod) => `${pod.uid ?? ''} (${podLabel(pod)})`);
    throw new UserError(`"${query}" is ambiguous. Give more of it: ${listSome(choices, 3)}.`);
  }
  if (identified.length === 0)
    throw new UserError(`no pod "${query}" in this log. ${suggestion(pods, query)}`);
  return identified;
}

function suggestion(pods: readonly Pod[], query: string): string {
  const names = pods.map((pod) =>
    query.includes('/') && pod.name ? podLabel(pod) : (pod.name ?? shortUid(pod.uid ?? '')),
  );
  const nameless = pods.some(({ name }) => name === null) ? 'known here only by its UID, ' : '';
  const elsewhere = `It may be ${nameless}in a rotated log or on another node; "klf pods" lists what is here.`;
  return didYouMean(query, names) || elsewhere;
}
