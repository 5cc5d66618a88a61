import { maxBy } from '../../common/collections.js';
import { plural } from '../../common/strings.js';
import { formatDuration, MINUTE, SECOND, type Micros } from '../../common/time.js';
import { ALLOWANCES, OPERATIONS } from '../../model/operations.js';
import type { RulePattern, SignalRole } from '../../model/signature.js';
import type { PodTimeline } from '../../timeline/pod-timeline.js';
import { occurrences, type Signal } from '../../timeline/step.js';
import { EVENT_MESSAGE } from '../../vocabulary/wordings.js';
import { RUNTIME_DOWN } from '../causes.js';
import { citeAny, type Failure, podRule, withRole } from '../detector.js';
import { type Episode, latestOf, stretchesOf } from '../episodes.js';
import { echoes, warningEvent } from '../patterns.js';

const PROBES = { Liveness: 'liveness', Readiness: 'readiness', Startup: 'startup' } as const;
/** Probes run every 10 s by default, and seldom less often than once a minute. */
const QUIET = 70 * SECOND;

/** Old releases name the container only before the message. */
const KILLED =
  /(?:(?:^Container "|:\/\/)(?<subject>[\w-]+)(?:" .*?|:))?Container (?:(?<subject2>[\w-]+) )?(?<error>failed (?<probe>liveness|startup) probe)/;

function failures([probe, role]: [string, SignalRole]): RulePattern[] {
  const shared = {
    role,
    says: `${role} probe of container {subject} fails`,
  };
  return [
    {
      starts: ['Probe failed', 'Probe errored'],
      fields: { probeType: new RegExp(`^${probe}`), containerName: /(?<subject>.+)/ },
      ...shared,
    },
    {
      starts: [`${probe} probe for "`],
      where: /:(?<subject>[\w-]+)" (?:failed \(\w+\)|errored): (?<error>.*)/,
      ...shared,
    },
    warningEvent(['Unhealthy'], new RegExp(`${probe} probe`), shared),
  ];
}

