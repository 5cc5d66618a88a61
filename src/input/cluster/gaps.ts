// What could not be fetched, and what would help. Nodes with the same trouble get the same words, so that a report
// says it once.
import type { Limit } from '../../model/report.js';
import { KUBELET_LIMIT_SECONDS } from './journal-reply.js';
import type { KubectlError } from './kubectl.js';
import type { ClusterNode } from './nodes.js';

export interface Gap {
  /** The last two leave nothing of the kubelet's log missing. */
  kind: 'node-not-read' | 'node-partly-read' | 'fetched-files' | 'no-kernel-lines';
  text: string;
  advice: string;
}

const TURN_ON_QUERY =
  "Set enableSystemLogQuery: true in the kubelet's configuration (before 1.36 also the NodeLogQuery feature gate), or use --on-nodes.";
const ASK_FOR_LESS = 'Give a shorter --since, or use --on-nodes.';
const READ_ON_NODE = 'Use --on-nodes, or run journalctl on the node.';
export const DISABLED = /(?:logs endpoint is|Debug endpoints are) disabled/;

export function limitOf(gap: Pick<Limit, 'kind' | 'text' | 'advice'>, node: string | null): Limit {
  return { ...gap, node, blindRules: [] };
}

function notRead(reason: string, advice: string): Gap {
  return { kind: 'node-not-read', text: `No log was read: ${reason}.`, advice };
}

function partlyRead(text: string, advice: string): Gap {
  return { kind: 'node-partly-read', text, advice };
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
export function noKernel(failure: KubectlError | null, node: ClusterNode): Gap {
  const why = failure
    ? `their file was not read whole (${inGeneral(failure, node)})`
    : 'the kubelet serves no kern.log or messages';
  return {
    kind: 'no-kernel-lines',
    text: `The kernel's lines are missing, and with them its OOM kills, lockups and disk errors: ${why}.`,
    advice: 'Use --on-nodes, or run journalctl -k on the node.',
  };
}

export function refused(failure: KubectlError, node: ClusterNode): Gap {
  const { status, message } = failure;
  // The kubelet, too, may refuse: then it is the API server that lacks a right, and not the user.
  if (status === 'Forbidden' && message.includes('"nodes/proxy"'))
    return notRead(
      'you may not get nodes/proxy',
      'Ask for "get" on nodes/proxy. It also allows running commands in every container of the node.',
    );
  if (status === 'MethodNotAllowed' || DISABLED.test(message)) return HANDLER_OFF;
  const reason = inGeneral(failure, node);
  if (node.notReady)
    return notRead(
      `the node is not Ready, and the request failed (${reason})`,
      'Read its journal over ssh or from its console.',
    );
  return notRead(
    reason,
    'Check that the kubelet answers, and that the API server can reach its port and is let in.',
  );
}

export function brokeOff(failure: KubectlError, node: ClusterNode): Gap {
  const text = `The reply broke off (${inGeneral(failure, node)}), so the newest lines are missing.`;
  return partlyRead(text, ASK_FOR_LESS);
}

export function complained(error: string): Gap {
  return partlyRead(`Part of the log is missing: the kubelet says "${error}".`, READ_ON_NODE);
}

/** What came of reading the files at `paths`. `error` is the answer to the query, or null where that is off. */
export function fromFiles(error: string | null, paths: string[], read: string[], node: ClusterNode): Gap {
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
  return { kind: 'fetched-files', text, advice };
}

export function fileNotRead(path: string, failure: KubectlError, node: ClusterNode): Gap {
  return partlyRead(`/var/log/${path} was not read whole: ${inGeneral(failure, node)}.`, READ_ON_NODE);
}

/** Without the node's own name and address. */
function inGeneral({ message }: KubectlError, { name }: ClusterNode): string {
  return message
    .replace(/^error trying to reach service: /, '')
    .replace(/ (?:[\d.]+|\[[\da-f:]+\]):\d+(?:->\S+:\d+)?(?=: )/g, '')
    .replaceAll(` "${name}"`, '');
}
