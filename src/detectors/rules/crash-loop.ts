import { groupBy } from '../../common/collections.js';
import { formatDuration, type Micros, MINUTE, SECOND } from '../../common/time.js';
import type { LogEvent } from '../../model/event.js';
import { CUT_MARK } from '../../model/losses.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';
import type { PodTimeline } from '../../timeline/pod-timeline.js';
import { backOffOf } from '../back-off.js';
import { citeAny, podRule, proofAt } from '../detector.js';
import type { Episode } from '../episodes.js';
import { recordedEvent, warningEvent } from '../patterns.js';
import { because } from '../texts.js';

const FIRST_WAIT = 10 * SECOND;
const LONGEST_WAIT = 5 * MINUTE;
/** A container that has stayed up this long since its last back-off is taken to be well again. */
const STAYED_UP = MINUTE;
const ON_THE_NODE =
  '{crictl} logs "$({crictl} ps -a -q --latest --label io.kubernetes.pod.uid={uid} --name {subject})"';

const EXITS: Record<number, string> = {
  0: 'it finishes, but its restart policy wants it running',
  126: 'its command cannot be executed',
  127: 'its command is not found',
  128: 'it could not be started',
  134: 'SIGABRT',
  137: 'SIGKILL',
  139: 'SIGSEGV',
  143: 'SIGTERM',
};

export default podRule({
  quotesOutput: true,
  operation: 'run',
  title: 'A container keeps exiting and being restarted',
  explanation:
    "The container exits soon after each start, and the kubelet waits longer before each restart, up to 5 minutes. Unless something killed it, the reason is in the container's own output.",
  advice: 'Read the output of its last run. With the API down, the runtime has it on the node.',
  commands: ['kubectl logs {pod} -n {namespace} -c {subject} --previous'],
  references: ['kubernetes/kubernetes#54760'],
  says: 'container {subject} waits in crash back-off',
  signatures: [
    {
      contains: ['restarting failed container='],
      where: /[Bb]ack-off (?<duration>[\w.]+) restarting failed container=(?<subject>[\w-]+)/g,
    },
    // A pager has cut off the wait and the pod.
    {
      contains: [CUT_MARK],
      where: /for "(?<subject>[\w-]+)" with CrashLoopBackOff/,
      unless: /failed container=/,
    },
    warningEvent(['BackOff'], /Back-off restarting failed(?: container (?<subject>[\w-]+) in pod)?/, {
      opening: /^Back-off restarting failed container(?: \S+ in pod |\.?$)/,
    }),
    // As kubectl shows a container's last state, which is often pasted without the pod's name.
    recordedEvent(['ContainerTerminated'], /.*/, {
      role: 'context',
      fields: { exitCode: /^(?<exitCode>-?\d+)/ },
    }),
  ],

  describe(episode, { pod, node, signals }) {
    const wait = episode.longest;
    const exits = pod ? exitsOf(pod, episode) : [];
    const lastState = signals.findLast(
      ({ fact, subject }) => fact.captures.exitCode && [episode.subject, ''].includes(subject),
    );
    const exit = exits.at(-1) ?? lastState?.last;
    const exitCode = exit?.fact.kind === 'signal' ? Number(exit.fact.captures.exitCode) : exit?.fact.exitCode;
    const stopped =
      exit !== undefined && pod?.ofContainer(exit.fact.containerId, 'container-killing')[0] !== undefined;
    const backOff = wait > 0 ? ` (back-off ${formatDuration(wait)})` : '';
    return {
      summary: `container {subject} {keeps|kept} crashing${because(exit && describeExit(exitCode, stopped))}${backOff}`,
      error: '',
      reason: '',
      values: { exitCode: exit && String(exitCode ?? 'unknown') },
      variant: stopped ? 'told-to-stop' : undefined,
      backOff: backOffOf(episode, { shortest: FIRST_WAIT, longest: LONGEST_WAIT }),
      count: countOf(episode, exits.length, wait),
      evidence: [...citeAny(exit, `exits with code ${exitCode ?? ''}`), ...episode.evidence],
      proof: proofAt(pod ? lastingStart(pod, node, episode) : undefined, 'starts and stays up'),
      // A static pod may be what kubectl needs.
      ...(pod?.isStatic && { commands: [ON_THE_NODE, '{containersWithoutCrictl} | grep {pod}'] }),
    };
  },
});

/** Lines count only syncs, so an Event's own count is given only where nothing counts the crashes. */
function countOf({ first, count }: Episode, exits: number, wait: Micros): number {
  if (exits === 0 && wait === 0 && first.repeats > 1) return count;
  // The first restart is immediate, and each later one doubles the wait.
  return Math.max(exits, wait >= FIRST_WAIT ? Math.round(Math.log2(wait / FIRST_WAIT)) + 2 : 2);
}

/** One for each run. Below --v=3 an exit has no name, and a clean one may be an init container's. */
function exitsOf(pod: PodTimeline, { subject, last }: Episode): LogEvent<'container-exited'>[] {
  const exits = pod
    .all('container-exited')
    .map(({ first }) => first)
    .filter(
      (exit) =>
        exit.time <= last.time && !pod.isSandbox(exit.fact.containerId) && pod.mayConcern(exit, subject),
    );
  const failed = exits.filter((exit) => exit.fact.exitCode !== 0 || pod.containerName(exit) !== null);
  const byRun = groupBy(failed.length > 0 ? failed : exits, ({ fact }) => fact.containerId);
  return [...byRun.values()].flatMap((reports) => reports.slice(0, 1));
}

function describeExit(exitCode: number | null | undefined, stopped: boolean): string {
  const meaning = stopped ? 'after the kubelet stopped it' : EXITS[exitCode ?? -1];
  return `exit code {exitCode}${meaning ? `, ${meaning}` : ''}`;
}

function lastingStart(
  pod: PodTimeline,
  node: NodeTimeline,
  { last, subject }: Episode,
): LogEvent | undefined {
  const start = pod.after(last.time, ['container-started', 'seen-running'], ({ first }) =>
    pod.mayConcern(first, subject),
  );
  if (!start) return undefined;
  const stop = pod.after(start.time, ['seen-dead', 'container-killing']);
  return (stop ? stop.time - start.time : node.timeSince(start)) >= STAYED_UP ? start : undefined;
}
