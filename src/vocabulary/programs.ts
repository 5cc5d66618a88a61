// The wordings by which the programs around the kubelet are known. Each is tried on a quoted message and its fields.

/** Gives the name of the first wording that fits. */
export function namer(wordings: Record<string, RegExp>): (body: string) => string | undefined {
  const entries = Object.entries(wordings);
  return (body) => entries.find(([, wording]) => wording.test(body))?.[0];
}

export const runtimeSaying = namer({
  containerd:
    /^"(?:(?:Run|Stop|Remove)Pod[Ss]andbox |(?:Create|Start|Stop|Remove)Container |(?:Pull|Remove)Image |Image(?:Create|Update|Delete) event|Task(?:Exit|OOM) event|TearDown network|ExecSync for|received (?:container |sandbox )?exit event|starting containerd|containerd successfully|(?:skip |failed to )?load(?:ing)? plugin|shim (?:disconnected|reaped)|cleaning up (?:dead shim|after shim)|connecting to shim|Start (?:subscribing containerd|recovering state|cri plugin))/,
  'cri-o':
    /^"(?:Starting CRI-O|(?:Running|Ran|Stopping|Stopped|Removing|Removed) pod sandbox|(?:Creat|Start|Stopp|Remov)(?:ing|ed) container:? (?:[0-9a-f]{64}|[\w.-]+\/[\w.-]+\/)|Got pod network|Checking image status|Pull(?:ing|ed) image: )| name="?\/runtime\.v1\w*\.(?:Runtime|Image)Service\//,
  docker:
    /^"(?:Docker daemon|Daemon (?:has completed|shutdown)|Loading containers: |API listen on|Handler for [A-Z]+ \/|ignoring event|Processing signal '|Container \S* ?failed to exit within)| (?:module=libcontainerd|namespace=moby)/,
});

/** CNI plugins write to the stderr of whatever calls them, and kine shares the process of k3s. */
export const guestSaying = namer({
  cilium: / subsys=[\w-]+(?: |$)/,
  multus: /^Event\(v1\.ObjectReference.* reason: '(?:AddedInterface|NoNetworkFound)'/,
  kine: /^"(?:Slow SQL|COMPACT |Compact failed|Kine available|error (?:while range|in txn)|Configuring (?:sqlite3?|mysql|pgx|postgres) database|Database tables and indexes)/,
});

/** What k3s says on its way up. RKE2 is built from the same code. */
const RANCHER_WORDS =
  /^"(?:Starting (?:k3s|rke2)|Running (?:kube|containerd|cloud-controller|load balancer)|(?:Adding|Removing) server (?:to|from) load balancer|Acquiring lock file|Preparing data dir|(?:Connecting|Failed to connect) to proxy|Remotedialer |Waiting (?:to retrieve|for (?:API server|containerd startup|etcd server|control-plane node|cri connection))|Polling for API server|Pod for \S+ not synced|Cluster CA certificate is not trusted|Failed to (?:test data store|test etcd|get MemberList|reconcile with temporary etcd|validate connection to cluster)|[Ff]ailed to (?:find (?:memory|cpuset) cgroup|get CA certs)|starting kubernetes: |(?:flannel|containerd|apiserver) exited)/;
const K0S_WORDS = /^"?(?:Error: )?failed to decode join token|^"(?:Starting k0s|k0s )/;
const RKE2_NAME = /rke2|:9345\b|^"Pod for /;
const DISTRIBUTION_PATH = /\/(?:var\/lib|etc)\/(?:rancher\/)?(k3s|rke2|k0s)\b/;

/** `known` is the distribution that the same stream has shown already. */
export function distributionSaying(body: string, known: string | undefined): string | undefined {
  if (K0S_WORDS.test(body)) return 'k0s';
  if (!RANCHER_WORDS.test(body)) return undefined;
  return RKE2_NAME.test(body) ? 'rke2' : (known ?? 'k3s');
}

/** Weaker than a wording: a distribution's runtime names the same folders. */
export function distributionNamedIn(body: string): string | undefined {
  return DISTRIBUTION_PATH.exec(body)?.[1];
}

/** What only the kubelet says from the files of client-go and cAdvisor. */
export const KUBELET_LIBRARY_WORDS =
  /object-\\?"[\w.-]+\\?"\/|[Ff]ailed to (?:ensure (?:node )?lease exists|update (?:node )?lease"|create existing container|process watch event|update stats for container)/;

/** The kubelet says these only as it starts, or as it fails to. */
export const KUBELET_STARTS =
  /^(?:FLAG: --|Kubelet version|Version: v1\.|Golang settings|Client rotation is on|Started kubelet|Starting (?:kubelet main sync loop|Kubelet Volume Manager|to sync pod status)|Adding (?:static pod|pod) path|command failed|[Ff]ailed to (?:run|load) [Kk]ubelet)/;

/** The kernel's subsystems and devices, and the words of its complaints. */
export const KERNEL_WORDS =
  /\b(?:[Kk]ernel|Linux|BIOS|ACPI|CPU\d*|pci|usb|scsi|sd[a-z]\d*|nvme\w*|virtio\w*|(?:v?eth|en[ops]|cni|cali|docker|br-)\w+|IPv[46]|IPVS|TCP|NET|EXT4-fs|XFS|BTRFS|overlayfs|nfs|NFS|nf_conntrack|audit|systemd|cgroup|oom|segfault|watchdog|rcu\w*|NVRM|unregister_netdevice|neighbour|SLUB|VFS|talos)\b|oom[-_]|[Oo]ut of memory|Killed process|I\/O error|blocked for more than|Call Trace|soft lockup|Hardware Error|allocation failure/;

/** A pod's arrival, with its name, and the start of one of its containers, with its name and UID. */
export const POD_ADDED = /^"SyncLoop ADD" source="api" pods=\["?([\w./-]+)/;
export const CONTAINER_STARTED =
  /^"SyncLoop \(PLEG\): event for pod" pod="([^"]+)" event=\W+ID\W+([\da-f-]{36})\W+Type\W+ContainerStarted/;
