import { nodeRule } from '../detector.js';
import { GOOD_NEWS } from '../patterns.js';

const MOST_RESTARTS = 2;
const where =
  /^(?:.*? resource(?:Name)?="(?<subject>[^"]+)"|.*?plugin (?<subject2>\S[^\s/]*\/\S+) with error)?/;

export default nodeRule({
  operation: 'chore',
  title: 'A device plugin is not connected to the kubelet',
  summary: 'the kubelet {cannot} use the device plugin for {subject}{why}',
  explanation:
    'Without its plugin a resource, such as a GPU, counts as unhealthy. Running pods keep their devices, but new ones that ask for it are not scheduled here or are rejected.',
  advice: "Read the log of the plugin's pod on this node, unless it was removed on purpose.",
  commands: [
    'kubectl get pods -A -o wide --field-selector spec.nodeName={node}',
    "kubectl get node {node} -o jsonpath='{.status.allocatable}'",
  ],
  signatures: [
    {
      starts: ['ListAndWatch ended unexpectedly', 'listAndWatch ended unexpectedly'],
      where,
      // The kubelet itself hangs up, when it stops or the plugin registers anew.
      unless: /code = Canceled/,
    },
    {
      starts: [
        'Bad registration request from device plugin',
        'Unable to connect to device plugin client',
        'Error connecting to device plugin client',
        'Failed to dial device plugin',
      ],
      where,
      role: 'blocked',
    },
    {
      starts: ['Got registration request from device plugin', 'Device plugin connected'],
      where: /^(?:.*? resource(?:Name)?[= ]"(?<subject>[^"]+)")?/,
      ...GOOD_NEWS,
    },
  ],
  causes: [
    {
      id: 'refused',
      shows: 'both',
      when: /not supported by kubelet|ResourceName .* is invalid/,
      says: 'its registration is refused',
    },
    { id: 'no-socket', shows: 'both', when: /dial/, says: 'its socket does not answer' },
    { id: 'hung-up', when: /EOF|is closing|connection reset/, says: 'the plugin closed the connection' },
  ],

  describe: ({ count, subject, steps, proof }) => ({
    ...(!subject && { summary: 'the kubelet {cannot} use a device plugin{why}' }),
    proof: proof && { ...proof, label: 'it registers again' },
    // The loss is logged once, and lasts until the plugin is back. An upgrade loses it too.
    course: 'holds',
    allowance: 'handover',
    isRoutine: true,
    floor:
      count > MOST_RESTARTS || (!proof && steps.some(({ role }) => role === 'blocked'))
        ? 'warning'
        : undefined,
  }),
});
