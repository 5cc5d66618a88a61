import type { Group } from '../../common/collections.js';
import { plural } from '../../common/strings.js';
import { MINUTE, SECOND } from '../../common/time.js';
import type { LogEvent } from '../../model/event.js';
import type { RulePattern } from '../../model/signature.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';
import type { Run } from '../../timeline/runs.js';
import { KUBELET_SERVICE } from '../../vocabulary/services.js';
import { EVENT_MESSAGE } from '../../vocabulary/wordings.js';
import { cite, type Failure, nodeRule, withRole } from '../detector.js';
import { type Episode, episodesOf } from '../episodes.js';
import { STOP_TAKES } from '../services.js';
import { because } from '../texts.js';
import { wasAwaitingKubeadm } from './kubelet-start-failed.js';

const UNIT = `^(?:Unit )?(?:${KUBELET_SERVICE.source})\\.service`;
const LAPS = 3;
/** Starts further apart than this are restarts, not a loop. */
const LONGEST_LAP = 3 * MINUTE;
/** A unit that hangs until systemd's start time-out takes longer over each lap. */
const LONGEST_SYSTEMD_LAP = 20 * MINUTE;

function fromSystemd(wording: string, where = ''): RulePattern {
  return { from: ['systemd'], contains: [wording], where: new RegExp(UNIT + where) };
}

export default nodeRule({
  operation: 'kubelet',
  title: 'The kubelet is restarted again and again',
  explanation:
    'The kubelet process ends and its supervisor starts it again. The node flaps, and every lap repeats the start-up noise and admits all pods anew.',
  advice: 'Read the last lines of one lap.',
  commands: ['{kubeletStatus}', '{kubeletLog}'],
  episodeGap: LONGEST_SYSTEMD_LAP,
  signatures: [
    ...['ain process exited', 'Failed with result', 'start operation timed out', 'entered failed state'].map(
      (wording) => fromSystemd(wording),
    ),
    ...['Scheduled restart job', 'scheduling restart'].map((wording) => ({
      ...fromSystemd(wording, '(?:.*counter is at (?<counter>\\d+))?'),
      role: 'restart' as const,
      says: 'systemd restarts the kubelet',
    })),
    {
      from: ['event'],
      starts: [EVENT_MESSAGE],
      fields: { reason: /^Starting$/, message: /^Starting kubelet/ },
      role: 'context',
      episodeGap: LONGEST_LAP,
    },
  ],
  // systemd counts an end by SIGTERM as a success too.
  captures: [/(?<cleanExit>status=(?:0|15\/TERM))\b/],
  causes: [
    { id: 'not-executable', when: /203\/EXEC/, says: 'its binary is missing or cannot run' },
    { id: 'no-directory', when: /200\/CHDIR/, says: "its unit's working directory is missing" },
    {
      id: 'killed',
      when: /status=9\/KILL|'oom-kill'|'watchdog'/,
      says: 'it is killed, by a watchdog or for memory',
    },
    {
      id: 'signalled',
      when: /code=(?:killed|dumped), status=\d+\/(?<signal>[A-Z]+)/,
      says: 'it dies of SIG{signal}',
    },
    { id: 'start-timeout', when: /timed out|'timeout'/, says: 'it never reports that it is ready' },
    {
      id: 'exits',
      when: /status=(?<status>[1-9]\d*)/,
      says: 'it exits with status {status}',
      references: ['kubernetes/kubernetes#83936'],
      vague: true,
    },
  ],

  check({ node, signals }) {
    const ofSystemd = signals.filter(({ role }) => role !== 'context');
    const reported = episodesOf(ofSystemd, LONGEST_SYSTEMD_LAP).flatMap((episode) => {
      const counter = Math.max(...episode.steps.map(({ last }) => Number(last.fact.captures.counter ?? 0)));
      // The counter is never reset, so over a long log it shows a loop only together with repeats.
      const isLoop = (episode.count > 1 || !node.hasRoutine ? Math.max(episode.count, counter) : 1) >= LAPS;
      episode.cause ??= episode.steps.find((step) => step.cause)?.cause;
      const failure = isLoop ? loop(node, episode, counter) : finalExit(node, episode, counter);
      const { cause, error, values, success } = episode;
      return failure ? { ...failure, cause, error, values, success: success ?? failure.success } : [];
    });
    if (reported.length > 0) return reported;
    const logged = quickSuccessions(node.runs.all).map(([run, ...later]) =>
      loop(node, { first: run.opening, last: (later.at(-1) ?? run).opening, count: later.length }),
    );
    if (logged.length > 0) return logged;
    return episodesOf(withRole(signals, 'context'), LONGEST_LAP)
      .filter(({ count, span }) => count > LAPS && span / (count - 1) <= LONGEST_LAP)
      .map(({ first, last, count }) => loop(node, { first, last, count: count - 1 }));
  },
});

/** The log may hold only the last lap, or the unit may not be restarted at all. */
function finalExit(
  node: NodeTimeline,
  { steps, last, bestEvidence, cause }: Episode,
  counter: number,
): Failure | undefined {
  const failed = steps.some(({ role, last }) => role === 'failure' && !last.fact.captures.cleanExit);
  // Without the kubelet's own lines, only the end of the log shows that it is still down.
  const wentOn = node.kubeletLastSeen - last.time > (node.runs.current ? 0 : MINUTE);
  const wasStopped = node.after(last.time - STOP_TAKES, ['kubelet-stopping']);
  if (!failed || wentOn || wasStopped) return undefined;
  return {
    confidence: 'likely',
    variant: 'final-exit',
    course: 'holds',
    summary: `the kubelet ended, and the log does not show it working again${asCounted(counter, 1)}${because(cause?.says)}`,
    evidence: [cite(bestEvidence, 'it ends'), cite(last, 'the last word from systemd')],
  };
}

function asCounted(counter: number, seen: number): string {
  return counter > seen ? ` (systemd has counted ${plural(counter, 'restart')})` : '';
}

/** Interleaved nodes also show several pids, but the same ones over and over. */
function quickSuccessions(runs: readonly Run[]): Group<Run>[] {
  const groups: Group<Run>[] = [];
  const seen = new Set<number>();
  for (const run of runs) {
    if (seen.has(run.pid) && !run.startSeen) continue;
    seen.add(run.pid);
    const since = run.from - (groups.at(-1)?.at(-1)?.from ?? -Infinity);
    if (since > 0 && since <= LONGEST_LAP) groups.at(-1)?.push(run);
    else groups.push([run]);
  }
  return groups.filter((group) => group.length > LAPS);
}

type Laps = Record<'first' | 'last', LogEvent> & Pick<Episode, 'count' | 'cause'>;

function loop(node: NodeTimeline, { first, last, count, cause }: Laps, counter = 0): Failure {
  const lap = (last.time - first.time) / count;
  const start = node.after(last.time - SECOND, ['kubelet-started']) ?? node.runs.current?.opening;
  return {
    confidence: 'proven',
    summary: `the kubelet was restarted ${plural(count, 'time')}${asCounted(counter, count)}${because(cause?.says)}`,
    evidence: [cite(first, 'first lap seen'), cite(last, 'last lap seen')],
    count,
    pause: lap,
    // Each lap starts a kubelet, so a start has to last.
    success: start && start.time >= last.time - SECOND ? { event: start, isSure: false } : undefined,
    isMoot: wasAwaitingKubeadm(node, first.time - MINUTE, last.time),
  };
}
