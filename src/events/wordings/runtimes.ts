// The lines of containerd, CRI-O and dockerd.
import { SECOND } from '../../common/time.js';
import { NO_POD } from '../../model/facts.js';
import { LISTED_RUNNING } from '../../parsers/container-listing.js';
import type { Message } from '../message.js';
import { aboutPod, integerIn, named, type Reader, type Wording } from '../wording.js';

const CRIO_CONTAINER = /(?:: |description=)[a-z0-9-]+\/[a-z0-9.-]+\/([a-z0-9-]+)/;
const EXITED = /(?:container_id:"|ContainerID:)([0-9a-f]{64})"?[ ,]+(?:id:"|ID:)([0-9a-f]{64})/;

function aboutRuntime(kind: 'runtime-started' | 'runtime-stopping', runtime: string): Reader {
  return () => ({ kind, runtime });
}

function versionOf(runtime: string, pattern: RegExp): Reader {
  return (message) => ({ kind: 'runtime-version', runtime, version: message.capture(pattern) });
}

/** containerd logs each call as it begins, and again with its result. */
function isResult({ text }: Message): boolean {
  return / returns | failed/.test(text);
}

const readRunSandbox: Reader = (message) => {
  if (message.text.includes(' failed')) return null;
  const containerId = message.capture(/returns sandbox id "([0-9a-f]{64})/);
  const pod = message.pod();
  return containerId ? { kind: 'sandbox-created', pod, containerId } : { kind: 'sandbox-creating', pod };
};

const readCreateContainer: Reader = (message) => {
  const containerId = message.capture(/returns container id "([0-9a-f]{64})/);
  if (!containerId) return null;
  return {
    kind: 'container-created',
    pod: NO_POD,
    containerId,
    container: message.capture(/\{Name:([\w-]+),|name:"([\w-]+)"/),
    sandboxId: message.capture(/sandbox "([0-9a-f]{64})/),
  };
};

const readStartContainer: Reader = (message) =>
  message.text.includes('returns successfully')
    ? { kind: 'container-started', ...named(message, NO_POD), container: '' }
    : null;

const readStopContainer: Reader = (message) => {
  if (isResult(message)) return null;
  const timeout = integerIn(message.capture(/timeout:? (\d+)/));
  const grace = timeout && timeout * SECOND;
  return { kind: 'container-killing', ...named(message, NO_POD), container: '', grace };
};

const readStopSandbox: Reader = (message) =>
  isResult(message) ? null : { kind: 'sandbox-stopping', ...named(message, NO_POD) };

const readExit: Reader = (message) => {
  const [, containerId, process] = EXITED.exec(message.text) ?? [];
  // Another id is an exec in the container, such as a probe.
  if (containerId === undefined || containerId !== process) return null;
  const exitCode = Number(message.capture(/exit_status:(\d+)|ExitStatus:(\d+)/));
  return {
    kind: 'container-exited',
    pod: NO_POD,
    containerId,
    container: '',
    exitCode,
    reason: '',
    toldBy: 'runtime',
  };
};

/** Gives nothing for a line that does not fit the pattern, such as a pull's progress. */
function aboutImage(kind: 'pull-started' | 'pull-finished', pattern: RegExp): Reader {
  return (message) => {
    const image = message.capture(pattern);
    return image ? { kind, pod: NO_POD, container: '', image, took: null } : null;
  };
}

const readListed: Reader = (message) => ({
  kind: 'container-started',
  pod: {
    uid: message.field('listed_uid') || null,
    namespace: message.field('listed_namespace') || null,
    name: message.field('listed_pod'),
  },
  containerId: message.field('listed_id'),
  container: message.field('listed_container'),
});

function crioContainer(message: Message) {
  return { ...named(message), container: message.capture(CRIO_CONTAINER) };
}

export const RUNTIMES: Wording[] = [
  { starts: [LISTED_RUNNING], read: readListed },

  {
    starts: ['PullImage '],
    read: aboutImage('pull-finished', /PullImage "([^"]+)" returns image reference "[^"]/),
  },
  { starts: ['RunPodSandbox for', 'RunPodsandbox for'], read: readRunSandbox },
  { starts: ['CreateContainer within sandbox'], read: readCreateContainer },
  { starts: ['StartContainer for'], read: readStartContainer },
  { starts: ['StopContainer for', 'Stopping container: '], read: readStopContainer },
  { starts: ['StopPodSandbox for', 'Stopping pod sandbox: '], read: readStopSandbox },
  { starts: ['received exit event', 'received container exit event', 'TaskExit event'], read: readExit },
  { starts: ['starting containerd'], read: versionOf('containerd', /version="?([^" ]+)/) },
  { starts: ['containerd successfully booted'], read: aboutRuntime('runtime-started', 'containerd') },
  { starts: ['Stop CRI service'], read: aboutRuntime('runtime-stopping', 'containerd') },

  { starts: ['Running pod sandbox: '], read: aboutPod('sandbox-creating') },
  { starts: ['Got pod network'], read: (message) => ({ kind: 'sandbox-mentioned', ...named(message) }) },
  { starts: ['Ran pod sandbox'], read: (message) => ({ kind: 'sandbox-created', ...named(message) }) },
  {
    starts: ['Created container'],
    read: (message) => ({ kind: 'container-created', ...crioContainer(message), sandboxId: '' }),
  },
  {
    starts: ['Started container'],
    read: (message) => ({ kind: 'container-started', ...crioContainer(message) }),
  },
  {
    starts: ['Stopped container'],
    read: (message) => ({ kind: 'container-stopped', ...named(message, NO_POD) }),
  },
  { starts: ['Pulling image: '], read: aboutImage('pull-started', /Pulling image: ([^\s"]+)/) },
  { starts: ['Pulled image: '], read: aboutImage('pull-finished', /Pulled image: ([^\s"]+)/) },
  { starts: ['Starting CRI-O'], read: versionOf('cri-o', /version: ([^,]+)/) },

  {
    starts: ['Stop pulling image '],
    read: aboutImage('pull-finished', /image (\S+): Status: (?:Downloaded|Image is up to date)/),
  },
  { starts: ["Processing signal 'terminated'"], read: aboutRuntime('runtime-stopping', 'docker') },
  { starts: ['Daemon has completed initialization'], read: aboutRuntime('runtime-started', 'docker') },
];
