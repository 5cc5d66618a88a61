import { DAMAGED_STORE, NO_SPACE, OUT_OF_LIMITS, RUNTIME_DOWN } from '../causes.js';
import { racedDeletion } from '../deletion.js';
import { podRule } from '../detector.js';
import { echoes, failedCall, startError, syncError, warningEvent } from '../patterns.js';
import { CONFIG_FAULTS } from './container-config-error.js';

const REASONS = ['RunContainerError', 'CreateContainerError', 'PreCreateHookError', 'PreStartHookError'];
/** Old releases report these faults of other rules as RunContainerError. */
const unless = /GenerateRunContainerOptions|PostStart handler/;

export default podRule({
  operation: 'start',
  title: 'The runtime cannot create or start a container',
  summary: 'container {subject} {cannot} be started{why}',
  explanation:
    'The runtime failed before the program ran, so the container has no output of its own. A failed start counts as an exit with code 128, and leads to a crash loop.',
  advice: "Compare the error with the container's command, mounts and limits.",
  commands: ['kubectl describe pod {pod} -n {namespace}'],
  signatures: [
    syncError(REASONS, { unless }),
    startError(REASONS, { unless }),
    warningEvent(
      ['Failed'],
      // The kubelet gives this Event for any container that does not start. Two other rules know their own.
      new RegExp(
        `(?!${CONFIG_FAULTS.source})Error: (?!Err\\w+$|ErrImage|ImagePull|InvalidImage|ImageInspect|Signature|RegistryUnavailable)`,
      ),
      // Alone, a time-out or an answer of Docker's could be any program's.
      {
        opening:
          /^Error: (?:failed to (?:create containerd|start container|reserve container|generate (?:container|spec)|get sandbox)|container create failed|OCI runtime|relabel failed)/,
      },
    ),
    warningEvent(['Failed'], /Internal Pre(?:Create|Start)Container hook failed/),
    failedCall('StartContainer', 'CreateContainer'),
    // The runtime's answer, cut from the line that it was part of.
    {
      contains: ['OCI runtime create failed'],
      where:
        /^"?(?:Error response from daemon: )?(?:failed to create (?:task for container|containerd task|shim)|OCI runtime).* pod="/,
      unless: /[sS]andbox/,
    },
    echoes(['/start returned error', 'Container creation error']),
  ],
  causes: [
    RUNTIME_DOWN,
    {
      id: 'no-command',
      when: /exec: "+(?<command>[^"]+)"+: (?:executable file not found|stat .{0,300}no such file)|executable file `(?<command2>[^`]+)` not found/,
      says: 'its command {command} is not in the image',
      advice: "Correct the container's command, or the image.",
    },
    {
      id: 'not-executable',
      when: /exec: "+(?<command>[^"]+)"+: (?:permission denied|is a directory)|[eE]xec format error|open executable: (?:Permission denied|Operation not permitted)/,
      says: 'its command {command} cannot be executed',
    },
    {
      id: 'no-entrypoint',
      when: /no command specified/i,
      says: 'neither the image nor the pod gives a command',
    },
    {
      id: 'no-user',
      when: /unable to find user|no matching entries in passwd|no users found/,
      says: 'its user is not in the image',
    },
    {
      id: 'working-dir',
      shows: 'both',
      when: /chdir to (?:cwd|`)|\bchdir: /,
      says: 'its working directory cannot be entered',
    },
    {
      id: 'profile',
      shows: 'both',
      when: /(?:seccomp|apparmor) (?:local )?profile|apply apparmor/i,
      says: 'its seccomp or AppArmor profile cannot be loaded',
      advice: 'Install the profile on the node, or correct its name in the securityContext.',
    },
    {
      id: 'relabel',
      shows: 'both',
      when: /relabel failed|lsetxattr/,
      says: 'a volume cannot be given its SELinux label',
      advice: "Check that the volume's file system is writable and supports labels.",
    },
    {
      id: 'image-gone',
      when: /image not known/,
      says: 'its image is no longer on the node',
      advice: 'See whether garbage collection or another tool removes images while they are needed.',
      commands: ['{crictl} images'],
    },
    {
      id: 'bad-mount',
      shows: 'both',
      when: /error mounting|[nN]ot a directory|(?:mounting|mount ?point|container init).*read-only file system/,
      says: 'one of its mounts cannot be made',
    },
    {
      id: 'devices',
      shows: 'both',
      when: /unresolvable CDI devices|nvidia-container/,
      says: 'its devices cannot be set up',
    },
    {
      id: 'sandbox-stopped',
      when: /sandbox container .* is not running|sandbox was stopped|cannot join \w+ of a non running|(?:find|found) sandbox/,
      says: 'its sandbox had stopped',
    },
    OUT_OF_LIMITS,
    NO_SPACE,
    DAMAGED_STORE,
    {
      id: 'init-died',
      shows: 'both',
      when: /final child's pid|OOM-killed|json message: EOF|memory limit too low|memory limit \d+ too low/,
      says: "the runtime's init process died, often from a tiny memory limit",
      references: ['kubernetes/kubernetes#87735'],
    },
    {
      id: 'cgroup',
      shows: 'both',
      when: /applying cgroup configuration|unable to apply cgroup|setting cgroup config/,
      says: 'its cgroup cannot be set up',
      references: ['opencontainers/runc#3312'],
    },
    {
      id: 'name-reserved',
      when: /failed to reserve container name|name is reserved|already in use by|Kubelet may be retrying requests/,
      says: 'an earlier attempt still holds its name',
      vague: true,
    },
    { id: 'timeout', when: /DeadlineExceeded|deadline exceeded/, says: 'the runtime timed out' },
  ],

  describe: (episode, context) =>
    racedDeletion(episode, context) ?? { isRoutine: episode.cause?.id === 'sandbox-stopped' },
});
