// Which container's output a file holds, by its path.
import type { LogOwner } from '../../model/container-log.js';
import { placeOf } from './layouts.js';

const part = (name: keyof LogOwner) => `(?<${name}>[a-z0-9][a-z0-9.-]{0,252}?)`;
const [NAMESPACE, POD, CONTAINER] = [part('namespace'), part('pod'), part('container')];
const ID = '(?<containerId>[0-9a-f]{64})';

const UNKNOWN = { namespace: null, pod: null, uid: null, container: null, containerId: null };

const LAYOUTS = [
  // must-gather
  `namespaces/${NAMESPACE}/pods/${POD}/${CONTAINER}/\\k<container>/logs/(?:current|(?<exited>previous))\\.log`,
  // troubleshoot
  `pods/logs/${NAMESPACE}/${POD}/${CONTAINER}(?<exited>-previous)?\\.log`,
  // /var/log/pods and /var/log/containers, which kind exports as they are
  `(?:pods/)?${NAMESPACE}_${POD}_(?<uid>[0-9a-f-]{32,36})/${CONTAINER}/(?<restarts>\\d{1,9})\\.log`,
  `(?:containers/)?${POD}_${NAMESPACE}_${CONTAINER}-${ID}\\.log`,
  // Docker
  `(?:containers/)?${ID}/\\k<containerId>-json\\.log`,
  // Talos
  `(?<node>[^/]+)/kubernetes-logs/${NAMESPACE}/${CONTAINER}(?<exited>-exited)?\\.log`,
  // kubectl cluster-info dump, where the file names each container
  `${NAMESPACE}/${POD}/logs\\.txt`,
].map((layout) => new RegExp(`(?<=^|/)${layout}$`));

export function ownerOf(path: string): LogOwner | null {
  if (!/\.(?:log|txt)$/.test(path)) return null;
  const plain = path.replace(/[\\!]/g, '/');
  for (const layout of LAYOUTS) {
    const match = layout.exec(plain);
    if (!match?.groups) continue;
    const { node = placeOf(path.slice(0, match.index)).name, restarts, exited, ...named } = match.groups;
    return { ...UNKNOWN, ...named, node, restarts: restarts ? Number(restarts) : null, exited: !!exited };
  }
  return null;
}
