// Which machine's folder a log lies in, by its path.

export interface Place {
  /** The same for all files of one machine. Null where the files of several machines share a folder. */
  folder: string | null;
  /** What the path calls the node. It is only a label, and null in doubt. */
  name: string | null;
}

/**
 * The most exact first. Each path starts with a slash, and a match ends where the machine's folder does. The group
 * `name` is the node's. So is `word`, unless it is a plain one such as `global`. A `shared` folder is of several.
 */
const LAYOUTS = [
  // sosreport. A label and a case id may follow the host, so the name is known only if it is one word or ends in a small number.
  /^.*\/sosreport-(?:(?<name>[^/-]+|[^/]+?\d(?<!\d{4}))(?:-\d{6,})?|[^/]+?)-(?:\d{4}-\d\d-\d\d|\d{14})[^/]*(?=\/)/,
  /^.*(?=\/sos_(?:commands|strings)\/)/, // sosreport, renamed
  // Rancher
  /^.*\/(?<name>[^/]+)-\d{4}-\d\d-\d\d_\d\d_\d\d_\d\d(?=\/(?:journald|system(?:info|logs)|rke2|k3s|k8s|kubeadm|docker|rancher|etcd|networking)\/|\/[^/]*$)/,
  /^.*(?=\/(?:systeminfo|systemlogs|rke2\/agent-logs)\/)/, // Rancher, renamed
  /^.*\/eks_i-[\da-f]+[^/]*(?=\/)/, // EKS
  /^.*\/aks_logs[^/]*(?=\/(?:collect|var)\/)/, // AKS
  /^.*(?=\/inspection-report\/)/, // MicroK8s
  /^.*\/host-collectors\/(?<name>[^/]+)(?=\/(?:journald|run-host|system)\/)/, // troubleshoot
  /^.*(?=\/host-collectors\/)/, // troubleshoot, run on the host as for k0s
  /^.*\/(?<word>[^/]+)(?=\/(?:service-logs|kubernetes-logs)\/)/, // Talos
  /\/config\/node\/logs\/(?<name>[^/]+)(?=\.log$)/, // OpenShift Insights
  /\/(?<shared>host_service_logs)\//, // must-gather, by role or for Windows
  /\/nodes\/(?<word>[^/]+)(?=\/[^/]+$)/, // must-gather
  /\/results\/(?<name>[^/]+)(?=\/systemd_logs[^/]*$)/, // Sonobuoy
  /\/plugins\/systemd[-_]logs\/results\/(?<name>[^/]+?)(?=(?:\.json)?$)/, // Sonobuoy, early
  /\/plugins\/[^/]+\/results\/(?<word>[^/]+)(?=\/)/, // Sonobuoy, other plugins
];

/** glog puts the host in a file's name, wherever the file lies. */
const GLOG = /\/kubelet(?:\.exe)?\.([^./]+)\.[^/]*\.log\.(?:INFO|WARNING|ERROR|FATAL)\.[^/]*$/;
/** Where a bundle lists the nodes of its cluster, with or without their logs. */
const LISTED_NODE = /\/cluster-scoped-resources\/core\/nodes\/([a-z\d][a-z\d.-]{0,252})\.yaml$/;

const GENERIC_WORD =
  'var|run|tmp|temp|home|root|data|logs?|journal|journald|syslog|system|systemd|kernel|kern|dmesg|messages|os|runtime|services?|host|kubelet|containerd|crio|docker|k8s|k3s|rke2|rancher|kubernetes|cluster|global|masters|workers|nodes|results?|artifacts|out|output|support|bundle|archives?|backups?|rotated|old|new|current|previous|latest|before|after|good|bad|today|yesterday|day|part|try|attempt|boot|test|case|ticket|incident|issue|downloads|desktop';
const GENERIC = new RegExp(
  `^(?:(?:(?:${GENERIC_WORD})(?![a-z])[-_.\\d]*)+|node|master|worker|agent|server|control-?plane|[-_.:\\dTZ]+|[\\da-f]{32})$`,
  'i',
);
const KIND_OF_LOG = new RegExp(`^(?:${GENERIC_WORD})$`, 'i');
const ADDRESS = /^\d{1,3}(?:\.\d{1,3}){3}$/;
const HOST_LIKE =
  /(?:^|-)(?:node|worker|master|minion|control-?plane)(?:-?[a-z]|-?\d[\w.-]*)?$|-(?:worker|master|minion)-[a-z]-\w{5}$|^(?:ip-\d+-\d|gke-|aks-|minikube(?:-m\d+)?$)/i;
const ARCHIVE_SUFFIX = /(?:\.tar(?:\.\w+)?|\.t[gx]z|\.zip)!/g;

export function placeOf(source: string): Place {
  const path = normalise(source);
  const { folder, name } = byLayout(path) ?? byOwnName(path);
  return { folder, name: GLOG.exec(path)?.[1] ?? name };
}

/** The node that a file stands for in a bundle's list of nodes. */
export function listedNode(source: string): string | null {
  return source.endsWith('.yaml') ? (LISTED_NODE.exec(normalise(source))?.[1] ?? null) : null;
}

/** What a file's name says besides the kind of log: `ash` in `ash-kubelet.log` and in `dmesg_ash.txt`. */
export function ownWordsOf(source: string): string {
  const file = normalise(source).split('/').at(-1) ?? '';
  const words = file
    .replace(/\.(?:log|txt|json)(?:[.-]\w+)*$|(?:\.\d+)?(?:\.(?:gz|xz|zst))?$/, '')
    .split(/[-_]/);
  return words.filter((word) => !KIND_OF_LOG.test(word)).join('-');
}

export function isHostName(name: string): boolean {
  return !isGeneric(name) && (ADDRESS.test(name) || HOST_LIKE.test(name));
}

function byLayout(path: string): Place | null {
  for (const layout of LAYOUTS) {
    const match = layout.exec(path);
    if (!match) continue;
    const { name, word, shared } = match.groups ?? {};
    if (shared) return { folder: null, name: null };
    const folder = path.slice(0, match.index + match[0].length);
    if (word) return { folder, name: isGeneric(word) ? null : word };
    return { folder: folder || '/', name: name ?? byOwnName(`${folder}/`).name };
  }
  return null;
}

/** Finds the nearest folder with a name of its own: `worker-1` in `worker-1/var/log/syslog`. */
function byOwnName(path: string): Place {
  const parts = path.split('/').slice(0, -1);
  const at = parts.findLastIndex((part) => !isGeneric(part));
  const name = parts[at] ?? '';
  return { folder: parts.slice(0, at + 1).join('/') || '/', name: isHostName(name) ? name : null };
}

/** An archive counts as a folder. */
function normalise(name: string): string {
  return `/${name.replace(ARCHIVE_SUFFIX, '/').replace(/[\\!]/g, '/')}`;
}

function isGeneric(folder: string): boolean {
  return folder === '' || (GENERIC.test(folder) && !ADDRESS.test(folder));
}