export default podRule({
  quotesOutput: true,
  operation: 'probe',
  title: 'A liveness, readiness or startup probe fails',
  explanation:
    'A container that keeps failing its liveness or startup probe is killed and restarted. One that fails its readiness probe keeps running but gets no traffic.',
  advice: "Compare the probe's port, path and time-out with what the program does.",
  commands: [
    'kubectl describe pod {pod} -n {namespace}',
    'kubectl logs {pod} -n {namespace} -c {subject} --tail=50',
  ],
  needsVerbosity: 1,
  episodeGap: QUIET,
  signatures: [
    ...Object.entries(PROBES).flatMap(failures),
    {
      starts: ['Message for Container of pod', 'Container "'],
      where: KILLED,
      role: 'kill',
      says: 'container {subject} is restarted for failing its probe',
    },
    {
      starts: ['pod "'],
      where: /container "(?<subject>[\w-]+)" is unhealthy, it will be killed/,
      role: 'kill',
      says: 'container {subject} is restarted for failing its probe',
    },
    {
      from: ['event'],
      starts: [EVENT_MESSAGE],
      where: KILLED,
      role: 'kill',
    },
    // The only sign of the verdict at --v=1.
    { starts: ['SyncLoop (probe)'], fields: { probe: /^liveness$/, status: /^unhealthy$/ }, role: 'verdict' },
    { starts: ['SyncLoop (container unhealthy)'], role: 'verdict' },
    // The only sign of a failing exec probe at --v=0.
    {
      contains: ['ExecSync '],
      where: /timed out|timeout \S+ exceeded/,
      role: 'exec',
      episodeGap: 15 * MINUTE,
    },
    echoes(['ExecSync ']),
  ],
  captures: [
    / cmd=\[(?:"?(?:\/bin\/)?(?:ba)?sh"?[, ]"?-\w*c"?[, ])?"?(?<command>[\w./-]+)(?![\w./=-])|ExecSync \w+ '(?:(?:\/bin\/)?(?:ba)?sh -\w*c )?(?<command2>[\w./-]+)(?![\w./=-])/,
  ],
  causes: [
    // A probe's own output may be about a Docker daemon inside the pod.
    { ...RUNTIME_DOWN, when: new RegExp(`^(?=.*rpc error)(?:${RUNTIME_DOWN.when.source})`) },
    { id: 'refused', when: /connection refused/, says: 'nothing listens on its port' },
    { id: 'status-code', when: /statuscode: (?<code>\d+)/, says: 'it answers HTTP {code}' },
    { id: 'not-serving', when: /NOT_SERVING/, says: 'it answers NOT_SERVING' },
    {
      id: 'wrong-scheme',
      when: /HTTP response to HTTPS client|malformed HTTP response/,
      says: 'the probe uses the wrong protocol',
    },
    {
      id: 'reset',
      when: /connection reset by peer|": EOF/,
      says: 'it closes the connection without an answer',
    },
    {
      id: 'no-route',
      when: /no route to host|network is unreachable/,
      says: "the pod's address cannot be reached",
    },
    {
      id: 'timeout',
      when: /[Tt]imeout|timed out|deadline exceeded/,
      says: 'it does not answer in time',
      references: ['kubernetes/kubernetes#89898'],
    },
    {
      id: 'no-command',
      when: /executable file (?:`[^`]+` )?not found|exec: "+[^"]+"+: stat /,
      says: "the probe's command is missing",
      references: ['kubernetes/kubernetes#106682'],
    },
  ],

  describe(episode, { pod, node }) {
    // Probes go on while a pod is being stopped, and fail.
    const stopped = pod?.deletion?.time ?? pod?.signals('evicted')[0]?.time ?? Infinity;
    const steps = episode.steps.filter(({ time }) => time < stopped);
    const kills = steps.filter(
      ({ role, run }) => role === 'kill' || (role === 'verdict' && (node.runs.all[run]?.verbosity ?? 0) < 2),
    );
    if (kills[0]) return describeKills(kills, steps, pod);

    if (episode.steps.every(({ role }) => role === 'exec')) return describeExecTimeouts(episode);

    const lengthOf = (step: Signal) =>
      Math.min(step.last.time, stopped) - (step.first.happenedAt ?? step.time);
    const worst = maxBy(withRole(steps, 'liveness', 'readiness'), (step) =>
      isWarmUpRow(step, pod) ? -1 : lengthOf(step),
    );
    const role = (worst ?? episode.steps.find((step) => step.role !== 'exec'))?.role;
    const probe = role === 'verdict' || role === 'kill' ? 'liveness' : role;
    return {
      summary: 'container {subject} {fails|failed} its {probe} probe{lasting}{why}',
      values: { ...(worst?.cause === episode.cause ? episode.values : worst?.fact.captures), probe },
      ...(worst && worst.cause !== episode.cause && { cause: worst.cause, error: worst.last.fact.error }),
      // A startup probe is there to fail for a while.
      isMoot: !worst || isWarmUpRow(worst, pod),
      ...(worst && {
        stretches: [{ from: worst.first.happenedAt ?? worst.time, to: Math.min(worst.last.time, stopped) }],
        allowance: pod && followsStart(pod, worst) ? 'warmUp' : undefined,
        // A program that is not listening yet may only be slow. One that answers has said that it is unwell.
        isRoutine: worst.cause?.id === 'refused' || undefined,
      }),
    };
  },
});

function describeKills(kills: Signal[], steps: Signal[], pod: PodTimeline | null): Partial<Failure> {
  const kill = kills.find(({ role }) => role === 'kill') ?? kills[0];
  const probe = kill?.fact.captures.probe ?? 'liveness';
  // An Event row bears the time of its last repeat, which may be after the kill.
  const failures = steps.filter(({ role }) => role === probe);
  const failure = failures.findLast(({ time }) => time <= (kill?.time ?? 0)) ?? failures[0];
  const cause = failure?.cause;
  const count = occurrences(kills);
  // A later hiccup of another probe is no part of it.
  const own = steps.filter(({ role }) => [probe, 'kill', 'verdict'].includes(role));
  const last = latestOf(own)?.last;
  return {
    summary: `container {subject} was killed${count > 1 ? ` ${count} times` : ''} for failing its {probe} probe{why}`,
    evidence: [
      ...citeAny(failure?.first, 'the probe fails'),
      ...citeAny(kill?.first, 'the kubelet restarts it'),
      ...citeAny(last, 'last failure', 'failure'),
    ],
    last,
    cause,
    error: failure?.fact.error ?? '',
    count,
    variant: 'killed',
    stretches: stretchesOf(own).map(({ from, to }) => ({ from, to: restartAfter(to, pod, kill?.subject) })),
    // It is killed again only when its next run has failed for as long.
    pause: QUIET / 2,
    floor: 'warning',
    isRoutine: false,
    values: { ...failure?.fact.captures, probe },
  };
}

/** No probe fails while a killed container stops and waits to start, but it is down all the same. */
function restartAfter(kill: Micros, pod: PodTimeline | null, container = ''): Micros {
  const start = pod?.after(kill, ['container-started', 'seen-running'], (step) =>
    pod.mayConcern(step, container),
  );
  return start?.timed && start.time - kill <= OPERATIONS.run.retry ? start.time : kill;
}

function describeExecTimeouts({ count, span }: Episode): Partial<Failure> {
  return {
    summary: `the exec probe {command} timed out ${plural(count, 'time')}${span > 0 ? ` in ${formatDuration(span)}` : ''}`,
    operation: 'other',
    isMoot: true,
    confidence: 'likely',
    variant: 'exec-timeouts',
  };
}

/** A pasted Event row bears the time of its last repeat, so these failures stopped soon after the start. */
function isWarmUpRow(failures: Signal, pod: PodTimeline | null): boolean {
  return (
    failures.first.speaker === 'event' &&
    failures.first === failures.last &&
    failures.time - (failures.first.happenedAt ?? failures.time) < ALLOWANCES.warmUp &&
    pod !== null &&
    followsStart(pod, failures)
  );
}

function followsStart(pod: PodTimeline, failure: Signal): boolean {
  const start = pod.after(failure.time - QUIET, ['container-started', 'seen-running', 'startup-measured']);
  return start !== undefined && start.time <= failure.time + QUIET;
}
