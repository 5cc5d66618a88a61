// A rule's command may begin with a task such as `{kubeletLog}`, or name a file such as `{kubeconfig}`. Each platform
// has a table of what those are there.
import type { Distribution, Platform, Runtime } from '../model/platform.js';

const KUBELET_ROOT = '/var/lib/kubelet';
const journalOf = (unit: string) => `journalctl -u ${unit} --since {since}`;
const statusOf = (unit: string) => `systemctl status ${unit} --no-pager`;
const runtimeIn = (unit: string) => ({ runtimeLog: journalOf(unit), runtimeStatus: statusOf(unit) });
const kubeletIn = (unit: string) => ({
  kubeletLog: journalOf(unit),
  kubeletStatus: statusOf(unit),
  kubeletSettings: `systemctl cat ${unit}`,
});

/** Every task, as a node that kubeadm set up does it. */
const SYSTEMD = {
  ...kubeletIn('kubelet'),
  runtimeLog: journalOf('containerd -u crio -u docker'),
  runtimeStatus: statusOf('containerd crio docker'),
  runtimeSettings: 'crictl info',
  // -k would look only at the present boot.
  kernelLog: 'journalctl _TRANSPORT=kernel --since {since}',
  crictl: 'crictl',
  containersWithoutCrictl: null,
  ctr: 'ctr',
  serverCertificateDates: 'kubeadm certs check-expiration',
  kubeconfig: '/etc/kubernetes/kubelet.conf',
  clientCertificate: `${KUBELET_ROOT}/pki/kubelet-client-current.pem`,
  credentialFolders: `/etc/kubernetes ${KUBELET_ROOT}/pki`,
  kubeletConfig: `${KUBELET_ROOT}/config.yaml`,
  flagFiles: `${KUBELET_ROOT}/kubeadm-flags.env /etc/default /etc/sysconfig`,
  cniFolder: '/etc/cni/net.d',
};

/** Null where the platform has no way to do it. */
type Tasks = Record<keyof typeof SYSTEMD, string | null>;

interface Table extends Partial<Tasks> {
  /** Where the kubelet keeps its state. */
  root?: string;
  /** False where only kubectl and the tasks above can be run. */
  hasShell?: boolean;
}

const RUNTIMES: Record<Runtime, Table> = {
  containerd: { ...runtimeIn('containerd'), runtimeSettings: 'cat /etc/containerd/config.toml' },
  'cri-o': { ...runtimeIn('crio'), runtimeSettings: 'crio config', ctr: null },
  docker: { ...runtimeIn('docker'), runtimeSettings: 'docker info', ctr: null },
};

/** One service runs the kubelet and its containerd. The pattern takes in the server's unit and the agent's. */
const embedded = (units: string): Table => ({ ...kubeletIn(units), ...runtimeIn(units) });

function rancherFiles(name: 'k3s' | 'rke2'): Table {
  const agent = `/var/lib/rancher/${name}/agent`;
  return {
    runtimeLog: `tail -n 2000 ${agent}/containerd/containerd.log`,
    runtimeSettings: `cat ${agent}/etc/containerd/config.toml`,
    serverCertificateDates: `${name} certificate check`,
    kubeconfig: `${agent}/kubelet.kubeconfig`,
    clientCertificate: `${agent}/client-kubelet.crt`,
    credentialFolders: agent,
    kubeletConfig: `${agent}/etc /etc/rancher/${name}`,
    flagFiles: `/etc/rancher/${name}`,
  };
}

const MICROK8S = '/var/snap/microk8s/current';
/** For a platform that kubeadm did not set up, and whose own files are not listed here. */
const NO_KUBEADM: Table = {
  serverCertificateDates: null,
  kubeconfig: null,
  kubeletConfig: null,
  flagFiles: '/etc/default /etc/sysconfig',
};

