import type { Node } from '../../model/report.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';
import { joinFlag } from '../flags.js';
import type { Context } from './context.js';
import { NOT_YET } from './outline.js';

export function describeNode(node: NodeTimeline, context: Context): Node {
  return {
    name: node.name,
    aliases: [...node.aliases],
    kubeletVersion: node.runs.all.findLast(({ version }) => version !== null)?.version ?? null,
    runtime:
      node.runtime && context.text.quote(`${node.runtime.runtime} ${node.runtime.version}`.trim(), 100),
    platform: node.platform,
    flags: Array.from(node.flags, ([name, value]) => context.text.quote(joinFlag(name, value))),
    firstSeen: context.timestampIfAny(node.firstSeen),
    lastSeen: context.timestampIfAny(node.lastSeen),
    runs: node.runs.all.map(({ pid, from, to, version, verbosity }) => ({
      pid: pid || null,
      from: context.timestamp(from),
      to: context.timestamp(to),
      version,
      verbosity,
    })),
    notReady: node
      .all('node-not-ready')
      .filter(({ first }) => first.timed)
      .map(({ time }) => ({
        from: context.timestamp(time),
        to: context.timestampIfAny(node.after(time, ['node-ready'])?.time),
      })),
    timeline: NOT_YET,
  };
}
