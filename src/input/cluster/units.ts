// Which systemd units hold a node's log, by what its Node object says.
import type { ClusterNode } from './nodes.js';

const RUNTIME_UNITS = new Map(
  Object.entries({ containerd: 'containerd', 'cri-o': 'crio', docker: 'docker' }),
);
/** These name themselves in the kubelet's version, and run containerd as their child. */
const DISTRIBUTIONS = [
  { mark: '+k3s', server: 'k3s', agent: 'k3s-agent' },
  { mark: '+rke2', server: 'rke2-server', agent: 'rke2-agent' },
  { mark: '+k0s', server: 'k0scontroller', agent: 'k0sworker' },
];
const SERVER_ROLES = ['control-plane', 'master', 'etcd'];

/** The kubelet's unit, and then the runtime's if it has one that is known. */
export function unitsOf({ kubeletVersion, labels, containerRuntimeVersion }: ClusterNode): string[] {
  if ('microk8s.io/cluster' in labels)
    return ['snap.microk8s.daemon-kubelite', 'snap.microk8s.daemon-containerd'];
  const runtime = RUNTIME_UNITS.get(containerRuntimeVersion?.split('://')[0] ?? '');
  const distribution = DISTRIBUTIONS.find(({ mark }) => kubeletVersion?.includes(mark));
  const isServer = SERVER_ROLES.some((role) => `node-role.kubernetes.io/${role}` in labels);
  const kubelet = distribution?.[isServer ? 'server' : 'agent'] ?? 'kubelet';
  return !runtime || (distribution && runtime === 'containerd') ? [kubelet] : [kubelet, runtime];
}

export function isOpenShift({ labels }: ClusterNode): boolean {
  return 'node.openshift.io/os_id' in labels;
}

export function isRke2({ kubeletVersion = '' }: ClusterNode): boolean {
  return kubeletVersion.includes('+rke2');
}
