import { MISSING_OBJECTS } from '../causes.js';
import { racedDeletion } from '../deletion.js';
import { podRule } from '../detector.js';
import { echoes, startError, syncError, warningEvent } from '../patterns.js';

export const CONFIG_FAULTS =
  /Error: (?:(?:secret|configmap)s? "|couldn't find key|container has runAsNonRoot|container's runAsUser|failed to prepare subPath|cannot find volume|failed to sync \w+ cache|services have not|stat \/|failed to create subPath)/;

export default podRule({
  operation: 'configure',
  title: "A container's environment, mounts or security context cannot be built",
  summary: 'container {subject} {cannot} be configured{why}',
  explanation:
    'The kubelet cannot turn the pod spec into a container, so none is created. It retries for ever, and the restart count does not rise.',
  advice: "Compare the container's env, mounts and securityContext with what exists.",
  commands: ['kubectl describe pod {pod} -n {namespace}'],
  signatures: [
    syncError(['CreateContainerConfigError', 'RunContainerError: "GenerateRunContainerOptions']),
    startError(['CreateContainerConfigError']),
    warningEvent(['Failed'], CONFIG_FAULTS),
    echoes(['Mount cannot be satisfied', 'ailed to prepare subPath']),
  ],
  causes: [
    ...MISSING_OBJECTS,
    {
      id: 'missing-key',
      when: /couldn't find key (?<key>\S+) in (?<kind>\w+) [\w-]+\/(?<object>[\w.-]+)/,
      says: '{kind} {object} has no key {key}',
      commands: ['kubectl describe {kind} {object} -n {namespace}'],
    },
    {
      id: 'runs-as-root',
      when: /will run as root|breaks non-root policy/,
      says: 'it must run as non-root, but its user is root',
      advice: 'Set runAsUser, or a numeric USER in the image.',
    },
    {
      id: 'named-user',
      when: /non-numeric user/,
      says: "it must run as non-root, but the image's user is a name",
      advice: 'Set runAsUser, or a numeric USER in the image.',
    },
    {
      id: 'sub-path',
      shows: 'both',
      when: /subPath|stat \/var\/lib\/kubelet/,
      says: 'a subPath is stale or missing',
    },
    { id: 'volumes-gone', when: /cannot find volume/, says: 'its volumes were already torn down' },
    {
      id: 'api',
      when: /failed to sync \w+ cache|services have not yet been read/,
      says: 'the API server has not supplied its settings',
    },
  ],

  describe: (episode, context) =>
    racedDeletion(episode, context) ?? {
      isMoot: episode.cause?.id === 'volumes-gone',
      isRoutine: episode.cause?.id === 'api',
    },
});
