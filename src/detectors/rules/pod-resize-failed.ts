import { RUNTIME_DOWN } from '../causes.js';
import { podRule } from '../detector.js';
import { GOOD_NEWS, recordedEvent, syncError } from '../patterns.js';

export default podRule({
  operation: 'chore',
  title: 'A running pod cannot be resized',
  summary: 'the pod {cannot} be resized in place{why}',
  explanation:
    "The pod's requests or limits were changed, but it keeps running with the old ones. The kubelet retries a resize that is deferred or fails, and never one that is infeasible.",
  advice: "The pod's PodResizePending or PodResizeInProgress condition says where the resize stands.",
  commands: ["kubectl get pod {pod} -n {namespace} -o jsonpath='{.status.conditions}'"],
  references: ['https://github.com/kubernetes/kubernetes/pull/128713'],
  signatures: [
    syncError(['ResizePodInPlaceError']),
    recordedEvent(['ResizeInfeasible', 'ResizeDeferred', 'ResizeError']),
    { starts: ['Pod admission denied'], fields: { operation: /^[rR]esize/ } },
    {
      starts: [
        'Resize cannot be accommodated',
        'Resize is not feasible',
        'Allocated pod resize is not currently feasible',
        'Failed to handle pod resources resize',
        'Aborting attempt to set pod memory limit',
      ],
    },
    recordedEvent(['ResizeCompleted'], /.*/, GOOD_NEWS),
    { starts: ['Successfully retried resize'], ...GOOD_NEWS },
  ],
  figures: ['requested', 'used', 'capacity'],
  causes: [
    RUNTIME_DOWN,
    {
      id: 'below-usage',
      when: /memory limit (?:\(\d+\) )?(?:below|less than) current (?:memory )?usage/,
      says: 'the new memory limit is below current usage',
      advice: 'Wait until it uses less, raise the limit again, or let a new pod take its place.',
    },
    {
      id: 'too-large',
      shows: 'both',
      when: /enough capacity|exceeds allocatable/,
      says: 'the node is too small',
      advice: 'Ask for less, or recreate the pod so that it can go to a larger node.',
    },
    {
      id: 'no-room',
      when: /enough resource: (?<resource>[\w./-]+), requested: (?<requested>\d+), used: (?<used>\d+), capacity: (?<capacity>\d+)/,
      says: 'not enough {resource} is free (it asks for {requested}; {used} of {capacity} are in use)',
      advice: 'The resize goes ahead when other pods leave the node.',
      commands: ['kubectl describe node {node}'],
    },
    {
      id: 'unsupported',
      shows: 'reason',
      when: /not supported|[iI]nfeasible/,
      says: 'the node can never apply it',
      advice: 'Recreate the pod with the new resources.',
    },
  ],

  describe({ last, cause, proof }) {
    // Silence means success only for what is retried, and logged each time.
    const isSaidOnce = last.speaker === 'event' || cause?.id === 'too-large' || cause?.id === 'unsupported';
    return {
      proof: proof && { ...proof, label: 'the resize goes ahead' },
      floor: isSaidOnce && !proof ? 'warning' : undefined,
    };
  },
});
