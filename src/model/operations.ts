// What can fail. Status and severity are read from these two tables, and from no rule.
import { type Micros, MINUTE, SECOND } from '../common/time.js';
import type { Kind } from './event.js';
import type { ImpactKind, Severity } from './report.js';

/** How long harm may last before it is a fault. */
export const ALLOWANCES = {
  none: 0,
  /** A node's outage that its next heartbeat makes good. */
  blip: 15 * SECOND,
  /** A pod's start or stop, and a restart that someone asked for. */
  turn: 30 * SECOND,
  /** A running pod that fails its probe, and a chore of the node. */
  hiccup: MINUTE,
  /** A wait for another component: an attach, a driver, a server. */
  handover: 2 * MINUTE,
  /** A node's joining, a pod's placing, a program's first readiness. */
  warmUp: 5 * MINUTE,
} as const;

export type Allowance = keyof typeof ALLOWANCES;

interface OperationInfo {
  /** What its failure does to its pod or node. */
  harm: ImpactKind | null;
  allowance: Allowance;
  /** The least severity, unless a rule gives another. */
  floor?: Severity;
  /** While it fails, it is logged at least this often. 0 for what happens once. */
  retry: Micros;
  /** How long a call to it can hang before that is logged. */
  hangs?: Micros;
  /** This many failures are usual on a healthy node. */
  usualTries?: number;
  /** What cannot happen while it fails: its own success, or that of something which needs it. */
  provenBy?: readonly Kind[];
  /** The same, but only if no failure follows for a while. */
  suggestedBy?: readonly Kind[];
}

/** Which of these shows that a container runs depends on the log's verbosity. */
const RUNS: Kind[] = ['container-started', 'startup-measured', 'seen-running'];
const HAS_SANDBOX: Kind[] = ['sandbox-created', 'container-created', ...RUNS];
const IS_MOUNTED: Kind[] = ['volume-mounted', 'volumes-ready', ...HAS_SANDBOX];
const RUNTIME_WORKS: Kind[] = [
  'seen-running',
  'seen-dead',
  'container-started',
  'sandbox-created',
  'node-ready',
  'relisted',
  // Housekeeping first asks the runtime for its pods.
  'directory-removed',
];
const API_WORKS: Kind[] = [
  'node-registered',
  'added',
  'admitting',
  'delete-requested',
  'removed',
  'phase',
  'startup-measured',
  'deleted-from-api',
];

/** A failed sync is retried within 15 s, and one that only waits within 90 s. A call is given two minutes. */
const SYNC = { allowance: 'turn', retry: 2 * MINUTE, hangs: 150 * SECOND } as const;
const STARTING = { ...SYNC, harm: 'not-started' } as const;
const STOPPING = { ...SYNC, harm: 'not-stopped' } as const;
const OUTAGE = { harm: 'not-ready', allowance: 'blip', retry: MINUTE } as const;
const NOT_RUNNING = { ...OUTAGE, allowance: 'none', retry: 6 * MINUTE, usualTries: 1 } as const;
const RISK = { harm: 'at-risk', allowance: 'none', retry: 6 * MINUTE } as const;

const TABLE = {
  schedule: {
    ...STARTING,
    allowance: 'warmUp',
    provenBy: ['added', 'pull-started', 'image-present', ...HAS_SANDBOX],
  },
  attach: { ...STARTING, allowance: 'handover', usualTries: 8, provenBy: IS_MOUNTED },
  mount: { ...STARTING, usualTries: 3, provenBy: IS_MOUNTED },
  // A sandbox is never backed off from, and is not waited for.
  sandbox: { ...STARTING, retry: MINUTE, hangs: 5 * MINUTE, provenBy: HAS_SANDBOX },
  pull: { ...STARTING, hangs: 5 * MINUTE, provenBy: ['pull-finished', 'container-created', ...RUNS] },
  configure: { ...STARTING, provenBy: ['container-created', ...RUNS] },
  start: { ...STARTING, provenBy: RUNS },
  run: { ...SYNC, harm: 'not-up', retry: 6 * MINUTE },
  probe: {
    harm: 'not-up',
    allowance: 'hiccup',
    retry: 25 * SECOND,
    usualTries: 4,
    provenBy: ['probe-passed', 'reported-ready'],
  },
  stop: { ...STOPPING, provenBy: ['container-exited', 'seen-dead', 'containers-stopped'] },
  release: {
    ...STOPPING,
    provenBy: ['sandbox-created', 'seen-running', 'containers-stopped', 'deleted-from-api'],
  },
  unmount: { ...STOPPING, usualTries: 3, provenBy: ['volume-unmounted'] },
  'clean-up': {
    ...STOPPING,
    retry: MINUTE,
    provenBy: ['cgroup-removed', 'deleted-from-api', 'directory-removed'],
  },
  /** A pod's memory, once it has been killed more than once. */
  memory: { harm: 'work-lost', allowance: 'none', retry: 6 * MINUTE },

  kubelet: {
    ...NOT_RUNNING,
    provenBy: [...API_WORKS, ...RUNTIME_WORKS, 'volume-mounted'],
    suggestedBy: ['kubelet-started'],
  },
  'runtime-start': { ...NOT_RUNNING, provenBy: RUNTIME_WORKS },
  runtime: {
    ...OUTAGE,
    retry: 15 * SECOND,
    hangs: 135 * SECOND,
    usualTries: 1,
    provenBy: RUNTIME_WORKS,
    suggestedBy: ['runtime-started'],
  },
  relist: { ...OUTAGE, allowance: 'none', provenBy: RUNTIME_WORKS },
  api: { ...OUTAGE, usualTries: 2, provenBy: API_WORKS },
  register: { ...OUTAGE, usualTries: 2, provenBy: ['node-registered'] },
  'control-plane': {
    ...OUTAGE,
    allowance: 'warmUp',
    retry: 2 * MINUTE,
    usualTries: 2,
    provenBy: ['node-registered'],
  },
  network: { ...OUTAGE, allowance: 'hiccup', retry: 30 * SECOND, provenBy: ['node-ready'] },
  pressure: { ...OUTAGE, allowance: 'none' },
  manifest: { harm: 'not-started', allowance: 'turn', retry: 45 * SECOND, usualTries: 1 },
  driver: {
    ...RISK,
    allowance: 'hiccup',
    retry: 3 * MINUTE,
    usualTries: 2,
    provenBy: ['driver-registered', 'volume-mounted'],
  },
  housekeeping: { ...RISK, allowance: 'hiccup', provenBy: ['added', 'seen-running', 'directory-removed'] },
  limits: { ...RISK, provenBy: ['container-started', 'seen-running', 'sandbox-created'] },
  machine: RISK,

  /** Nothing waits for it, but it must not fail for long. */
  chore: { ...RISK, allowance: 'hiccup', retry: 2 * MINUTE, usualTries: 2 },
  /** Nothing is known to need it. */
  other: { harm: null, allowance: 'none', retry: 6 * MINUTE },
  /** Happens once, and costs a pod or a node its work. */
  loss: { harm: 'work-lost', allowance: 'none', retry: 0 },
  /** Happens once, and should not have. */
  misstep: { harm: null, floor: 'warning', allowance: 'none', retry: 0 },
} as const satisfies Record<string, OperationInfo>;

export type Operation = keyof typeof TABLE;
export const OPERATIONS: Readonly<Record<Operation, OperationInfo>> = TABLE;
