import { SECOND } from '../../common/time.js';
import type { PodTimeline } from '../../timeline/pod-timeline.js';
import type { Signal } from '../../timeline/step.js';
import { podRule } from '../detector.js';
import { warningEvent } from '../patterns.js';

/** Admission follows a pod's arrival at once. */
const ADMISSION_TAKES = 10 * SECOND;

export default podRule({
  operation: 'loss',
  title: 'The kubelet refused a pod',
  summary: 'the kubelet rejected the pod{why}',
  explanation:
    'The kubelet checks every pod again after the scheduler has placed it. A pod that it refuses is not retried, and its controller may create many more.',
  advice: 'Compare what the pod asks for with what the node has.',
  commands: ['kubectl describe node {node}'],
  needsVerbosity: 2,
  signatures: [
    {
      starts: ['Pod admission denied', 'Predicate failed on Pod', 'Failed to admit pod'],
      fields: { operation: /^(?![rR]esize)/ },
    },
    warningEvent(
      [
        'UnexpectedAdmissionError',
        'OutOf',
        'NodeAffinity',
        'NodePorts',
        'TopologyAffinityError',
        'MatchNodeSelector',
        'PodOS',
        'SysctlForbidden',
        'NodeShutdown',
        'SMTAlignmentError',
        'TaintToleration',
        'HostName',
        'NodeName',
        'PodFitsHostPorts',
        'InvalidNodeInfo',
        'UnexpectedPredicateFailureType',
        'InitContainerRestartPolicyForbidden',
        'SupplementalGroupsPolicyNotSupported',
        'PodLevelResourcesNot',
        'PodFeatureUnsupported',
        'VolumeAttachmentLimitExceeded',
      ],
      /.*/,
      {
        opening:
          /^(?:Pod (?:was rejected: )?)?(?:Allocate failed|Predicate \w+ failed|Node didn't have enough)/,
      },
    ),
    warningEvent(['Evicted'], /(?:Pod was rejected: )?The node had condition/),
    // Before 1.31 a pod that the node cannot run is held in Pending, not failed.
    { contains: ['pod cannot be run: '], role: 'held', says: 'held back by the kubelet' },
    warningEvent(['AppArmor'], /.*/, { role: 'held', says: 'held back by the kubelet' }),
  ],
  figures: ['requested', 'used', 'capacity'],
  causes: [
    {
      id: 'out-of-resource',
      when: /enough resource: (?<resource>[\w./-]+), requested: (?<requested>\d+), used: (?<used>\d+), capacity: (?<capacity>\d+)/,
      says: 'not enough {resource} (it asks for {requested}; {used} of {capacity} are in use)',
    },
    {
      id: 'node-affinity',
      when: /NodeAffinity|MatchNodeSelector|node affinity/,
      says: "the node's labels do not match its node selector or affinity",
      advice: "Compare the pod's selector with the node's labels.",
      commands: ['kubectl get node {node} --show-labels'],
    },
    {
      id: 'node-pressure',
      when: /(?<condition>(?:Disk|Memory|PID)Pressure)/,
      says: 'the node has {condition}',
    },
    { id: 'host-port', when: /NodePorts|PodFitsHostPorts|free ports/, says: 'its host port is taken' },
    {
      id: 'devices',
      shows: 'both',
      when: /no healthy devices|devices unavailable|unregistered device|unhealthy devices/,
      says: 'the device plugin has no device for it',
      advice: "Look at the device plugin's pod on this node. After a boot it may not have been up yet.",
    },
    {
      id: 'device-plugin',
      shows: 'both',
      when: /Allocate failed due to (?:rpc error|device plugin)/,
      says: 'the device plugin failed',
      advice: "Read the log of the device plugin's pod on this node.",
    },
    {
      id: 'exclusive-cpus',
      when: /not enough cpus available/,
      says: 'the CPU manager has too few CPUs left to give it its own',
      commands: ['cat /var/lib/kubelet/cpu_manager_state'],
    },
    {
      id: 'attach-limit',
      when: /volume attachment limit/,
      says: 'the node cannot attach any more volumes',
      advice: "Compare the driver's limit for this node with the volumes that are attached.",
      commands: ['kubectl get csinode {node} -o yaml'],
    },
    {
      id: 'unsupported',
      shows: 'both',
      when: /requires node features|SupplementalGroupsPolicy|PodLevelResources|pod-level resources|may not have a non-default restartPolicy/,
      says: 'it needs a feature that the node lacks',
      advice: 'Upgrade the kubelet or the runtime, enable the feature, or keep the pod off this node.',
    },
    {
      id: 'topology',
      when: /Topology ?(?:Affinity|locality)|SMT ?Alignment/,
      says: 'its resources cannot be aligned under the topology policy',
    },
    { id: 'shutdown', when: /NodeShutdown|node is shutting down/, says: 'the node is shutting down' },
    {
      id: 'apparmor',
      when: /AppArmor/,
      says: 'its AppArmor profile cannot be enforced on this node',
      advice: 'Load the profile on the node, or schedule the pod elsewhere.',
      commands: ['aa-status'],
    },
    {
      id: 'wrong-os',
      when: /PodOS|OS field doesn't match|kubernetes\.io\/os` label/,
      says: 'it is meant for another operating system',
    },
    {
      id: 'sysctl',
      shows: 'both',
      when: /forbidden sysctl/,
      says: 'it sets a sysctl that the node does not allow',
    },
    {
      id: 'taint',
      when: /TaintToleration|untolerated taint|had taints/,
      says: 'it does not tolerate a taint of the node',
    },
  ],

  describe: ({ steps }, { pod }) => (pod && steps.every((step) => isResize(pod, step)) ? null : { count: 1 }),
});

/** The line at which the kubelet failed the pod, if it did. */
export function rejectionOf(pod: PodTimeline): Signal | undefined {
  return pod.signals('admission-rejected').find((step) => step.role === 'failure' && !isResize(pod, step));
}

/** A resize that does not fit is denied in the same words, for a pod that this kubelet is already running. */
function isResize(pod: PodTimeline, denial: Signal): boolean {
  const justArrived = pod.all('added').some(({ time }) => Math.abs(denial.time - time) < ADMISSION_TAKES);
  const running = [...pod.all('seen-running'), ...pod.all('startup-measured')];
  return !justArrived && running.some(({ run, time }) => run === denial.run && time < denial.time);
}
