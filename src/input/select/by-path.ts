// What the path of a file in a folder or archive says about it.
import type { LogOwner } from '../../model/container-log.js';
import {
  ABOUT_A_NODE,
  DOCKER_LOG,
  NODE_LOG_NAME,
  NODE_LOG_WORD,
  OTHER_COMPONENT,
  OTHER_SERVICE,
  WHOLE_JOURNAL_COMMAND,
} from '../../vocabulary/paths.js';
import { listedNode } from './layouts.js';
import { ownerOf } from './log-owner.js';

/**
 * `likely` needs only to look like a log. `possible` has to show a node's lines. `unlikely` is named after another
 * program, whose log may quote a node's words, so a line has to show that a node's program wrote it.
 */
export type LogLikelihood = 'likely' | 'possible' | 'unlikely' | 'no';

export interface Found {
  likelihood: LogLikelihood;
  /** Set if its path is that of a container's log. A kubelet may run as a container. */
  owner: LogOwner | null;
}

const NOT_A_LOG =
  /\.(?:ya?ml|toml|conf|cfg|ini|service|socket|crt|key|pem|md|html?|xml|go|[cm]?js|ts|py|sh|ps1|jar|so|db|png|jpe?g|svg|pdf)(?:\.(?:gz|xz|zst|bz2|lz4))?$|^\._|^systemctl[_.]|^user-.*\.journal/;
const POD_FOLDER = /(?:^|\/)(?:pods|containers|namespaces|(?:pod|container|kubernetes)[-_]?logs)\//;
const NO_LOGS_FOLDER = /(?:^|\/)(?:\.git|node_modules|__macosx|proc|sys)\//;
/** Such a file is named after its node, and its lines name no program. */
const IN_DMESG_FOLDER = /(?:^|\/)dmesg\/[^/]+$/;
const PROGRAM_ALONE =
  /(?:^|[/\\!])(?:kube-(?:apiserver|controller-manager|scheduler|proxy)|etcd|coredns|audit)(?:-\d{4}-[^/\\!]{0,80})?\.[^/\\!]*$/;

/** For a file that cannot be looked into. `etcd.log.bz2` is plainly another program's, but not `etcd-1.log.bz2`. */
export function mayBeNodeLog(name: string, found?: Found): boolean {
  return found?.likelihood !== 'no' && !(found?.likelihood === 'unlikely' && PROGRAM_ALONE.test(name));
}

/** Null for a file of no use. `inside` is the part of its name after the folder or archive. */
export function judgeFound(name: string, inside: string, mayBeContainerLog = true): Found | null {
  const likelihood = judgePath(inside);
  const owner = mayBeContainerLog ? ownerOf(name) : null;
  return likelihood !== 'no' || owner || listedNode(name) ? { likelihood, owner } : null;
}

/** `path` starts inside the folder or archive. */
export function judgePath(path: string): LogLikelihood {
  const lower = path.toLowerCase();
  const name = lower.slice(lower.lastIndexOf('/') + 1);
  if (NOT_A_LOG.test(name) || OTHER_SERVICE.test(lower) || ABOUT_A_NODE.test(lower)) return 'no';
  // A log or a saved report is often named after its node, and a node may be named `etcd-1`.
  if (OTHER_COMPONENT.test(name)) return POD_FOLDER.test(lower) ? 'no' : 'unlikely';
  const named = NODE_LOG_WORD.test(name) || NODE_LOG_NAME.test(name) || WHOLE_JOURNAL_COMMAND.test(name);
  // A kubelet may run as a container, but a pod may also just be named after it.
  if (POD_FOLDER.test(lower)) {
    return named || lower.includes('/kubelet/') || DOCKER_LOG.test(name) ? 'possible' : 'no';
  }
  if (named) return 'likely';
  if (NO_LOGS_FOLDER.test(lower)) return 'no';
  return IN_DMESG_FOLDER.test(lower) ? 'likely' : 'possible';
}
