import { chainsOf } from '../../common/spans.js';
import { DAY, type Micros, MINUTE, SECOND } from '../../common/time.js';
import type { LogEvent } from '../../model/event.js';
import { OPERATIONS, ALLOWANCES } from '../../model/operations.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';
import { beginningBetween, extentOf, type Step } from '../../timeline/step.js';
import { RUNTIME_SOCKET } from '../causes.js';
import { citeAny, nodeRule } from '../detector.js';
import { episodesOf, findFrom } from '../episodes.js';
import { endOfWait } from '../patterns.js';
import { healthOnTalos, isUnused, RUNTIME, shownDown } from '../services.js';

const QUIET = OPERATIONS.runtime.retry;
const FIRST_CHECK = 30 * SECOND;
const HUNG_CALL = 120 * SECOND;
const STOP_TAKES = 60 * SECOND;
const PLUGIN_ERROR = /kubernetes\.io\/csi|plugin type=|csi\.sock|Mount(?:Volume|Device)/;
const LISTING =
  /ListPodSandbox|ListContainers|list pod sandboxes|Unable to retrieve pods|Version from runtime|^"?Status from runtime|sanity check|Error listing containers|failed to list containers|Failed cleaning pods|ListImages|list images|ImageFsInfo/;

export default nodeRule({
  operation: 'runtime',
  title: 'The container runtime does not answer',
  summary: 'the container runtime was unavailable{why}',
  explanation:
    'The kubelet cannot reach containerd, CRI-O or Docker, so no container can be started, stopped or probed. After 30 seconds the node turns NotReady.',
  advice: 'Find out why the runtime stopped or hung.',
  commands: ['{runtimeStatus}', '{runtimeLog}'],
  references: ['kubernetes/kubernetes#61117'],
  says: 'the runtime does not answer',
  signatures: [
    {
      contains: ['.sock', 'Docker daemon', 'pipe'],
      where: new RegExp(
        `^(?=.*(?:${RUNTIME_SOCKET.source}))(?=.*(?:Cannot connect|error during connect|code = Unavailable|connection re|connect: no such file|cannot find the file))`,
      ),
      // cAdvisor looks for every runtime's socket at start-up, and gRPC retries on its own schedule.
      // A pod that mounts the socket reports its own troubles with it through probes and hooks.
      unless: new RegExp(
        `${PLUGIN_ERROR.source}|container factory|api service|createTransport|[pP]robe failed|lifecycle hook`,
      ),
    },
    {
      contains: ['code = Unavailable', 'unknown service runtime.'],
      where: LISTING,
    },
    {
      contains: ['code = DeadlineExceeded', 'operation timeout'],
      where: LISTING,
      episodeGap: HUNG_CALL + QUIET,
    },
    {
      contains: ['container runtime is down', 'Container runtime not ready'],
      unless: /may not have completed|yet to be successful/,
      role: 'down',
      says: undefined,
    },
    { contains: ['createTransport'], where: RUNTIME_SOCKET, role: 'context' },
    {
      from: ['distribution'],
      starts: ['Waiting for containerd startup'],
      where: /startup: (?<error>.+)/,
      role: 'blocked',
      episodeGap: MINUTE,
      says: 'the start waits for containerd',
    },
    endOfWait(['containerd is now running']),
    ...healthOnTalos(RUNTIME),
    // Docker is often installed and unused.
    { ...shownDown(RUNTIME), says: 'the runtime is down', unless: /^docker.*inactive/ },
  ],
  causes: [
    {
      id: 'unit-down',
      when: /^(?<state>inactive \(dead\)|failed(?: \(Result.*)?|activating \(auto-restart\))$/,
      says: 'systemd shows {unit}.service as {state}',
    },
    {
      id: 'stopped',
      when: /no such file or directory|Cannot connect to the Docker daemon/,
      says: 'it is stopped, or its socket is elsewhere',
    },
    {
      id: 'died',
      when: /connection refused|connection reset|EOF|transport is closing/,
      says: 'it died or was restarted',
    },
    {
      id: 'no-cri',
      when: /unknown service runtime\./,
      says: 'it does not serve this CRI version',
      advice: "Enable containerd's CRI plugin, or match the runtime's version to the kubelet's.",
      commands: ['{runtimeSettings} | grep disabled_plugins', '{crictl} version'],
    },
    {
      id: 'hung',
      when: /DeadlineExceeded|operation timeout/,
      says: 'it is running but calls to it time out',
      commands: ['time {crictl} ps -a', '{runtimeLog}'],
    },
  ],

  describe(episode, { node }) {
    const { first, span, steps, cause, evidence, stretches = [] } = episode;
    if (cause?.id === 'unit-down') return { course: 'holds', isMoot: isUnused(episode, node) };
    if (steps.every(({ role }) => role === 'verdict'))
      return { summary: 'the container runtime {fails|failed} its health check{why}', course: 'holds' };
    if (steps.every(({ role }) => role === 'blocked')) {
      // containerd loads every container's state before it answers.
      if (span < ALLOWANCES.handover) return null;
      return {
        summary: "the node's start waited for containerd{lasting}{why}",
        operation: 'control-plane',
        allowance: 'handover',
      };
    }
    const stops = beginningBetween(node.all('runtime-stopping'), first.time - STOP_TAKES + 1, first.time);
    const stop = stops.at(-1);
    // Old kubelets say that the runtime is down until their first check of it.
    const run = node.runs.at(first.time);
    const justStarted = run?.startSeen
      ? first.time + span - run.from < FIRST_CHECK
      : first.level === 'I' && span < FIRST_CHECK;
    const onlySaysDown = steps.every(({ role }) => role === 'down');
    const why = onlySaysDown && !cause ? '' : '{why}';
    // A call that times out has hung for two minutes.
    const from = stop?.time ?? (stretches[0]?.from ?? first.time) - (cause?.id === 'hung' ? HUNG_CALL : 0);
    return {
      summary: `the container runtime {has been|was} unavailable{lasting}${stop ? ': {runtime} was told to stop' : why}`,
      evidence: [...citeAny(stop?.first, 'the runtime is told to stop'), ...evidence],
      stretches: [{ from, to: stretches.at(-1)?.to ?? first.time }],
      ...(stop && { first: stop.first, variant: 'told-to-stop', values: { runtime: stop.fact.runtime } }),
      ...(cause?.id === 'hung' && { isRoutine: false }),
      isMoot: justStarted && onlySaysDown,
    };
  },
});

export interface Outage {
  first: LogEvent;
  last: LogEvent;
}

/** The outages that began within a day of a stretch: by the kubelet's errors, then by the runtime's own stops, which a socket can hide. */
export function outagesAround(node: NodeTimeline, from: Micros, to: Micros): Outage[] {
  const around = <Item extends Step>(steps: readonly Item[]) =>
    beginningBetween(steps, from - DAY, to + MINUTE);
  const errors = around(node.signals('runtime-unavailable')).filter(({ role }) => role === 'failure');
  const stops = around(node.all('runtime-stopping')).map(({ first }) => ({
    first,
    last: findFrom(node.all('runtime-started'), first.time + 1, () => true)?.first ?? first,
  }));
  // Every pod asks, and most of the day's errors were over before it came.
  const near = chainsOf(errors, extentOf, HUNG_CALL + QUIET).find((chain) => chain.to > from - MINUTE);
  const recent = errors.filter(({ time }) => time >= (near?.from ?? Infinity));
  return [...episodesOf(recent, QUIET), ...stops];
}
