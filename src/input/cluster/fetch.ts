// A cluster as an input: each node's logs and Events, in the order of the nodes' names.
import { Readable } from 'node:stream';
import { pMapIterable } from 'p-map';
import { groupsOf, maxBy, unique } from '../../common/collections.js';
import { UserError } from '../../common/errors.js';
import { formatCount, listSome, plural } from '../../common/strings.js';
import { formatDuration } from '../../common/time.js';
import type { Limit } from '../../model/report.js';
import type { Account } from '../account.js';
import type { NamedBytes } from '../source.js';
import { fetchEvents } from './events.js';
import { type Gap, limitOf } from './gaps.js';
import { type ClusterTarget, failureOf, Kubectl } from './kubectl.js';
import { NodeLogs, type Period } from './node-logs.js';
import { type ClusterNode, listNodes, type NodeChoice } from './nodes.js';

const NODES_AT_A_TIME = 6;
const NODES_NAMED = 10;
const PROGRESS_MILLISECONDS = 500;
const GRAVEST_FIRST: Gap['kind'][] = [
  'node-not-read',
  'node-partly-read',
  'fetched-files',
  'no-kernel-lines',
];

interface ClusterRequest extends ClusterTarget, NodeChoice {
  period: Period;
  /** Whether the period is klf's choice, which the report then states. */
  isDefaultPeriod: boolean;
}

export async function* fetchCluster(
  request: ClusterRequest,
  account: Account,
  onStep: (step: string) => void,
): AsyncGenerator<NamedBytes> {
  const { period } = request;
  let step = 'listing the nodes';
  const ticker = setInterval(() => onStep(step), PROGRESS_MILLISECONDS).unref();
  const stop = new AbortController();
  let all: NodeLogs[] = [];
  try {
    const kubectl = new Kubectl(request);
    const nodes = await listNodes(kubectl, request);
    step = 'listing the Events';
    let noEvents = '';
    const events = await fetchEvents(kubectl, nodes, period.since).catch((error: unknown) => {
      const { status, message } = failureOf(error);
      noEvents = `no Events (${status === 'Forbidden' ? 'you may not list events in all namespaces' : message})`;
    });

    all = nodes.map((node) => new NodeLogs(kubectl, node, period, stop.signal));
    let [done, files] = [0, 0];
    const progress = () => `${formatCount(done)} of ${plural(nodes.length, 'node')}`;
    step = progress();
    for await (const logs of pMapIterable(all, (each) => each.fetch(), { concurrency: NODES_AT_A_TIME })) {
      account.listedNodes.push(logs.node.name);
      const found = filesOf(logs, events?.get(logs.node.name) ?? []);
      files += found.length;
      yield* found;
      logs.close();
      done++;
      step = progress();
    }
    const unplaced = events?.get(null);
    if (unplaced && (request.node ?? request.selector ?? request.pod) === undefined)
      yield { name: 'cluster!events', bytes: asLines(unplaced) };

    const limits = all.flatMap(({ node, gaps }) => gaps.map((gap) => limitOf(gap, node.name)));
    if (files === 0) throw new UserError(explainNothing(limits, nodes));
    reportGaps(limits, nodes.length, noEvents, account);
    if (!request.isDefaultPeriod) return;
    const text = `Journals and Events were fetched for the last ${formatDuration(period.now - period.since)}.`;
    account.fetchLimits.push(
      limitOf({ kind: 'fetched-since', text, advice: '--since goes further back.' }, null),
    );
  } finally {
    clearInterval(ticker);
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

const namesOf = (limits: readonly Limit[]) => unique(limits.map(({ node }) => node ?? ''));

function explainNothing(limits: readonly Limit[], nodes: readonly ClusterNode[]): string {
  const failures = limits.filter(({ kind }) => kind === 'node-not-read');
  const alike = groupsOf(failures, ({ text }) => text);
  const same = maxBy(alike, ({ length }) => length);
  const start = `nothing could be read from the cluster (${plural(nodes.length, 'node')}).`;
  if (!same) return start;
  const { text, advice } = same[0];
  return `${start} On ${listSome(namesOf(same), 3)}: ${text.replace('No log was read: ', '')} ${advice ?? ''}`;
}

/** Each gap is a limit, from which the report's account is made. One warning sums them up. */
function reportGaps(limits: readonly Limit[], total: number, noEvents: string, account: Account): void {
  const ofKind = (wanted: Gap['kind']) => limits.filter(({ kind }) => kind === wanted);
  const from = (what: string, names: readonly string[]) =>
    names.length > 0 &&
    `${what} from ${formatCount(names.length)} of ${plural(total, 'node')} (${listSome(names, NODES_NAMED)})`;
  const missing = [
    from('no log', namesOf(ofKind('node-not-read'))),
    from('only part of the log', namesOf(ofKind('node-partly-read'))),
    noEvents,
  ].filter(Boolean);
  if (missing.length > 0) account.warn(`the cluster gave ${missing.join('; ')}`);
  if (noEvents)
    account.add({ source: null, node: null, read: 'none', reason: `the cluster gave ${noEvents}` });
  account.fetchLimits.push(...GRAVEST_FIRST.flatMap(ofKind));
}
