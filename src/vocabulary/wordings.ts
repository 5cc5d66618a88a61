// The wordings by which a line's writer is known. What a line means is for events/ and the rules to say.

/** In a file that several components have, such as server.go, the message decides. */
export const KUBELET_WORDS =
  /[Kk]ubelet|kube-node-lease|spec\.nodeName|system:node:|podUID=|[sS]andbox|fieldPath="spec\./;
export const RUNTIME_WORDS =
  /[Ss]andbox|(?:Create|Start|Stop|Remove)Container|PullImage|containerd|CRI|shim|TaskOOM|TaskExit|exit event|^"(?:Creat|Start|Stopp|Remov)(?:ing|ed) container|Pull(?:ing|ed) image|[Dd]aemon|container=/;

/** k3s reports its embedded kubelet's end in its own format. A cancelled context is an orderly stop. */
export const KUBELET_EXITED = /^"kubelet exited: (?!context canceled|<nil>)/;

/** A link that only a container runtime's or a network plugin's error has. */
export const RUNTIME_ERROR_LINK =
  /OCI runtime \w+ failed: |failed to (?:create|start) (?:containerd |shim )?(?:task|shim): |NetworkPlugin \w+ failed to |plugin type="[\w-]+".{0,40} failed \(/;

export const GO_CRASH =
  /^(?:panic: |fatal error: |SIG[A-Z]{3,6}: [a-z]|runtime\/cgo: pthread_create failed|runtime: failed to create new OS thread)/;

/** What follows a printf message where no prefix shows that the same process wrote it. */
export const PRINTF_CONTINUATION =
  /^(?:\t|(?:Unm|M)ounting (?:command|arguments): |Output: |[,:] |mount(?:\.\w+)?: )/;
/** What the kubelet and its start script print with no header, and which continues nothing. */
export const START_UP_OUTPUT = /^(?:Flag --|Error: |\+ )/;

/** Messages that hold a date close to their own. */
export const DATED_MESSAGE = /^"?(?:Patch status|Status for pod|Observed pod startup|Node became not ready)/;
/** How journald and rsyslog say that they dropped a node's messages, with the count. */
export const SUPPRESSED =
  /^Suppressed (\d+) messages from \S*(?:kube|k3s|k0s|rke2|containerd|crio|docker)|^Missed (\d+) kernel messages|^Forwarding to syslog missed (\d+)|\b(\d+) messages lost due to rate-limiting/;

/** The message of a Kubernetes Event, in whatever form it came. */
export const EVENT_MESSAGE = 'Event occurred';
/** The reasons that the kubelet and the controllers record as warnings, for listings that omit the type. */
export const WARNING_REASON =
  /^(?:Failed|BackOff|Unhealthy|Evicted|OutOf|NodeAffinity|Unexpected|NetworkNotReady|Err|Inspect|Exceeded)/;

/** Any one of these shows that a file is a node's log. */
export const NODE_LOG_WORDINGS = [
  /SyncLoop \(?[A-Z]|Error syncing pod/,
  /msg=\\?"(?:RunPodSandbox|StopPodSandbox|StartContainer|starting containerd|Ran pod sandbox|Started container)/,
  /invoked oom-killer|Memory cgroup out of memory|\] Linux version \d/,
];

/** A disk or a file system that fails. /proc and /sys are read-only wherever a kubelet runs in a container. */
export const MACHINE_FAULT =
  /[Ii]nput\/output error|[Ss]tructure needs cleaning|no space left on device|[Rr]ead-only(?<!\/(?:proc|sys)\/\S{1,200} .{9}) file system/;

/** How the pod worker begins the line about a sync that failed, in every era. */
export const SYNC_FAILED = 'Error syncing pod';
