// How the nodes of two reports are set up differently.
import { isDeepStrictEqual } from 'node:util';
import { groupBy, unique } from '../../common/collections.js';
import type { Node } from '../../model/report.js';
import { withoutNode } from '../fingerprint.js';
import { splitFlag } from '../flags.js';

/** Each side has every value that one of its nodes has. */
export interface Difference {
  name: string;
  a: string[];
  b: string[];
}

type Setting = [name: string, value: string | null];

/** Of these, only whether they are set is news. */
const PER_NODE = new Set(['hostname-override', 'node-ip', 'provider-id']);
const PER_NODE_LABEL = /((?:hostname|instance-id)=)[^,]+/g;
/** Their order means nothing. */
const SETS = new Set(['feature-gates', 'node-labels', 'register-with-taints', 'allowed-unsafe-sysctls']);
const PAIRS = /^[^,=<]+[=<][^,]*(?:,[^,=<]+[=<][^,]*)+$/;

/** What one side does not show is not known to differ: a flag that it lacks comes with the version. */
export function differences(
  a: readonly Node[],
  b: readonly Node[],
  settingsOf: (node: Node) => Setting[],
): Difference[] {
  const byName = (nodes: readonly Node[]) => groupBy(nodes.flatMap(settingsOf), ([name]) => name);
  const valuesOf = (same: Setting[] = []) => unique(same.flatMap(([, value]) => value ?? [])).sort();
  const ofB = byName(b);
  return [...byName(a)]
    .map(([name, same]) => ({ name, a: valuesOf(same), b: valuesOf(ofB.get(name)) }))
    .filter(({ a, b }) => a.length > 0 && b.length > 0 && !isDeepStrictEqual(a, b));
}

export function versionsOf({ kubeletVersion: kubelet, runtime, platform }: Node): Setting[] {
  const { distribution, os } = platform;
  return Object.entries({ kubelet, runtime, distribution, os });
}

/** With `…` for what is the node's own. */
export function lastingFlags(node: Node): Setting[] {
  const flags = new Map(node.flags.map(splitFlag));
  const addresses = (flags.get('node-ip') ?? '').split(',').filter((address) => !/^[0.:]*$/.test(address));
  const own = [node.name, ...node.aliases, ...addresses];
  return Array.from(flags, ([name, given]) => {
    if (PER_NODE.has(name)) return [name, given && '…'];
    const value = own.reduce<string>(withoutNode, given).replace(PER_NODE_LABEL, '$1…');
    return [name, SETS.has(name) || PAIRS.test(value) ? value.split(',').sort().join(',') : value];
  });
}
