import { volumeRetries } from '../back-off.js';
import { podRule } from '../detector.js';
import { volumeOperation, warningEvent } from '../patterns.js';

export default podRule({
  about: 'volume',
  operation: 'attach',
  title: 'A disk is not attached to the node',
  summary: 'volume {subject} is not attached to the node{why}',
  explanation:
    'The kubelet only waits for the attach controller. The disk may still be on another node, or the attach may have failed in the cloud.',
  advice: 'The reason is in the VolumeAttachment and in the events of the pod.',
  commands: ['kubectl get volumeattachment | grep {subject}', 'kubectl describe pod {pod} -n {namespace}'],
  references: ['kubernetes/kubernetes#50721', 'kubernetes/kubernetes#74971'],
  signatures: [
    volumeOperation([
      'Volume not attached according to node status',
      'has not been added to the list of VolumesInUse',
    ]),
    {
      contains: [
        'is not yet attached according to node',
        'has not yet been added to the list of VolumesInUse',
      ],
      where: /spec\.Name: "(?<subject>[^"]+)"|attached|added/,
    },
    warningEvent(['FailedAttachVolume'], /(?:.*? for volume "(?<subject>[^"]+)")?/, {
      role: 'controller',
      opening: /^(?:AttachVolume\.\w+ failed|Multi-Attach error)/,
      says: 'the attach fails',
    }),
  ],
  causes: [{ id: 'on-another-node', when: /Multi-Attach/, says: 'another node still has it' }],

  describe: (episode) => ({
    ...volumeRetries(episode),
    // The kubelet only waits, but the controller has tried.
    ...(episode.steps.some(({ role }) => role === 'controller') && { isRoutine: false }),
  }),
});
