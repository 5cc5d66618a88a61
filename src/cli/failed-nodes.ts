// What --on-nodes says of the nodes from which no report came back.
import { describeGaps } from '../input/cluster/gaps.js';
import type { Failure } from '../input/cluster/on-nodes/job-state.js';
import { limit } from '../model/limit.js';
import type { Limit, Node, Report } from '../model/report.js';
import { unreadNodes } from '../report/account.js';
import { LogText } from '../report/log-text.js';

export function noReport({ node, reason, advice }: Failure & { node: string }): Limit {
  return limit('node-not-read', node, new LogText(true).quote(`No report came back: ${reason}.`), advice);
}

/** One of the reports carries the nodes that have none into the merged one. */
export function withFailures(saved: Buffer, failures: readonly Limit[], total: number): Buffer {
  const report = JSON.parse(saved.toString()) as Report;
  report.input.warnings.push(...describeGaps(failures, total));
  report.input.account.unshift(...unreadNodes(failures));
  report.nodes.push(...failures.map(({ node }) => unknownNode(node)));
  report.limits.unshift(...failures);
  return Buffer.from(JSON.stringify(report));
}

function unknownNode(name: string | null): Node {
  return {
    name,
    aliases: [],
    kubeletVersion: null,
    runtime: null,
    platform: { distribution: null, runtime: null, os: null },
    flags: [],
    firstSeen: null,
    lastSeen: null,
    runs: [],
    notReady: [],
    timeline: [],
  };
}
