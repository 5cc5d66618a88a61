import { type Group, groupsOf, maxBy, unique } from '../../common/collections.js';
import { MINUTE, SECOND } from '../../common/time.js';
import { containerOf } from '../../model/facts.js';
import { occurrences, Signal, type Step } from '../../timeline/step.js';
import { type Failure, podRule, type RuleContext, withRole } from '../detector.js';
import { citeEpisode, episodesOf, latestOf } from '../episodes.js';
import { recordedEvent } from '../patterns.js';
import { because } from '../texts.js';

/** The kernel, the runtime and the kubelet report one kill within this. */
const SAME_KILL = 10 * SECOND;
const says = 'a process is killed for lack of memory';

export default podRule({
  operation: 'loss',
  title: 'A container was killed for lack of memory',
  explanation:
    "The kernel kills a process when its cgroup reaches its memory limit, or the node has no memory left. Page cache and memory-backed volumes count towards the limit. The kubelet's own lines show only exit code 137.",
  advice: 'Raise the memory limit, or find what grows.',
  commands: [
    "kubectl get pod {pod} -n {namespace} -o jsonpath='{.spec.containers[*].resources}'",
    "{kernelLog} | grep -i 'killed process'",
  ],
  references: ['kubernetes/kubernetes#114142', 'kubernetes/kubernetes#50632'],
  needsVerbosity: 3,
  signatures: [
    {
      from: ['kernel'],
      contains: ['constraint=CONSTRAINT_MEMCG', 'killed as a result of limit of'],
      where: /kubepods/,
      says,
    },
    {
      from: ['kernel'],
      contains: ['constraint=CONSTRAINT_MEMCG', 'killed as a result of limit of'],
      unless: /kubepods/,
      role: 'context',
    },
    { from: ['kernel'], contains: ['global_oom'], where: /task_memcg=[^,]*kubepods/, says },
    { from: ['kernel'], contains: ['Memory cgroup out of memory'] },
    // node-problem-detector repeats the kernel's line.
    recordedEvent(['OOMKilling'], /Memory cgroup out of memory/),
    { from: ['runtime'], starts: ['TaskOOM event'], says },
    recordedEvent(['ContainerTerminated'], /.*/, {
      fields: { terminatedReason: /^(?<error>OOMKilled)/ },
      says,
    }),
  ],
  captures: [
    /task=(?<process>[^,]+),|process \d+ \((?<process2>[^)]+)\)/,
    /(?<atLimit>MEMCG|limit of|Memory cgroup)/,
  ],
  causes: [
    {
      id: 'node-memory',
      when: /global_oom/,
      says: 'the node itself ran out of memory',
      advice: 'Find what used up the memory of the node. It need not be this pod.',
    },
    { id: 'too-small-to-start', when: /runc:\[2:INIT\]/, says: 'the limit is too small to start anything' },
    {
      id: 'all-pods',
      when: /(?:oom_memcg=|limit of )\S*\/kubepods(?:\.slice)?(?:,|$)/,
      says: "all pods together reached the node's allocatable memory",
      advice: 'Set memory limits and requests that fit the node.',
    },
  ],

  // A status tells of a kill too, and is no signal.
  check(context) {
    const { pod, node, signals } = context;
    // A status repeats a container's last exit for ever, so one from before the log is old news.
    const exits = (pod?.all('container-exited') ?? []).filter(
      ({ fact, first }) =>
        fact.reason === 'OOMKilled' && (first.happenedAt ?? Infinity) >= (node.firstSeen ?? 0) - MINUTE,
    );
    const kills: Step[] = [...withRole(signals, 'failure'), ...exits].sort((a, b) => a.time - b.time);
    const nameOf = (kill: Step) =>
      containerOf(kill.fact) ||
      (maxBy(exits, ({ time }) => -Math.abs(time - kill.time))?.fact.container ?? '');
    return groupsOf(kills, nameOf).map((same) => describe(same, context));
  },
});

function describe(kills: Group<Step>, { pod, node, signals }: RuleContext): Failure {
  const [{ first }, { last }] = [kills[0], latestOf(kills) ?? kills[0]];
  const reported = kills.filter((kill) => kill instanceof Signal);
  const [episode] = episodesOf(reported, Infinity);
  const runs = unique(
    kills.flatMap(({ fact }) => (fact.kind === 'container-exited' ? [fact.containerId] : [])),
  );
  const count = Math.max(runs.length, episode?.count ?? 0);
  const subject = kills.map((kill) => pod?.containerName(kill)).find(Boolean) ?? '';
  const victim = subject
    ? 'container {subject}'
    : episode?.values.process
      ? 'process {process}'
      : 'a container';
  const outsidePods = !pod && coincide(kills, withRole(signals, 'context'));
  // The runtime and the status report a kill by the whole node's OOM killer in the same words.
  const ofNode = node.signalsDuring('system-oom', first.time - SAME_KILL, last.time + SAME_KILL);
  const nodeWide = !episode?.values.atLimit && coincide(kills, withRole(ofNode, 'failure'));
  const reason = nodeWide
    ? ': the node itself ran out of memory'
    : because(episode?.cause?.says) || ' at its memory limit';
  const bestEvidence = episode?.bestEvidence ?? first;
  return {
    operation: count > 1 ? 'memory' : 'loss',
    isMoot: outsidePods,
    confidence: 'proven',
    summary: `${victim} was OOM-killed${count > 1 ? ` ${count} times` : ''}${reason}${outsidePods ? ', outside any pod' : ''}`,
    variant: nodeWide ? 'node-wide' : outsidePods ? 'outside-pods' : undefined,
    evidence: citeEpisode({
      first,
      last,
      bestEvidence,
      count: occurrences(kills),
      span: last.time - first.time,
    }),
    subject,
    cause: episode?.cause,
    error: episode?.error ?? 'OOMKilled',
    first,
    last,
    count,
    values: episode?.values,
  };
}

function coincide(kills: readonly Step[], others: readonly Step[]): boolean {
  return kills.every(({ time }) =>
    others.some((other) => other.time - SAME_KILL < time && time < other.last.time + SAME_KILL),
  );
}
