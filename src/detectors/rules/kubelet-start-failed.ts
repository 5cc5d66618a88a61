import { maxBy } from '../../common/collections.js';
import { type Micros, MINUTE, SECOND } from '../../common/time.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';
import { NO_SPACE, OUT_OF_LIMITS, RUNTIME_DOWN } from '../causes.js';
import { cite, nodeRule } from '../detector.js';
import { failsToLaunch, KUBELET, LAUNCH_CAUSES } from '../services.js';
import { isCutShort } from '../episodes.js';

const STARTING = 3 * MINUTE;

export default nodeRule({
  operation: 'kubelet',
  title: 'The kubelet exits as it starts',
  explanation:
    'The kubelet checks its flags, its files and the host before it runs, and exits on the first fault. Its last line names it. Meanwhile the node is NotReady and static pods do not start.',
  advice: 'Correct what the error names, in the unit or in the configuration file.',
  commands: ['{kubeletSettings}'],
  says: 'the kubelet fails to start',
  signatures: [
    {
      contains: [
        'ailed to run Kubelet',
        'Failed to run kubelet',
        '"command failed"',
        'ailed to load Kubelet config',
        'ailed to load kubelet config',
        'ailed to validate kubelet',
        'failed to parse kubelet flag',
        'Failed to parse kubelet flag',
        'unknown flag: ',
        'Failed to start ContainerManager',
        'Failed to start cAdvisor',
        'Failed to listen and serve',
        'unable to load client CA file',
        'ailed to construct kubelet dependencies',
        'ailed to set feature gates',
        'Failed to initialize internal modules',
        'Failed to initialize CSINode after retrying',
        'Failed to start OOM watch',
        'kubelet exited: ',
        'leaderelection lost',
      ],
      whenFatal: true,
      // An orderly stop cancels whatever the kubelet was doing.
      unless: /context canceled"?$|Error syncing pod|[pP]robe |lifecycle hook|PodSandbox|Operation for "/,
    },
    ...failsToLaunch(KUBELET),
    // A distribution takes its kubelet with it. An orderly stop cancels whatever it was doing.
    {
      from: ['distribution'],
      starts: ['Shutdown request received: '],
      whenFatal: true,
      unless: /context canceled|signal received/,
      says: 'the service that runs the kubelet exits',
    },
  ],
  causes: [
    ...LAUNCH_CAUSES,
    {
      id: 'swap',
      when: /swap on is not supported/,
      says: 'swap is on',
      references: ['kubernetes/kubernetes#50373'],
      advice: 'Turn swap off, or set failSwapOn: false.',
      commands: ['swapon --show'],
    },
    { id: 'cgroup-driver', when: /cgroup driver/, says: 'it and the runtime use different cgroup drivers' },
    {
      id: 'cgroup-v1',
      when: /cgroup v1/,
      says: 'the host uses cgroup v1',
      advice: 'Move the host to cgroup v2, or set failCgroupV1: false.',
      commands: ['stat -fc %T /sys/fs/cgroup'],
    },
    {
      id: 'checkpoint',
      shows: 'both',
      when: /checkpoint|CPUs in state|machine state is different/,
      says: 'a checkpoint file does not fit',
    },
    OUT_OF_LIMITS,
    NO_SPACE,
    {
      id: 'unknown-flag',
      when: /unknown flag: (?<flag>--[\w-]+)/,
      says: 'this version has no flag {flag}',
      advice: 'Remove the flag from the unit or its environment files.',
      commands: ['grep -rF -e {flag} {flagFiles} /etc/systemd/system'],
    },
    {
      id: 'feature-gate',
      when: /(?:unrecognized feature gate:|cannot set feature gate) (?<gate>\w+)/,
      says: 'this version does not accept the feature gate {gate}',
    },
    {
      id: 'no-bootstrap-file',
      when: /bootstrap\S*(?:conf|config)"?: no such file|unable to load bootstrap kubeconfig/,
      says: 'it has no valid client certificate, and no bootstrap file to get one with',
      commands: ['openssl x509 -noout -dates -in {clientCertificate}'],
    },
    {
      id: 'client-certificate',
      when: /client certificate (?:has expired|is found)/,
      says: 'it has no valid client certificate',
    },
    {
      id: 'proxy-exited',
      when: /^"?Proxy exited (?<proxyError>[^"]{1,200})/,
      says: 'kube-proxy, which shares its process, exited: {proxyError}',
      advice:
        "Correct what kube-proxy's error names. A missing file under /proc/sys means a missing kernel module.",
      commands: ['lsmod | grep -E "conntrack|netfilter"'],
    },
    {
      id: 'component-exited',
      when: /^"?(?<component>API Server|Scheduler|Controller Manager) exited (?<ownError>[^"]{1,200})/,
      says: 'the {component}, which shares its process, exited: {ownError}',
      advice: 'Correct what its error names.',
      commands: ['{kubeletLog}'],
    },
    {
      id: 'missing-config',
      when: /(?:open|stat) (?<file>\/(?:var\/lib\/kubelet\/config\.yaml|etc\/kubernetes\/[^\s:]+)): no such file/,
      says: '{file} is missing',
      references: ['kubernetes/kubernetes#82293'],
      advice: 'On a new host this is expected until kubeadm init or join has run.',
      commands: ['ls -l {file}'],
    },
    {
      id: 'missing-file',
      when: /(?:open|stat) (?<file>\/[^\s:]+): no such file/,
      says: '{file} is missing',
      commands: ['ls -l {file}'],
    },
    {
      id: 'bad-mount',
      shows: 'both',
      when: /error mounting "(?<path>[^"]+)" to rootfs/,
      says: '{path} cannot be mounted into its container',
      advice: "Correct the kubelet's extra mounts, or provide what they name.",
    },
    {
      id: 'no-runtime-endpoint',
      when: /runtime endpoint address was not specified/,
      says: 'no container runtime endpoint is set',
    },
    {
      id: 'reserved-too-much',
      when: /[iI]nvalid Node Allocatable/,
      says: 'the reservations are more than the machine has',
      advice: 'Lower kubeReserved, systemReserved or the eviction thresholds.',
    },
    {
      id: 'cri-version',
      when: /unknown service runtime\.v1/,
      says: 'the runtime does not serve this CRI version',
      advice: "Enable containerd's CRI plugin, or upgrade the runtime.",
      commands: ['{runtimeSettings} | grep disabled_plugins', '{crictl} version'],
    },
    { ...RUNTIME_DOWN, advice: 'Start the runtime first.' },
    {
      id: 'port-taken',
      when: /:(?<port>\d+): bind: address already in use/,
      says: 'port {port} is taken by another process',
      commands: ['ss -ltnp sport = :{port}'],
    },
    {
      id: 'cgroup-controllers',
      shows: 'both',
      when: /missing (?:controllers|paths)|subsystem not mounted|mountpoint for \w+ not found/,
      says: 'a cgroup controller is missing',
      commands: ['cat /sys/fs/cgroup/cgroup.controllers'],
    },
    {
      id: 'kernel-settings',
      shows: 'both',
      when: /invalid kernel flag/,
      says: 'protectKernelDefaults is on and a sysctl differs',
    },
    {
      id: 'token',
      shows: 'both',
      when: /join token|token is required|different token|token CA hash|normalize (?:server )?token/,
      says: 'its token is missing or wrong',
      advice: 'Give it the whole token of the cluster that it belongs to.',
    },
    {
      id: 'invalid-config',
      shows: 'both',
      when: /invalid configuration|failed to (?:validate|decode)|yaml: /,
      says: 'its configuration is invalid',
    },
    {
      id: 'cgroup-disabled',
      when: /[fF]ailed to find (?<controller>\w+) cgroup/,
      says: 'the kernel has no {controller} cgroup',
      advice:
        "Enable it on the kernel's command line. A Raspberry Pi needs cgroup_memory=1 cgroup_enable=memory in cmdline.txt.",
      commands: ['cat /proc/cmdline /proc/cgroups'],
    },
    {
      id: 'no-server',
      shows: 'both',
      when: /failed to get CA certs/,
      says: 'it cannot reach the server that it joins',
      advice: "Check the server's address, and that this node can reach it.",
    },
    {
      id: 'lease-lost',
      when: /leader ?election lost/,
      says: 'it could not renew its leader lease in time',
      advice: 'Look for a slow datastore, or for a machine that is short of CPU or disk speed.',
      commands: ['cat /proc/pressure/io /proc/pressure/cpu'],
    },
    {
      id: 'datastore',
      shows: 'both',
      when: /\b(?:etcd|kine|dqlite|datastore|storage endpoint)\b/,
      says: 'its datastore cannot be used',
      advice: "Read the datastore's lines before this one.",
      commands: ['{kubeletStatus}'],
    },
  ],

  describe(episode, { node }) {
    // Each fault that is corrected uncovers the next, so the latest counts, however few its lines.
    const latest = maxBy(episode.steps, (step) => step.last.time + (step.cause ? SECOND : 0));
    const line = latest && !isCutShort(latest.last, episode.steps) ? latest.last : undefined;
    const cause = line ? latest?.cause : episode.cause;
    const { fact } = line ?? episode.bestEvidence;
    const ranFor = episode.first.time - (node.runs.at(episode.first.time)?.from ?? Infinity);
    const later = ranFor > STARTING && episode.count === 1;
    const { speaker, program } = (latest ?? episode).last;
    // Talos only reports on the kubelet. Any other distribution speaks of itself.
    const isDistribution = speaker === 'distribution' && program !== 'talos';
    const who = isDistribution ? '{program}' : 'the kubelet';
    const wasRunning = later || cause?.id === 'lease-lost';
    const what = wasRunning || isDistribution ? 'exited on a fatal error' : 'failed to start';
    const evidence = episode.evidence.map((citation) =>
      citation.event === episode.first && episode.first.fact.cause !== (cause?.id ?? null)
        ? cite(episode.first, 'an earlier failure')
        : citation,
    );
    return {
      isMoot: wasAwaitingKubeadm(node, episode.first.time, episode.last.time),
      ...(wasRunning && { isRoutine: false }),
      evidence,
      summary: `${who} ${what}{why}`,
      cause,
      ...(later && { variant: 'fatal-later' as const }),
      error: fact.error,
      reason: fact.reason,
      values: { ...fact.captures, program },
    };
  },
});

/** The packaged service fails and restarts until kubeadm writes its files. Whether it then did. */
export function wasAwaitingKubeadm(node: NodeTimeline, from: Micros, to: Micros): boolean {
  if ((node.first('kubelet-started')?.time ?? Infinity) < from) return false;
  const failures = node
    .signals('kubelet-start-failed')
    .filter((step) => step.time <= to && step.last.time >= from);
  const ranAfter = node.after(to - SECOND, ['kubelet-started']) !== undefined;
  return ranAfter && failures.length > 0 && failures.every(({ cause }) => cause?.id === 'missing-config');
}
