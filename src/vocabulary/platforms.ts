// What gives a node's distribution, runtime and operating system away.
import type { Platform } from '../model/platform.js';

const FRAGMENTS: { [Part in keyof Platform]: Record<NonNullable<Platform[Part]>, string[]> } = {
  distribution: {
    rke2: ['+rke2', '/rancher/rke2/'],
    // RKE2 keeps its runtime's socket under /run/k3s too.
    k3s: ['+k3s', '/rancher/k3s/'],
    k0s: ['+k0s', '/run/k0s/', '/var/lib/k0s/'],
    microk8s: ['/snap/microk8s/'],
    // The port is that of KubePrism, its balancer for the API server.
    talos: ['/system/secrets/kubernetes', '//127.0.0.1:7445', '//localhost:7445', 'siderolabs/kubelet'],
    openshift: ['//api-int.', '"openshift-', '_openshift-'],
    rke1: ['/opt/rke/', '/etc/kubernetes/ssl/kubecfg-kube-node'],
    eks: ['-eks-', '.eks.amazonaws.com'],
    gke: ['-gke.', '/home/kubernetes/bin/'],
    aks: ['.azmk8s.io'],
  },
  runtime: {
    'cri-o': ['cri-o://', 'crio.sock', 'Runtime="cri-o"', 'runtime cri-o', '/crio-'],
    docker: [
      '"docker://',
      // Not the bare word: kubelets of every runtime warn that some flags will go with dockershim.
      'dockershim.sock',
      '/dockershim/',
      'Using dockershim',
      'cri-dockerd',
      'Runtime="docker"',
      'runtime docker',
      'Docker daemon at',
      'response from daemon',
    ],
    containerd: [
      'containerd://',
      'containerd.sock',
      'Runtime="containerd"',
      'runtime containerd',
      'create containerd task',
    ],
  },
  os: {
    windows: ['hcsshim', 'npipe:', ' in Win32', 'c:\\', 'C:\\', 'connectex: '],
    linux: ['/sys/fs/cgroup', 'kubepods', 'runc ', 'Linux version'],
  },
};

/** A clue's own name counts as the name of the program that wrote a line. */
export const CLUES = Object.entries(FRAGMENTS).flatMap(([part, kinds]) =>
  Object.entries(kinds).map(([is, fragments]) => ({ part, is, fragments })),
);

/** Go builds a source file only for the system in its name. */
export const OS_OF_FILE = /_(windows|linux)\.go/;