const DISTRIBUTIONS: Partial<Record<Distribution, Table>> = {
  k3s: {
    ...embedded("'k3s*'"),
    ...rancherFiles('k3s'),
    // The first is that of its own flannel, and the second that of any other plugin.
    cniFolder: '/var/lib/rancher/k3s/agent/etc/cni/net.d /etc/cni/net.d',
    ctr: 'k3s ctr',
    crictl: 'k3s crictl',
  },
  rke2: {
    ...embedded("'rke2-*'"),
    kubeletLog: 'tail -n 2000 /var/lib/rancher/rke2/agent/logs/kubelet.log',
    ...rancherFiles('rke2'),
    ctr: '/var/lib/rancher/rke2/bin/ctr -a /run/k3s/containerd/containerd.sock',
    crictl: '/var/lib/rancher/rke2/bin/crictl -c /var/lib/rancher/rke2/agent/etc/crictl.yaml',
  },
  k0s: {
    ...embedded("'k0s*'"),
    ...NO_KUBEADM,
    runtimeSettings: 'cat /etc/k0s/containerd.toml',
    crictl: 'crictl -r unix:///run/k0s/containerd.sock',
    ctr: 'k0s ctr',
    kubeconfig: '/var/lib/k0s/kubelet.conf',
    credentialFolders: '/var/lib/k0s/pki /var/lib/k0s/kubelet/pki',
    root: '/var/lib/k0s/kubelet',
  },
  microk8s: {
    ...kubeletIn('snap.microk8s.daemon-kubelite'),
    ...runtimeIn('snap.microk8s.daemon-containerd'),
    kubeletSettings: `cat ${MICROK8S}/args/kubelet`,
    runtimeSettings: `cat ${MICROK8S}/args/containerd.toml`,
    crictl: 'crictl -r unix:///var/snap/microk8s/common/run/containerd.sock',
    ctr: 'microk8s ctr',
    serverCertificateDates: 'microk8s refresh-certs --check',
    kubeconfig: `${MICROK8S}/credentials/kubelet.config`,
    clientCertificate: `${MICROK8S}/certs/kubelet.crt`,
    credentialFolders: `${MICROK8S}/credentials ${MICROK8S}/certs`,
    kubeletConfig: `${MICROK8S}/args/kubelet`,
    flagFiles: `${MICROK8S}/args`,
    cniFolder: `${MICROK8S}/args/cni-network`,
    root: '/var/snap/microk8s/common/var/lib/kubelet',
  },
  rke1: {
    ...RUNTIMES.docker,
    ...NO_KUBEADM,
    kubeletLog: 'docker logs --tail 2000 kubelet 2>&1',
    kubeletStatus: 'docker ps -a --filter name=kubelet',
    kubeletSettings: 'docker inspect kubelet',
    crictl: null,
  },
  eks: {
    ...NO_KUBEADM,
    kubeconfig: `${KUBELET_ROOT}/kubeconfig`,
    // Its kubelet signs in with an IAM token.
    clientCertificate: null,
    kubeletConfig: '/etc/kubernetes/kubelet',
    flagFiles: '/etc/eks /etc/kubernetes/kubelet',
  },
  gke: NO_KUBEADM,
  aks: NO_KUBEADM,
  openshift: { ...RUNTIMES['cri-o'], ...NO_KUBEADM },
  talos: {
    kubeletLog: 'talosctl -n {node} logs kubelet',
    kubeletStatus: 'talosctl -n {node} service kubelet',
    kubeletSettings: 'talosctl -n {node} get kubeletspecs -o yaml',
    runtimeLog: 'talosctl -n {node} logs cri',
    runtimeStatus: 'talosctl -n {node} service cri',
    runtimeSettings: 'talosctl -n {node} read /etc/cri/conf.d/cri.toml',
    kernelLog: 'talosctl -n {node} dmesg',
    containersWithoutCrictl: 'talosctl -n {node} containers -k',
    crictl: null,
    ctr: null,
    serverCertificateDates: null,
    hasShell: false,
  },
};

const WINDOWS: Table = {
  kubeletLog: null,
  kubeletStatus: 'Get-Service kubelet',
  kubeletSettings: 'sc.exe qc kubelet',
  runtimeLog: null,
  runtimeStatus: 'Get-Service containerd, docker -ErrorAction SilentlyContinue',
  runtimeSettings: 'crictl info',
  kernelLog: 'Get-WinEvent -LogName System -MaxEvents 200',
  serverCertificateDates: null,
  hasShell: false,
};

const TASK = new RegExp(`\\{(${Object.keys(SYSTEMD).join('|')})\\}`, 'g');
const FROM_ANYWHERE = /^kubectl (?:get|describe|logs) /;
const SHELL_SYNTAX = /[|;$]/;

/** Those of a rule's commands that work on a platform, in its own terms. They may still hold other placeholders. */
export function commandsFor(commands: readonly string[], { distribution, runtime, os }: Platform): string[] {
  const table = {
    ...SYSTEMD,
    ...(runtime && RUNTIMES[runtime]),
    ...(distribution && DISTRIBUTIONS[distribution]),
    ...(os === 'windows' && WINDOWS),
  };
  return commands.flatMap((command) => {
    const tasks = Array.from(command.matchAll(TASK), ([, task]) => table[task as keyof Tasks]);
    // A task's output can be piped on the machine that talosctl runs on, but not in PowerShell.
    const isTask = command.search(TASK) === 0 && !(os === 'windows' && SHELL_SYNTAX.test(command));
    const runs = table.hasShell !== false || isTask || FROM_ANYWHERE.test(command);
    if (!runs || tasks.includes(null)) return [];
    return command
      .replace(TASK, (_whole, task: keyof Tasks) => table[task] ?? '')
      .replaceAll(KUBELET_ROOT, table.root ?? KUBELET_ROOT);
  });
}

/** For where the log gives no time to start from. */
export function withoutSince(command: string): string {
  return command.replaceAll(' --since {since}', '');
}

export const ANY_PLATFORM: Platform = { distribution: null, runtime: null, os: null };
