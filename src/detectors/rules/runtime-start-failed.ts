import { SECOND } from '../../common/time.js';
import { OUT_OF_LIMITS } from '../causes.js';
import { nodeRule, proofAt } from '../detector.js';
import { failsToLaunch, LAUNCH_CAUSES, RUNTIME } from '../services.js';

/** containerd goes on to announce that it has booted, with or without the plugin. */
const REST_OF_BOOT = 10 * SECOND;

export default nodeRule({
  operation: 'runtime-start',
  title: 'The container runtime fails to start',
  summary: '{runtime} failed to start{why}',
  explanation:
    'The runtime reads its configuration and its saved state as it starts, and exits on the first fault. When only its CRI plugin fails, containerd stays up and looks healthy, but the kubelet cannot use it.',
  advice: 'Correct what the error names, and restart the runtime.',
  commands: ['{runtimeStatus}', '{runtimeLog}'],
  says: 'the runtime fails to start',
  signatures: [
    {
      from: ['runtime'],
      starts: ['failed to start daemon', 'Error starting daemon', 'unable to configure the Docker daemon'],
      whenFatal: true,
      // runc, a shim and crictl end in the same format.
      unless:
        /nsexec|container_linux\.go|exec failed| namespace=|(?<!CRI service.{0,200})rpc error|connect endpoint|context canceled/,
    },
    // Its last words are printed plainly. Old Docker logs quoted messages that begin the same.
    { from: ['runtime'], starts: ['containerd: '], where: /^containerd: (?<error>.+)/ },
    ...failsToLaunch(RUNTIME),
    // k3s and RKE2 run it as their child.
    {
      from: ['distribution'],
      starts: ['containerd exited: '],
      where: /^"?containerd exited: (?!signal: |context canceled)(?<error>[^"]+)/,
    },
    {
      from: ['runtime'],
      starts: ['failed to load plugin'],
      where: /(?:plugin |id=)"?(?<plugin>io\.containerd\.(?:grpc\.v1\.cri|cri\.v1\.\w+))/,
      says: 'the CRI plugin does not load',
    },
    {
      from: ['systemd'],
      starts: ['Failed to start '],
      where:
        /^Failed to start (?:(?:containerd|crio|docker)(?:\.service| container runtime| Application)|Container Runtime Interface)/i,
    },
  ],
  causes: [
    {
      id: 'unit-failed',
      when: /^Failed to start /,
      says: 'systemd reports it, and the log does not say why',
      advice: "Read the runtime's own log.",
      vague: true,
    },
    {
      id: 'exited',
      when: /^exit status (?<status>\d+)$/,
      says: 'it exits with status {status}',
      advice: "The reason is in the runtime's own log.",
      vague: true,
    },
    ...LAUNCH_CAUSES,
    OUT_OF_LIMITS,
    {
      id: 'damaged-state',
      shows: 'both',
      when: /failed to recover state|failed to reserve \w+ name|invalid database|layer not known/,
      says: 'its saved state is damaged',
      advice: 'Drain the node. Remove the record that the error names, or move the state folder aside.',
    },
    {
      id: 'storage-driver',
      shows: 'both',
      when: /snapshotter|graphdriver|graph driver|storage.driver|overlay/,
      says: 'its storage driver cannot be used',
      advice: "Choose a snapshotter or storage driver that the kernel and the runtime's file system support.",
      commands: ['{runtimeSettings}', 'grep overlay /proc/filesystems'],
    },
    {
      id: 'already-running',
      shows: 'both',
      when: /pid file found|is still running|address already in use/,
      says: 'another process holds its place',
      advice: 'Stop the other process, or remove the pid file that it left.',
    },
    {
      id: 'invalid-config',
      shows: 'both',
      when: /TOML|toml|daemon\.json|invalid (?:plugin|cri image) config|invalid disabled plugin|validating \w+ config|decode configuration/,
      says: 'its configuration is invalid',
      advice: 'Correct the setting that the error names, and restart the runtime.',
      commands: ['{runtimeSettings}'],
    },
  ],

  describe({ bestEvidence, last }, { node }) {
    const { speaker, program, fact } = bestEvidence;
    const isPlugin = fact.captures.plugin !== undefined;
    return {
      values: { runtime: (speaker === 'runtime' && program) || 'the container runtime' },
      ...(isPlugin && { summary: "containerd's CRI plugin did not load{why}" }),
      proof: proofAt(
        node.after(last.time + (isPlugin ? REST_OF_BOOT : SECOND), ['runtime-started']),
        'starts',
      ),
      // It says so once, and stays down until it starts.
      course: 'holds',
    };
  },
});
