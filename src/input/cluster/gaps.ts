// What could not be fetched, and what would help. Nodes with the same trouble get the same words, so that a report
// says it once.
import { groupsOf, unique } from '../../common/collections.js';
import { UserError } from '../../common/errors.js';
import { formatCount, listSome, plural } from '../../common/strings.js';
import { limit } from '../../model/limit.js';
import type { Limit } from '../../model/report.js';
import { KUBELET_LIMIT_SECONDS } from './journal-reply.js';
import type { KubectlError } from './kubectl.js';
import type { ClusterNode } from './nodes.js';

const NODES_NAMED = 10;
const TROUBLES_TOLD = 3;
const TURN_ON_QUERY =
  "Set enableSystemLogQuery: true in the kubelet's configuration (before 1.36 also the NodeLogQuery feature gate), or use --on-nodes.";
const ASK_FOR_LESS = 'Give a shorter --since, or use --on-nodes.';
const READ_ON_NODE = 'Use --on-nodes, or run journalctl on the node.';
export const DISABLED = /(?:logs endpoint is|Debug endpoints are) disabled/;

/** A sentence for each trouble that left a kubelet's lines unread, the commonest first. `total` counts the nodes. */
export function describeGaps(limits: readonly Limit[], total: number): string[] {
  const unread = limits.filter(({ kind }) => kind === 'node-not-read' || kind === 'node-partly-read');
  const alike = groupsOf(unread, ({ text }) => text).sort((a, b) => b.length - a.length);
  return alike.map((same) => {
    const names = unique(same.map(({ node }) => node ?? ''));
    const share = `${formatCount(names.length)} of ${plural(total, 'node')}`;
    return `${share} (${listSome(names, NODES_NAMED)}): ${same[0].text} ${same[0].advice ?? ''}`.trimEnd();
  });
}

export function nothingRead(limits: readonly Limit[], total: number): UserError {
  const troubles = describeGaps(limits, total);
  const more = troubles.length > TROUBLES_TOLD ? ' Other nodes failed for other reasons.' : '';
  return new UserError(
    `nothing could be read from the cluster. ${troubles.slice(0, TROUBLES_TOLD).join(' And ')}${more}`,
  );
}

function notRead(reason: string, advice: string): Limit {
  return limit('node-not-read', null, `No log was read: ${reason}.`, advice);
}

function partlyRead(text: string, advice: string): Limit {
  return limit('node-partly-read', null, text, advice);
}

export const HANDLER_OFF = notRead(
  'the kubelet serves no logs',
  "Set enableDebuggingHandlers and enableSystemLogHandler in the kubelet's configuration, or use --on-nodes.",
);
export const NO_ENTRIES = notRead('the journal has no lines for this time', 'Give an earlier --since.');
export const CUT = partlyRead(
  `The reply was cut short, as it is at the kubelet's limit of ${KUBELET_LIMIT_SECONDS}s, so the newest lines are missing.`,
  ASK_FOR_LESS,
);
export const TOO_SLOW = notRead(
  `the kubelet found no line within its ${KUBELET_LIMIT_SECONDS}s`,
  ASK_FOR_LESS,
);
export const RKE2_KUBELET = partlyRead(
  "RKE2 keeps the kubelet's own log where the kubelet does not serve it.",
  'Give klf /var/lib/rancher/rke2/agent/logs/kubelet.log from the node.',
);

/** `failure` is that of fetching the file, where there is one. */
export function noKernel(failure: KubectlError | null): Limit {
  const why = failure
    ? `their file was not read whole (${failure.message})`
    : 'the kubelet serves no kern.log or messages';
  const text = `The kernel's lines are missing, and with them its OOM kills, lockups and disk errors: ${why}.`;
  return limit('no-kernel-lines', null, text, 'Use --on-nodes, or run journalctl -k on the node.');
}

export function refused({ status, message }: KubectlError, node: ClusterNode): Limit {
  // The kubelet, too, may refuse: then it is the API server that lacks a right, and not the user.
  if (status === 'Forbidden' && message.includes('"nodes/proxy"'))
    return notRead(
      'you may not get nodes/proxy',
      'Ask for "get" on nodes/proxy. It also allows running commands in every container of the node.',
    );
  if (status === 'MethodNotAllowed' || DISABLED.test(message)) return HANDLER_OFF;
  if (node.notReady)
    return notRead(
      `the node is not Ready, and the request failed (${message})`,
      'Read its journal over ssh or from its console.',
    );
  return notRead(
    message,
    'Check that the kubelet answers, and that the API server can reach its port and is let in.',
  );
}

export function brokeOff({ message }: KubectlError): Limit {
  return partlyRead(`The reply broke off (${message}), so the newest lines are missing.`, ASK_FOR_LESS);
}

export function complained(error: string): Limit {
  return partlyRead(`Part of the log is missing: the kubelet says "${error}".`, READ_ON_NODE);
}

/** What came of reading the files at `paths`. `error` is the answer to the query, or null where that is off. */
export function fromFiles(error: string | null, paths: string[], read: string[], node: ClusterNode): Limit {
  const why = error === null ? 'the log query is off' : `the log query gives "${error}"`;
  const advice = error === null ? TURN_ON_QUERY : READ_ON_NODE;
  if (paths.length === 0)
    return notRead(
      `${why}, and /var/log has no file with the kubelet's log`,
      node.osImage?.startsWith('Talos') ? 'Pipe in: talosctl logs kubelet' : advice,
    );
  if (read.length === 0) return notRead(`${why}, and the files in /var/log gave nothing`, advice);
  const names = read.map((path) => path.replace(/^journal\/.*\//, 'journal/…/')).join(' and ');
  const text = `Read from ${names} in /var/log, back to the last rotation: ${why}.`;
  return limit('fetched-files', null, text, advice);
}

export function fileNotRead(path: string, { message }: KubectlError): Limit {
  return partlyRead(`/var/log/${path} was not read whole: ${message}.`, READ_ON_NODE);
}
