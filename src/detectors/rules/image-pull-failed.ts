import { occurrences } from '../../timeline/step.js';
import { DAMAGED_STORE, NO_SPACE, RUNTIME_DOWN } from '../causes.js';
import { racedDeletion } from '../deletion.js';
import { citeAny, podRule } from '../detector.js';
import { ECHO } from '../episodes.js';
import { echoes, recordedEvent, startError, syncError, warningEvent } from '../patterns.js';

const REASONS = [
  'ErrImagePull',
  'ImagePullBackOff',
  'ErrImageNeverPull',
  'InvalidImageName',
  'ImageInspectError',
  'RegistryUnavailable',
  'SignatureValidationFailed',
];
const IMAGE =
  /(?:[iI]mage|reference|tag) "+(?<image>[^"\s]+)"| image="(?<image2>[^"]+)"|docker:\/\/(?<image3>\S+?):? |manifest for (?<image4>\S+) not found/;
/** Lines that only say that the kubelet is waiting, or repeat the code of a failure. */
const NO_ATTEMPT = /(?<noAttempt>BackOff|Back-off|^Error: ErrImagePull)/;

export default podRule({
  operation: 'pull',
  title: 'An image cannot be pulled',
  explanation:
    'The pod stays Pending while the kubelet retries, with a wait that doubles up to 5 minutes. The back-off lines mostly leave out the reason; the failed pull before them has it.',
  advice: "Try the pull on the node. crictl does not use the pod's pull secrets.",
  commands: ['{crictl} pull {image}'],
  says: 'the image of container {subject} cannot be pulled',
  signatures: [
    syncError(REASONS),
    startError(REASONS),
    warningEvent(
      ['Failed', 'BackOff', 'InspectFailed', 'ErrImageNeverPull'],
      /Failed to pull image|Back-off pulling|Failed to apply default image tag|Failed to inspect image|Container image .* is not present|Error: (?:ErrImage|ImagePull|InvalidImage)/,
    ),
    // This Event is not a warning, and outlives the one that gives the reason.
    recordedEvent(['BackOff'], /(?<error>Back-off pulling image "[^"]+")/, { from: ['event'] }),
    {
      from: ['kubelet', 'runtime'],
      contains: ['PullImage ', 'Pull image "', '"Failed to pull image"'],
      where: /^(?<error>.*fail.*)/i,
      says: undefined,
    },
    { starts: ['Failed to pull image "', 'Failed to ensure image'], says: undefined },
    {
      starts: ['Unable to retrieve pull secret'],
      role: 'context',
      where: /(?<missingSecret>pull secret)/,
      says: 'a pull secret is missing',
    },
    echoes(['images/create returned error']),
  ],
  captures: [IMAGE, NO_ATTEMPT],
  causes: [
    RUNTIME_DOWN,
    NO_SPACE,
    {
      id: 'never-pull',
      when: /NeverPull|policy of Never/,
      says: 'it is not on the node, and its pull policy is Never',
      advice: 'Load the image on the node, or change the policy.',
      commands: ['{crictl} images'],
    },
    {
      id: 'invalid-name',
      when: /InvalidImageName|invalid reference format/,
      says: 'the name is not a valid image reference',
      advice: 'Correct the image in the pod spec.',
      commands: [],
    },
    {
      id: 'rate-limit',
      when: /toomanyrequests|[Tt]oo [Mm]any [Rr]equests|rate limit/,
      says: "the registry's rate limit was hit",
      advice: 'Log in to the registry, or pull through a mirror.',
    },
    { id: 'kubelet-qps', when: /pull QPS exceeded/, says: "the kubelet's own registryPullQPS was exceeded" },
    {
      id: 'short-name',
      when: /short[- ]name .{0,200}(?:enforcing|did not resolve)/,
      says: 'its name does not say which registry',
      advice: 'Write the registry in front of the name.',
    },
    {
      id: 'old-format',
      when: /[Ss]chema ?(?:version )?1 |manifest\.v1\+prettyjws/,
      says: 'the runtime no longer reads its manifest format',
      advice: 'Build and push the image again with a current tool.',
    },
    DAMAGED_STORE,
    {
      id: 'blocked',
      when: /registry (?<registry>\S+) is blocked in/,
      says: "the node's registries.conf blocks {registry}",
      advice: 'Pull from a registry that is allowed, or lift the block.',
    },
    {
      id: 'bad-layer',
      shows: 'both',
      when: /(?:failed to (?:extract|register) layer|processing tar file)(?!.*(?:context canceled|unexpected EOF))|unexpected commit digest|layer verification failed|[dD]igest did not match/,
      says: 'a layer cannot be unpacked',
    },
    {
      id: 'platform',
      when: /no match(?:ing manifest)? for|no image found in (?:manifest list|image index)/,
      says: "it is not built for this node's platform",
    },
    {
      id: 'untrusted',
      shows: 'both',
      when: /x509: |HTTP response to HTTPS client/,
      says: "the node does not trust the registry's TLS",
      advice: "Add the registry's CA to the runtime's configuration.",
    },
    {
      id: 'no-credentials',
      when: /no basic auth credentials/,
      says: 'no credentials were sent to the registry',
      advice: "Check the pod's pull secrets, and the kubelet's credential provider for this registry.",
      commands: ["kubectl get pod {pod} -n {namespace} -o jsonpath='{.spec.imagePullSecrets}'"],
    },
    {
      id: 'credentials',
      when: /\b403 \(?Forbidden|(?:status|code):? 40[13]\b|\b[Uu]nauthorized(?![\w/-])|access denied|resource is denied|invalid username\/password|denied: |authentication required|authorization failed|docker login/,
      says: 'the registry refuses access (wrong credentials, or no such repository)',
      advice: "Check the repository's name and the pod's pull secrets.",
      commands: ["kubectl get pod {pod} -n {namespace} -o jsonpath='{.spec.imagePullSecrets}'"],
    },
    {
      id: 'dns',
      when: /lookup (?<host>[\w.-]+)(?: on |:|$)/,
      says: 'the node cannot resolve {host}',
      commands: ['getent hosts {host}'],
    },
    {
      id: 'not-found',
      when: /not found|manifest unknown|NotFound/,
      says: 'the registry has no such tag',
      advice: 'Check the tag, and that it was pushed.',
    },
    {
      id: 'unreachable',
      shows: 'both',
      when: /i\/o timeout|connection re(?:fused|set)|no route to host|network is unreachable|TLS handshake timeout|Client\.Timeout/,
      says: 'the registry cannot be reached',
    },
    {
      id: 'server-error',
      shows: 'both',
      when: /\b50[234] /,
      says: 'the registry, or a proxy before it, answers with an error',
    },
    {
      id: 'signature',
      shows: 'both',
      when: /SignatureValidationFailed|rejected by policy|Source image rejected/,
      says: 'its signature is refused',
    },
    {
      id: 'stalled',
      when: /context canceled|deadline exceeded|unexpected EOF/,
      says: 'the download stalled or was cancelled',
      vague: true,
    },
  ],

  // A pull's own error names no pod, and may be all that gives the reason.
  reasonIn({ cause, values: { image }, last }, { node }) {
    if (cause || !image) return undefined;
    const pull = node
      .signals('image-pull-failed')
      .find(({ fact }) => fact.captures.image === image && fact.cause);
    return pull && pull.time <= last.time + ECHO ? pull : undefined;
  },
  describe(episode, context) {
    const { steps, subject, cause, values, evidence } = episode;
    const secret = context.signals.find(({ fact }) => fact.captures.missingSecret);
    const attempts = occurrences(steps.filter(({ fact }) => !fact.captures.noAttempt));
    const what = values.image ? 'image {image}' : subject ? 'the image of container {subject}' : 'an image';
    const told = {
      summary: `${what} {cannot} be pulled{why}`,
      evidence: [...evidence, ...citeAny(secret?.first, 'a pull secret is missing')],
      count: Math.max(attempts, 1),
    };
    return { ...told, ...(cause?.id === 'stalled' && racedDeletion({ ...episode, ...told }, context)) };
  },
});
