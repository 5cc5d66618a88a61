import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'chore',
  title: 'An image credential provider fails',
  summary: 'the image credential provider {subject} failed{why}',
  explanation:
    "The kubelet runs a plugin to get credentials for a cloud's registry. When that fails it pulls without them, so the pod shows only that the registry refuses access.",
  advice: "Read the plugin's own output in the kubelet's log, and check the node's cloud identity.",
  commands: ["{kubeletLog} | grep -iE 'credential provider|provide credentials'"],
  signatures: [
    {
      starts: ['Failed getting credential from external registry credential provider'],
      where: /provider: (?<error>(?:error execing credential provider plugin (?<subject>\S+))?.*)/,
    },
    { starts: ['Failed to provide credentials for image'], fields: { provider: /(?<subject>.*)/ } },
    {
      starts: [
        'credential provider plugin did not return a valid',
        'Invalid response type returned by external credential provider',
        'Credential provider plugin returned the service account token',
      ],
    },
  ],
  captures: [/(?:for image | image=)"?(?<registry>[\w.:-]+)\//],
  causes: [
    {
      id: 'cannot-run',
      shows: 'both',
      when: /fork\/exec (?<path>[^\s:]+)/,
      says: 'its program cannot be run',
      advice: "Check that the file exists, is executable and is built for this node's platform.",
      commands: ['ls -l {path}'],
    },
    {
      id: 'service-account',
      shows: 'both',
      when: /service account/,
      says: "it cannot use the pod's service account",
      advice: "Compare the provider's tokenAttributes with the service account and the node's permissions.",
    },
    {
      id: 'bad-answer',
      shows: 'both',
      when: /plugin response|did not return a valid|Invalid response type/,
      says: 'the kubelet cannot use its answer',
      advice: "Compare the apiVersion in the provider's configuration with what the plugin speaks.",
    },
    {
      id: 'timeout',
      when: /for image \S+ context deadline exceeded/,
      says: 'it did not answer in time',
      advice: "Check that the node can reach its cloud's identity service and the registry's API.",
    },
    { id: 'exited', when: /exit status (?<code>\d+)\W*$/, says: 'it exited with status {code}' },
  ],
});
