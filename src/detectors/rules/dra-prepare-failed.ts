import { podRule } from '../detector.js';

export default podRule({
  operation: 'sandbox',
  title: "A pod's dynamic resources cannot be prepared or released",
  summary: "the pod's resource claims {cannot} be prepared{why}",
  explanation:
    'The DRA driver is not running on the node, or it failed the claim. The pod stays in ContainerCreating, and its deletion can hang too.',
  advice: "Read the driver's log on this node.",
  commands: ['kubectl get resourceclaim -n {namespace}'],
  references: ['kubernetes/kubernetes#118468'],
  signatures: [
    {
      contains: [
        'prepare dynamic resources',
        'NodePrepareResources',
        'NodeUnprepareResources',
        'registered DRA plugins',
      ],
      unless: /^(?:kubernetes\.io\/csi: )?(?:[dD]one )?[cC]alling /,
    },
  ],
  causes: [
    {
      id: 'driver-missing',
      when: /plugin name (?<driver>\S+) not found|DRA driver (?<driver2>\S+) is not registered/,
      says: 'DRA driver {driver} is not registered',
      references: ['kubernetes/kubernetes#131957'],
      commands: ['ls /var/lib/kubelet/plugins_registry'],
    },
  ],

  captures: [/(?<unprepare>unprepare)/i],
  describe: ({ last }) => ({
    // The driver's own pod may still be starting.
    allowance: 'hiccup',
    isRoutine: true,
    ...(last.fact.captures.unprepare && {
      summary: `the pod's resource claims {cannot} be released{why}`,
      variant: 'releasing',
      operation: 'release',
    }),
  }),
});
