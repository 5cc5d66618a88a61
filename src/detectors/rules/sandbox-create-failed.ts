import {
  CNI_CUT_OFF,
  CNI_UNAUTHORIZED,
  DAMAGED_STORE,
  NO_SPACE,
  OUT_OF_LIMITS,
  RUNTIME_DOWN,
} from '../causes.js';
import { racedDeletion } from '../deletion.js';
import { podRule } from '../detector.js';
import { CNI_PLUGIN, syncError, warningEvent } from '../patterns.js';

export default podRule({
  operation: 'sandbox',
  title: "A pod's sandbox cannot be created",
  summary: "the pod's sandbox {cannot} be created{why}",
  explanation:
    "Before any container starts, the runtime must create the pod's sandbox and a CNI plugin must give it a network. Until that works the pod stays in ContainerCreating.",
  advice: "Read the runtime's log for this pod.",
  commands: ['{runtimeLog} | grep -F {pod}'],
  signatures: [
    {
      contains: [
        'Failed to create sandbox for pod',
        'reatePodSandbox for pod',
        'RunPodSandbox from runtime service failed',
      ],
    },
    { starts: ['Failed to create pod sandbox'] },
    { starts: ['Error adding '], where: /^"?Error adding (?:\S+ to )?network/ },
    // The runtime's answer, cut from the line that it was part of.
    {
      contains: [
        'failed to setup network for sandbox',
        'failed to create pod network sandbox',
        'failed to set up sandbox container',
        'failed to get sandbox image',
      ],
      where: /^\s*(?:rpc error: code = \w+ desc = )?failed to/,
    },
    { contains: ['cgroups exist and are correctly applied'] },
    syncError(['CreatePodSandboxError', 'ConfigPodSandboxError']),
    warningEvent(['FailedCreatePodSandBox', 'FailedCreatePodContainer']),
    { from: ['runtime'], contains: ['RunPodSandbox for'] },
  ],
  captures: [CNI_PLUGIN],
  causes: [
    RUNTIME_DOWN,
    {
      id: 'no-addresses',
      when: /no IP addresses available|range is full|No more free|IP pool is exhausted|no available (?:IP|addresses)|no IPs currently available|not enough IPs|CIDR ranges are exhausted|Assigned 0 out of/i,
      says: 'the node has no pod IP addresses left',
      advice:
        'Compare the pods on the node with the addresses that the network add-on has for it: its subnet or pool may be used up.',
      commands: ['kubectl get pods -A -o wide --field-selector spec.nodeName={node}'],
    },
    {
      id: 'pause-image',
      shows: 'both',
      when: /failed to get sandbox image "(?<image>[^"]+)"|failed pulling image "(?<image2>[^"]+)"|initializing source docker:\/\/(?<image3>\S+): /,
      says: 'the pause image {image} cannot be pulled',
      commands: ['{crictl} pull {image}'],
    },
    {
      id: 'name-reserved',
      when: /failed to reserve sandbox name|name is reserved|Kubelet may be retrying requests/,
      says: 'an earlier attempt still holds its name',
      vague: true,
    },
    {
      id: 'cni-missing',
      shows: 'both',
      when: /failed to find plugin|subnet\.env|calico\/nodename|cni (?:plugin not initialized|config uninitialized)|[Nn]o CNI configuration|network provider started|connect to Cilium|(?:cilium|multus)\.sock|127\.0\.0\.1:(?:50051|6784)/,
      says: 'the CNI plugin is missing or not up',
      advice: "Look at the network add-on's pod on this node.",
      commands: ['kubectl get pods -A -o wide --field-selector spec.nodeName={node}'],
    },
    CNI_CUT_OFF,
    CNI_UNAUTHORIZED,
    {
      id: 'no-address-given',
      when: /failed to assign an IP address/i,
      says: 'the CNI plugin did not assign an IP address',
      advice: "Read the log of the node's CNI agent: it may have no addresses left, or be unable to get any.",
      commands: ['kubectl get pods -A -o wide --field-selector spec.nodeName={node}'],
    },
    {
      id: 'cni-stale-bridge',
      when: /(?<![\w-])(?<bridge>[\w-]{1,15})"? already has an IP address different/,
      says: 'bridge {bridge} keeps an address from an earlier pod network',
      commands: ['ip addr show {bridge}', "kubectl get node {node} -o jsonpath='{.spec.podCIDR}'"],
    },
    {
      id: 'resolv-conf',
      when: /open (?<path>\/[\w./-]{0,100}resolv\.conf): no such file/,
      says: '{path} does not exist',
      advice: "Point the kubelet's resolvConf setting at a file that exists.",
      commands: ['ls -l {path}'],
    },
    {
      id: 'pod-cgroup',
      shows: 'both',
      when: /cgroups exist and are correctly applied|unable to ensure pod container exists/,
      says: "the pod's cgroup cannot be set up",
      advice: "Read systemd's and the kernel's messages from that moment.",
      commands: ['journalctl --since {since} _PID=1 + _TRANSPORT=kernel'],
    },
    {
      id: 'runtime-class',
      when: /no runtime for "(?<handler>[^"]+)" is configured|failed to find runtime handler (?<handler2>[\w-]+)/,
      says: 'the runtime has no handler {handler}',
      advice: "Add the handler to the runtime's configuration, or keep the RuntimeClass off this node.",
      commands: ['{runtimeSettings}', 'kubectl get runtimeclass'],
    },
    {
      id: 'cgroup-driver',
      when: /expected cgroupsPath to be of format|cri-o configured with \w+ cgroup manager/,
      says: 'the kubelet and the runtime use different cgroup drivers',
    },
    OUT_OF_LIMITS,
    NO_SPACE,
    DAMAGED_STORE,
    {
      id: 'cni-error',
      isCatchAll: true,
      shows: 'both',
      when: /failed to (?:setup network|set up (?:pod|sandbox container)|create pod network)|failed \(add\)/,
      says: 'the CNI plugin {plugin} fails',
      advice: "Read the log of the node's CNI agent.",
      commands: ['kubectl get pods -A -o wide --field-selector spec.nodeName={node}'],
    },
    {
      id: 'timeout',
      when: /DeadlineExceeded|deadline exceeded/,
      says: 'the runtime or a CNI plugin timed out',
      vague: true,
    },
    {
      id: 'pause-died',
      isCatchAll: true,
      shows: 'both',
      when: /json message: EOF|OCI runtime|container create failed/,
      says: 'its first process cannot start',
    },
  ],

  describe: (episode, context) =>
    racedDeletion(episode, context) ?? {
      // The next pod may wait for an address much longer.
      floor:
        episode.cause?.id === 'no-addresses' || episode.cause?.id === 'no-address-given'
          ? 'warning'
          : undefined,
    },
});
