// Before reports had an account, they told what was not read in warnings and limits. The wordings are theirs.
import type { Reading, Report } from '../../model/report.js';
import { accountOf, unreadNodes } from '../account.js';

/** Nothing was lost, or a limit says the same of each node. */
const NO_ENTRY = /^(?:time goes backwards|no report from |the cluster gave (?!.*no Events))/;
const IN_PART = /^(?:stopped |skipped part|most of |line \S+ of |the cluster gave )/;

export function deriveAccount({ input: { sources, warnings }, limits, nodes }: Report): Reading[] {
  const onlyNode = nodes.length === 1 ? (nodes[0]?.name ?? null) : null;
  const onlySource = sources.length === 1 ? (sources[0]?.name ?? null) : null;
  const warned = warnings
    .filter((reason) => !NO_ENTRY.test(reason))
    .map((reason): Reading => {
      const words = ` ${reason.replaceAll(': ', ' ')} `;
      const source = sources.find(({ name }) => words.includes(` ${name} `))?.name ?? null;
      return { source, node: null, read: IN_PART.test(reason) ? 'part' : 'none', reason };
    });
  const dropped = limits
    .filter(({ kind }) => kind === 'rate-limited')
    .map(({ node, text }): Reading => ({ source: onlySource, node, read: 'part', reason: text }));
  const all = sources.map(({ name }) => ({ source: name, node: onlyNode }));
  return accountOf(all, [...unreadNodes(limits), ...warned, ...dropped]);
}
