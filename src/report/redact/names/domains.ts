// Tells a host from the other dotted names in a log, and a site's domain from one that everybody uses.
import { parse } from 'tldts';
import { anyOf, regex } from '../patterns.js';

/** Projects and vendors. What lies under them is a registry, an API group, a label, a driver or a manual. */
const VENDOR = regex`(?:^|\.)${anyOf(`
  k8s.io x-k8s.io kubernetes.io k3s.io rke2.io microk8s.io k0sproject.io talos.dev sidero.dev openshift.io gke.io
  cattle.io rancher.io rancher.com coreos.com redhat.com redhat.io suse.com ubuntu.com debian.org microsoft.com
  docker.io docker.com quay.io ghcr.io gcr.io ecr.aws k8s.aws aws.com nvcr.io github.com gitlab.com google.com
  golang.org go.dev gopkg.in uber.org grpc.io etcd.io opentelemetry.io kernel.org freedesktop.org gnu.org npmjs.org
  containerd.io cri-o.io opencontainers.org cncf.io projectcalico.org tigera.io cilium.io ovn.org istio.io linkerd.io
  cert-manager.io prometheus.io helm.sh karpenter.sh argoproj.io fluxcd.io kubevirt.io operatorframework.io spiffe.io
  ceph.com rook.io longhorn.io openebs.io portworx.com netapp.io vmware.com openstack.org linbit.com topolvm.io
  dellemc.com hpe.com ibm.com purestorage.com juicefs.com hetzner.cloud nvidia.com amd.com intel.com
`)}$`;
/** Domains under which customers and clusters have names of their own. */
const PROVIDER = regex`(?:^|\.)${anyOf(`
  amazonaws.com amazonaws.com.cn ec2.internal compute.internal googleapis.com gserviceaccount.com pkg.dev
  google.internal azure.com azure.net windows.net azurecr.io azmk8s.io microsoftonline.com digitalocean.com
  linode.com oraclecloud.com alibabacloud.com aliyuncs.com docker.internal minikube.internal svc cluster.local
`)}$`;
/** The labels that a provider puts before its domain: services and regions. */
const PROVIDERS_LABEL = regex`^(?:${anyOf(`
  api dkr ecr ec2 eks elb efs ebs s3 sts iam vpc compute storage container oauth2 www metadata management login vault
  blob file disk core csi hcp cloudapp kubernetes default svc pod host control-plane dobs
`)}|[a-z]{2}(?:-gov)?-[a-z]+-\d|[a-z]+(?:-[a-z]+\d)?-docker)$`;

/** Endings that say "host" whatever comes before, private ones included. */
const HOST_ENDING =
  /\.(?:com|net|org|io|edu|gov|mil|biz|cloud|internal|local|localdomain|lan|corp|intra|intranet|test|example|svc)$/;
/** Some of these are top-level domains too. */
const FILE_ENDING = regex`\.${anyOf(`
  go c h cpp js java rb sh py so md pl pm rs cc mk ps tf in id ip zip log sock conf yaml yml json toml pem crt key txt tmp new v1
  service slice scope target mount socket network link
`)}$`;
/** Plugins and labels named backwards, sysctls, and the fields of an object. */
const NOT_A_HOST = /^(?:io|com|org|net|kernel|vm|fs|spec|status|metadata|self)\.|^rc\.local$/;

export function isVendors(name: string): boolean {
  return VENDOR.test(name);
}

export function isFile(name: string): boolean {
  return FILE_ENDING.test(name) && !/^[^.]*\..+\.(?:in|pl|rs|id|sh|cc|network|link)$/.test(name);
}

/** Whether a dotted name is a host by its looks alone, with nothing around it to say so. */
export function looksLikeHost(name: string): boolean {
  const lower = name.toLowerCase();
  // Go's symbols, such as `time.Local`, are in mixed case.
  if (/[a-z][A-Z]|\.[A-Z][a-z]+$/.test(name) || NOT_A_HOST.test(lower) || isFile(lower)) return false;
  if (/^[\d.]+-|^.\.[a-z]{2}$/.test(lower) && !PROVIDER.test(lower)) return false;
  if (HOST_ENDING.test(lower)) return true;
  const { isIcann, publicSuffix, domain, subdomain } = parse(lower);
  if (isIcann !== true || domain === null || name !== lower) return false;
  // Most of the longer top-level domains are words, as in `daemon.run`. A country's is not.
  return /(?:^|\.)[a-z]{2}$/.test(publicSuffix ?? '') || (Boolean(subdomain) && /[\d-]/.test(lower));
}

/** Splits a host into the labels that are the site's and the provider's ending, which tells what the host is. */
export function splitHost(host: string): { own: string[]; provider: string } {
  const at = host.search(PROVIDER);
  if (at < 0) return { own: host.split('.'), provider: '' };
  const own = at === 0 ? [] : host.slice(0, at).split('.');
  while (PROVIDERS_LABEL.test(own.at(-1) ?? '')) own.pop();
  return { own, provider: host.slice(own.join('.').length) };
}

/** The site's domains above a host, the longest first. */
export function domainsOf(host: string): string[] {
  const { own, provider } = splitHost(host);
  if (provider !== '' || isVendors(host)) return [];
  const suffixLabels = parse(host).publicSuffix?.split('.').length ?? 1;
  return own.slice(1, -suffixLabels).map((_, index) => own.slice(index + 1).join('.'));
}
