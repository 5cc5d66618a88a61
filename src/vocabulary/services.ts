// What systemd calls the services that run a kubelet or a container runtime.
import { namer } from './programs.js';

/** The name of a unit that holds a kubelet, without `.service`. */
export const KUBELET_SERVICE =
  /kubelet|k3s(?:-agent)?|rke2-(?:agent|server)|k0s(?:worker|controller)|snap\.microk8s\.daemon-kube(?:lite|let)/;

/** How `Starting`, `Started` and `Stopping` go on: with a unit's name or its description. */
export const KUBELET_TITLE =
  /kubelet(?:\.service|:)|Kubernetes Kubelet|k3s|Lightweight Kubernetes|Service for snap application microk8s.daemon-kubelite/;
export const serviceWithTitle = namer({
  kubelet: new RegExp(`^(?:${KUBELET_TITLE.source})`),
  containerd: /^containerd(?:\.service| container runtime)/i,
  docker: /^docker(?:\.service| Application)/i,
  'cri-o': /^(?:crio(?:\.service| container runtime)|Container Runtime Interface)/i,
});

export function tellsOfKubeletRestart(message: string): boolean {
  const title = /^(?:Start|Stopp)(?:ing|ed) (.*)/.exec(message)?.[1];
  if (title !== undefined) return serviceWithTitle(title) === 'kubelet';
  return /ain process exited|Scheduled restart/.test(message) && KUBELET_SERVICE.test(message);
}
