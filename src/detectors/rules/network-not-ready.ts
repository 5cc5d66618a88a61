import { plural } from '../../common/strings.js';
import { nodeRule } from '../detector.js';
import { echoes } from '../patterns.js';

export default nodeRule({
  operation: 'network',
  title: 'The node has no pod network',
  explanation:
    'The runtime has no usable CNI configuration, which the network add-on writes when it starts. Until then the node is NotReady and only host-network pods can start.',
  advice:
    'Check that a network add-on is installed and that its pod runs on this node. If it does, the runtime reads another folder or needs a restart.',
  commands: ['ls -l {cniFolder}', 'kubectl get pods -A -o wide --field-selector spec.nodeName={node}'],
  references: ['kubernetes/kubernetes#43815', 'containerd/containerd#8419'],
  signatures: [
    {
      contains: ['runtime network not ready', 'network is not ready'],
      where: /(?<error>Network(?:Plugin|Ready).*?)(?:" \w+=|"?$)|network/,
      says: 'the pod network is not ready',
    },
    {
      contains: ['network is not ready'],
      holdsUpPod: true,
      role: 'context',
      says: "waits for the node's pod network",
    },
    echoes([
      'pdate cni config',
      'updating cni config',
      'failed to load cni during init',
      'failed to reload cni configuration',
    ]),
  ],
  causes: [
    {
      id: 'no-config',
      when: /cni config uninitialized|cni plugin not initialized|[Nn]o CNI configuration|[Mm]issing CNI default network/,
      says: 'the runtime has loaded no CNI configuration',
    },
    {
      id: 'no-pod-cidr',
      when: /PodCIDR/,
      says: 'the node has no pod CIDR',
      commands: ["kubectl get node {node} -o jsonpath='{.spec.podCIDR}'"],
    },
  ],

  describe({ first, last }, { pods }) {
    const affects = pods.filter(({ waits }) =>
      waits.some(({ from, to }) => from <= last.time && to >= first.time),
    );
    const waiting = affects.length > 0 ? `; ${plural(affects.length, 'pod')} had to wait` : '';
    return {
      summary: `the pod network {has not been|was not} ready{lasting}{why}${waiting}`,
      affects,
    };
  },
});
