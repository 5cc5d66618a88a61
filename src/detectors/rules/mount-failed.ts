import { volumeRetries } from '../back-off.js';
import { CSI_DRIVER_MISSING, missing, MISSING_OBJECTS, NO_SPACE } from '../causes.js';
import { podRule } from '../detector.js';
import { ECHO } from '../episodes.js';
import { CSI_DRIVER, echoes, volumeOperation } from '../patterns.js';

const SOURCE = /Couldn't get (?:configMap|secret) (?<sourceNamespace>[\w-]+)\/(?<source>[\w.-]+)/;

export default podRule({
  about: 'volume',
  operation: 'mount',
  title: 'A volume cannot be mounted',
  explanation:
    'A pod stays in ContainerCreating until all its volumes are mounted. The two-minute time-out reads the same for every kind of storage fault; the failed operation before it has the reason.',
  advice: "Read the pod's events, then the storage plugin's log on this node.",
  commands: ['kubectl describe pod {pod} -n {namespace}'],
  says: 'mounting volume {subject} fails',
  signatures: [
    volumeOperation(['MountVolume.', 'MapVolume.'], {
      unless: /(?:Mount|Map)Volume\.\w+ (?:succeeded|entering)|Volume started|UnmountVolume/,
    }),
    {
      contains: ['unmounted volumes=[', 'timeout expired waiting for volumes'],
      unless:
        /context canceled|unmounted volumes=\[\], unattached volumes=\[\], failed to process volumes=\[\]/,
      role: 'timeout',
      says: 'gives up waiting for its volumes',
    },
    { contains: ['Error processing volume'], where: /volume(?:Name=| )"(?<subject>[^"]+)"/ },
    // mount says only that the kernel refused.
    {
      from: ['kernel'],
      starts: ['XFS (', 'EXT4-fs (', 'BTRFS error (', 'BTRFS warning ('],
      where:
        /^\S+ (?:\w+ )?\((?:device )?(?<subject>[\w-]+)\): .*(?:[cC](?:an|ouldn)'t (?:mount|find)|[cC]annot|[uU]n(?:known|supported|recognized)|[dD]uplicate|[iI]nvalid|[bB]ad |failed|write access unavailable)/,
      unless: /SB validate failed|open_ctree failed|: (?:log )?mount failed$/,
      role: 'context',
      explains: /exit status 32|wrong fs type/,
    },
    echoes(
      [
        "Couldn't get configMap",
        "Couldn't get secret",
        'Error preparing data for projected volume',
        'Mount failed: ',
        'mounter.SetUpAt failed',
        'attacher.MountDevice failed',
      ],
      { unless: /noswap/ },
    ),
  ],
  captures: [CSI_DRIVER, SOURCE],
  causes: [
    ...MISSING_OBJECTS,
    {
      id: 'duplicate-uuid',
      when: /Filesystem has duplicate UUID/,
      says: 'the kernel finds a duplicate XFS UUID, as a clone has beside its source',
      advice: "Add nouuid to the volume's mount options, or give the clone a new UUID with xfs_admin.",
    },
    {
      id: 'kernel-refuses',
      shows: 'both',
      when: /^(?:XFS|EXT4-fs|BTRFS \w+) \(/,
      says: 'the kernel refuses its file system',
      advice: "Compare the file system's type, features and mount options with what this kernel supports.",
    },
    {
      id: 'missing-key',
      when: /non-existent (?:config|secret) key: (?<key>[\w.-]+)/,
      says: 'its source has no key {key}',
    },
    CSI_DRIVER_MISSING,
    missing('missing-claim', 'PersistentVolumeClaim'),
    {
      id: 'claim-unusable',
      when: /PVC (?:\S+ )?(?:is not bound|has non-bound phase|is being deleted)/,
      says: 'its claim is not bound, or is being deleted',
      commands: ['kubectl get pvc -n {namespace}'],
    },
    missing('missing-service-account', 'ServiceAccount'),
    {
      id: 'pod-gone',
      when: /pods? "[^"]+" not found|no relationship found|UID in the bound object|\b(?:pod|account) (?:\S+ )?is being deleted/,
      says: 'the API server no longer ties the pod to this node',
      vague: true,
    },
    {
      id: 'not-registered',
      when: /" not registered/,
      says: 'the kubelet is not yet, or no longer, running the pod',
      advice: 'The storage is not at fault. See what else the pod waits for, such as the pod network.',
      vague: true,
    },
    {
      id: 'api',
      shows: 'both',
      when: /failed to sync \w+ cache|failed to fetch (?:token|PVC)|couldn't propagate object cache/,
      says: 'the API server did not supply its content',
      advice: 'Look at the connection to the API server.',
    },
    {
      id: 'host-path',
      when: /hostPath type check failed: (?<path>\S+) is not/,
      says: 'host path {path} is missing or of the wrong type',
      commands: ['ls -ld {path}'],
    },
    {
      id: 'no-mount-helper',
      shows: 'both',
      // Only mount itself, and not its helper, says this of a server's export.
      when: /mount\.<type> helper|unknown filesystem type|bad superblock on (?:\S+:\/|\/\/)/,
      says: 'the node lacks the mount helper for its file system',
    },
    {
      id: 'no-export',
      when: /reason given by server: No such file/,
      says: 'the server does not export that path',
    },
    {
      id: 'driver-down',
      when: /dial unix \S+: connect: /,
      says: 'the socket of the CSI driver {driver} does not answer',
      advice: "Look at the driver's pod on this node.",
    },
    {
      id: 'server-unreachable',
      shows: 'both',
      when: /mount(?:\.\w+| error(?:\(\d+\))?): (?:Connection (?:timed out|refused)|No route to host|Network is unreachable|Failed to resolve|could not (?:resolve|connect)|Host is down)/,
      says: 'the storage server cannot be reached',
    },
    {
      id: 'access-denied',
      when: /access denied by server|mount(?:\.\w+| error(?:\(\d+\))?): [Pp]ermission denied/,
      says: 'access to the storage is denied',
    },
    {
      id: 'resize',
      when: /while expanding volume|NodeExpand|resize2fs|xfs_growfs/,
      says: 'its file system cannot be resized',
      shows: 'both',
    },
    {
      id: 'operation-pending',
      when: /operation (?:with the given|for) .*already (?:exists|in progress)|[oO]peration already exists/,
      says: 'an earlier call to the CSI driver {driver} is still in progress',
      advice: "The first call hangs. Read the driver's log on this node from when it began.",
    },
    {
      id: 'other-file-system',
      when: /mount the volume as "(?<wanted>\w+)", it already contains (?<found>\w+)/,
      says: 'it holds {found}, not {wanted}',
      advice: "Correct the volume's fsType. Formatting it would destroy its data.",
    },
    {
      id: 'corrupt',
      shows: 'both',
      when: /UNEXPECTED INCONSISTENCY|[Ss]tructure needs cleaning|bad superblock/,
      says: 'its file system is damaged, of another type, or refuses an option',
    },
    NO_SPACE,
    {
      id: 'mount-command',
      isCatchAll: true,
      shows: 'reason',
      when: /exit status \d+/,
      says: 'the mount command failed',
    },
    {
      id: 'driver-error',
      isCatchAll: true,
      shows: 'both',
      when: /rpc error: code = (?<code>\w+)/,
      says: 'the CSI driver {driver} answers {code}',
    },
    {
      id: 'timeout',
      when: /(?:unmounted|failed to process) volumes=\[(?<volumes>[^[\]]+)\]/,
      says: 'the wait for {volumes} timed out',
      references: ['kubernetes/kubernetes#94117'],
      vague: true,
    },
  ],

  // The line about a volume's source names no pod, so only a name that the two share ties it to a time-out.
  reasonIn({ cause, values, first, last }, { node, pod }) {
    if (cause?.id !== 'timeout') return undefined;
    const volumes = values.volumes?.split(' ') ?? [];
    const [from, to] = first.timed ? [first.time - ECHO, last.time + ECHO] : [-Infinity, Infinity];
    return node.signalsDuring('mount-failed', from, to).findLast((step) => {
      const { source = '', sourceNamespace } = step.fact.captures;
      return volumes.includes(source) && sourceNamespace === pod?.identity.namespace && step.cause;
    });
  },
  describe: (episode, { pod }) => ({
    summary: `${episode.subject ? 'volume {subject}' : "the pod's volumes"} {cannot} be mounted{why}`,
    ...volumeRetries(episode),
    // After a start, pods come back before their drivers do.
    ...(episode.cause?.id === 'driver-missing' && { isRoutine: true }),
    // A pod gives up only after two minutes.
    ...(episode.steps.some(({ role }) => role === 'timeout') && { isRoutine: false }),
    // The volume manager goes on trying for pods that the kubelet has no more use for.
    isMoot:
      ['pod-gone', 'not-registered'].includes(episode.bestEvidence.fact.cause ?? '') ||
      (pod?.deletion?.time ?? Infinity) < episode.first.time,
  }),
});
