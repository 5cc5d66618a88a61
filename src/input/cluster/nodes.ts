// Which nodes a run is about.
import type { Node, NodeCondition, NodeSystemInfo, Pod } from 'kubernetes-types/core/v1.js';
import { unique } from '../../common/collections.js';
import { UserError } from '../../common/errors.js';
import { failureOf, type Kubectl } from './kubectl.js';
import { didYouMean } from '../../common/near-names.js';

export interface NodeChoice {
  node?: string;
  selector?: string;
  pod?: string;
  namespace?: string;
}

/** What its Node object says of a node. */
export interface ClusterNode extends Partial<NodeSystemInfo> {
  name: string;
  labels: Record<string, string>;
  conditions: NodeCondition[];
  /** The Ready condition, unless it is true. */
  notReady?: NodeCondition;
}

/** In the order of their names, and never none. */
export async function listNodes(kubectl: Kubectl, choice: NodeChoice): Promise<ClusterNode[]> {
  const { node, selector } = choice;
  // With labels given, a pod that is gone can still be looked for.
  const pod = selector ? undefined : choice.pod;
  const all = (await list<Node>(kubectl, 'nodes', selector ? [`--selector=${selector}`] : []))
    .map(describeNode)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (all.length === 0)
    throw new UserError(selector ? `no node has the labels ${selector}.` : 'the cluster has no nodes.');
  if (node === undefined && pod === undefined) return all;
  const wanted = node === undefined ? await nodesOfPod(kubectl, pod ?? '', choice) : [node];
  const chosen = all.filter(({ name }) => wanted.includes(name));
  if (chosen.length > 0) return chosen;
  const [missing = ''] = wanted;
  const names = all.map(({ name }) => name);
  const where = selector ? `has the labels ${selector}` : 'in the cluster';
  throw new UserError(`no node "${missing}" ${where}. ${didYouMean(missing, names)}`.trim());
}

async function nodesOfPod(kubectl: Kubectl, pod: string, choice: NodeChoice): Promise<string[]> {
  const slash = pod.indexOf('/');
  const namespace = slash < 0 ? choice.namespace : pod.slice(0, slash);
  const pods = await list<Pod>(kubectl, 'pods', [
    namespace ? `--namespace=${namespace}` : '--all-namespaces',
    `--field-selector=metadata.name=${pod.slice(slash + 1).replace(/[\\,=]/g, '\\$&')}`,
  ]);
  const nodes = unique(pods.flatMap(({ spec }) => spec?.nodeName ?? []));
  if (nodes.length > 0) return nodes;
  throw new UserError(
    pods.length > 0
      ? `pod "${pod}" is on no node yet, so no kubelet has logged it. kubectl describe pod says why.`
      : `no pod is named "${pod}" in the cluster now. For one that is gone, a UID or a container id, add --node or -l.`,
  );
}

async function list<Item>(kubectl: Kubectl, kind: string, flags: readonly string[]): Promise<Item[]> {
  try {
    return (await kubectl.list<Item>([kind, ...flags, '--output=json'])).items;
  } catch (error) {
    throw new UserError(`cannot list the ${kind}: ${failureOf(error).message}.`);
  }
}

function describeNode({ metadata: { name = '', labels = {} } = {}, status }: Node): ClusterNode {
  const conditions = status?.conditions ?? [];
  const notReady = conditions.find((each) => each.type === 'Ready' && each.status !== 'True');
  return { ...status?.nodeInfo, name, labels, conditions, notReady };
}
