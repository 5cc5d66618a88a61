// A cluster as an input: each node's logs and Events, in the order of the nodes' names.
import { Readable } from 'node:stream';
import { pMapIterable } from 'p-map';
import { formatCount, plural } from '../../common/strings.js';
import { formatDuration } from '../../common/time.js';
import { limit } from '../../model/limit.js';
import type { Account } from '../account.js';
import type { NamedBytes } from '../source.js';
import { fetchEvents } from './events.js';
import { describeGaps, nothingRead } from './gaps.js';
import { failureOf, Kubectl } from './kubectl.js';
import { NodeLogs, type Period } from './node-logs.js';
import { listNodes, type NodeChoice } from './nodes.js';

const NODES_AT_A_TIME = 6;
const GRAVEST_FIRST = ['node-not-read', 'node-partly-read', 'fetched-files', 'no-kernel-lines'];

interface ClusterRequest extends NodeChoice {
  context?: string;
  kubeconfig?: string;
  period: Period;
  /** Whether the period is klf's choice, which the report then states. */
  isDefaultPeriod: boolean;
}

export async function* fetchCluster(
  request: ClusterRequest,
  account: Account,
  onStep: (step: string) => void,
): AsyncGenerator<NamedBytes> {
  const { period, context, kubeconfig } = request;
  onStep('listing the nodes');
  const stop = new AbortController();
  let all: NodeLogs[] = [];
  try {
    const kubectl = new Kubectl({ context, kubeconfig });
    const nodes = await listNodes(kubectl, request);
    onStep('listing the Events');
    const events = await fetchEvents(kubectl, nodes, period.since).catch((error: unknown) => {
      const { status, message } = failureOf(error);
      const why = status === 'Forbidden' ? 'you may not list events in all namespaces' : message;
      account.add({ source: null, node: null, read: 'none', reason: `the cluster gave no Events (${why})` });
    });

    all = nodes.map((node) => new NodeLogs(kubectl, node, period, stop.signal));
    let [done, files] = [0, 0];
    const showProgress = () => onStep(`${formatCount(done++)} of ${plural(nodes.length, 'node')}`);
    showProgress();
    for await (const logs of pMapIterable(all, (each) => each.fetch(), { concurrency: NODES_AT_A_TIME })) {
      account.listedNodes.push(logs.node.name);
      const found = filesOf(logs, events?.get(logs.node.name) ?? []);
      files += found.length;
      yield* found;
      logs.close();
      showProgress();
    }
    const unplaced = events?.get(null);
    if (unplaced && (request.node ?? request.selector ?? request.pod) === undefined)
      yield { name: 'cluster!events', bytes: asLines(unplaced) };

    const limits = all.flatMap(({ node, gaps }) => gaps.map((gap) => ({ ...gap, node: node.name })));
    limits.sort((a, b) => GRAVEST_FIRST.indexOf(a.kind) - GRAVEST_FIRST.indexOf(b.kind));
    if (files === 0) throw nothingRead(limits, nodes.length);
    for (const warning of describeGaps(limits, nodes.length)) account.warn(warning);
    // The report's account of the nodes is made from these.
    account.fetchLimits.push(...limits);
    if (!request.isDefaultPeriod) return;
    const text = `Journals and Events were fetched for the last ${formatDuration(period.now - period.since)}.`;
    account.fetchLimits.push(limit('fetched-since', null, text, '--since goes further back.'));
  } finally {
    stop.abort();
    for (const logs of all) logs.close();
  }
}

function filesOf({ node, logs }: NodeLogs, events: readonly string[]): NamedBytes[] {
  const { name, conditions, notReady } = node;
  // The Events of a node that has been down for long have expired, but its conditions stay.
  const state = notReady
    ? [JSON.stringify({ kind: 'Node', metadata: { name }, status: { conditions } })]
    : [];
  const objects = [...events, ...state];
  const files = objects.length > 0 ? [...logs, { name: 'events', bytes: asLines(objects) }] : logs;
  // Named like an archive's member: a report that is shared drops folders, and would drop the node.
  return files.map((file) => ({ ...file, name: `${name}!${file.name}`, node: name }));
}

function asLines(lines: readonly string[]): Readable {
  return Readable.from(lines.map((line) => Buffer.from(`${line}\n`)));
}
