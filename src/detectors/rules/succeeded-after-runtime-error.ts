import { type Micros, SECOND } from '../../common/time.js';
import type { LogEvent } from '../../model/event.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';
import type { PodTimeline } from '../../timeline/pod-timeline.js';
import { cite, citeAny, type Failure, podSequence } from '../detector.js';
import { type Outage, outagesAround } from './runtime-unavailable.js';

/** Docker signals its containers first, and closes its socket only when they have stopped. */
const SHUTDOWN_TAKES = 30 * SECOND;
/** A status gives times to the second. */
const ROUNDING = 2 * SECOND;
/** A program that obeys SIGTERM is gone by then. */
const REACTION = 10 * SECOND;
/** The kubelet learns of a death only when the runtime is back. */
const NOTICED_WITHIN = 30 * SECOND;

type Death = LogEvent<'seen-dead' | 'container-exited'>;

export default podSequence({
  operation: 'misstep',
  title: 'A pod was marked Succeeded during a runtime outage',
  explanation:
    'A runtime that stops can signal its containers. A program that answers SIGTERM with exit code 0 looks finished, so its pod becomes Succeeded and its Job is never retried. The log shows the coincidence; it cannot show whether the work was done.',
  advice:
    'Check that the work was finished, and run it again if not. Make the program exit non-zero when it is interrupted.',
  commands: ['kubectl logs {pod} -n {namespace} --tail=50'],
  needsVerbosity: 3,

  check(pod, { node }) {
    const deaths = [...pod.all('seen-dead'), ...pod.all('container-exited')].map(({ first }) => first);
    if (deaths.length === 0) return [];
    const from = deaths.reduce((least, { time }) => Math.min(least, time), pod.firstSeen ?? 0);
    for (const outage of outagesAround(node, from, pod.lastSeen ?? 0)) {
      const noticed = deaths.filter(
        ({ time }) => time > outage.first.time - SHUTDOWN_TAKES && time < outage.last.time + NOTICED_WITHIN,
      );
      const failure = judgeAgainst(outage, noticed, pod, node);
      if (failure) return [failure];
    }
    return [];
  },
});

function judgeAgainst(
  outage: Outage,
  deaths: Death[],
  pod: PodTimeline,
  node: NodeTimeline,
): Failure | undefined {
  const death = deaths.find(({ fact }) => !pod.isSandbox(fact.containerId));
  if (!death || wasAskedToStop(pod, death.time)) return undefined;

  const exits = pod
    .ofContainer(death.fact.containerId, 'container-exited')
    .flatMap(({ first, last }) => [first, last]);
  if (exits.some(({ fact }) => fact.exitCode !== 0)) return undefined;
  // A kubelet stops the sandbox of a finished pod only after it has seen the container's death.
  const sandboxDeath = deaths.find(
    ({ fact: { kind, containerId }, time }) =>
      kind === 'seen-dead' &&
      containerId !== death.fact.containerId &&
      pod.isSandbox(containerId) &&
      time < death.time + SECOND / 2,
  );
  const finished = exits.find(({ happenedAt }) => happenedAt !== null)?.happenedAt ?? null;
  if (!coincides(finished, death, outage, sandboxDeath !== undefined)) {
    return finished === null && exits[0] ? unknownMoment(pod, exits[0], outage) : undefined;
  }

  const evidence = [
    cite(outage.first, 'the runtime goes down'),
    ...citeAny(sandboxDeath, 'the sandbox dies'),
    cite(death, 'the container dies; the kubelet did not kill it'),
  ];
  const subject = pod.containerName(death) ?? '';
  const succeeded = pod
    .all('phase')
    .find((step) => step.fact.phase === 'Succeeded' && step.time >= death.time);
  if (succeeded) {
    return {
      operation: sandboxDeath ? 'loss' : 'misstep',
      confidence: sandboxDeath ? 'likely' : 'possible',
      summary: `pod was marked Succeeded after ${subject ? 'container {subject}' : 'its container'} exited 0 as the runtime went down; its work may be unfinished`,
      subject,
      evidence: [...evidence, cite(succeeded.first, 'marked Succeeded, for good')],
      first: outage.first,
    };
  }
  const phaseIsLogged = (node.runs.at(death.time)?.verbosity ?? 0) >= 3;
  const unmount = pod.after(death.time, ['volume-unmounting']);
  const finishedByItself = unmount && unmount.time < (pod.deletion?.time ?? Infinity);
  if (phaseIsLogged || !sandboxDeath || !finishedByItself || pod.after(death.time, ['seen-running']))
    return undefined;
  return {
    confidence: 'possible',
    variant: 'suspected',
    summary:
      'pod ended as the runtime went down and may have been marked Succeeded; only a suspicion, as the phase is not logged below --v=3',
    subject,
    evidence: [...evidence, cite(unmount, 'treated as finished: its volumes are released')],
    first: outage.first,
  };
}

function wasAskedToStop(pod: PodTimeline, time: Micros): boolean {
  const killed = pod
    .all('container-killing')
    .some((step) => step.last.time <= time && time - step.last.time < 10 * SHUTDOWN_TAKES);
  return killed || (pod.deletion?.time ?? Infinity) <= time;
}

/** A container that outlives the start of an outage, in a sandbox that lives on, finished by itself. */
function coincides(finished: Micros | null, death: LogEvent, outage: Outage, sandboxDied: boolean): boolean {
  const sinceStart = (finished ?? death.time) - outage.first.time;
  if (sandboxDied) return sinceStart > -SHUTDOWN_TAKES;
  return sinceStart > -ROUNDING && sinceStart < REACTION;
}

/** Without the time of the exit, a Job that was cut short looks just like one that finished. */
function unknownMoment(pod: PodTimeline, exit: LogEvent, outage: Outage): Failure | undefined {
  if (exit.time < outage.last.time || pod.after(exit.time, ['seen-running'])) return undefined;
  return {
    floor: 'info',
    confidence: 'possible',
    summary:
      'a container exited 0 at some time during a runtime outage; the log cannot show whether it had finished',
    evidence: [cite(outage.first, 'the runtime goes down'), cite(exit, 'the exit is noticed')],
  };
}
