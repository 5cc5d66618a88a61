import { append } from '../../common/collections.js';
import { isStreamRule } from '../../detectors/detector.js';
import type { JudgedFailure } from '../../judge/judged.js';
import type { ReadPod } from '../../judge/read-failures.js';
import type { Pod, PodOutcome } from '../../model/report.js';
import { runsOf } from '../../timeline/container-runs.js';
import type { Life } from '../../timeline/life.js';
import type { PodSummary } from '../../timeline/pod-summary.js';
import type { NodeAnalysis } from './analysis.js';
import { describeRun } from './container-runs.js';
import type { Context } from './context.js';
import { tellStory } from './story.js';

/** A finished pod's story as it was last told, with all that it depended on. Live reports ask for it again and again. */
export type StoryCache = WeakMap<PodSummary, { key: string; story: Pick<Pod, 'runs' | 'timeline'> }>;

/** Without `stories` a pod's runs and timeline are left empty. */
export function podDescriber({ node, findings: all }: NodeAnalysis, context: Context) {
  const findingsByPod = new Map<PodSummary | null, JudgedFailure[]>();
  for (const found of all) for (const pod of found.affects ?? [found.pod]) append(findingsByPod, pod, found);

  const storyOf = ({ tracked, summary }: ReadPod, findings: JudgedFailure[], stories: StoryCache) => {
    const cited = findings.map(({ id, count, evidence }) => [
      id,
      count,
      evidence.map(({ event }) => event.line),
    ]);
    const key = JSON.stringify([context.basis, cited]);
    const told = stories.get(summary);
    if (told?.key === key) return told.story;
    const pod = tracked.read();
    const runs = runsOf(pod, node).map((run) => describeRun(run, context));
    const story = { runs, timeline: tellStory(pod, findings, context) };
    stories.set(summary, { key, story });
    return story;
  };

  return (pod: ReadPod, stories: StoryCache | null): Pod => {
    const { identity, isStatic, firstSeen, lastSeen, details } = pod.summary;
    const findings = findingsByPod.get(pod.summary) ?? [];
    const { mirrorUids, containers, life } = details.get();
    return {
      uid: identity.uid,
      namespace: identity.namespace,
      name: identity.name,
      node: node.name,
      static: isStatic,
      mirrorUids: [...mirrorUids],
      containers: [...containers],
      firstSeen: context.timestampIfAny(firstSeen),
      lastSeen: context.timestampIfAny(lastSeen),
      outcome: outcomeOf(life, findings),
      findings: findings.map(({ id }) => id),
      durations: life.durations,
      phases: life.phases.flatMap(({ name, from, to }) => {
        const end = to === Infinity ? node.kubeletLastSeen : to;
        return end > from ? { name, from: context.timestamp(from), to: context.timestamp(end) } : [];
      }),
      ...(stories ? storyOf(pod, findings, stories) : { runs: [], timeline: [] }),
    };
  };
}

function outcomeOf({ outcome }: Life, findings: readonly JudgedFailure[]): PodOutcome {
  const has = (rule: string) => findings.some(({ detector }) => detector.id === rule);
  if (has('evicted')) return 'evicted';
  if (has('admission-rejected')) return 'rejected';
  if (outcome === 'succeeded' || outcome === 'failed' || outcome === 'deleted' || outcome === 'terminating')
    return outcome;
  if (has('teardown-backoff') || has('cgroup-cleanup-stuck')) return 'terminating';
  const isFailing = ({ detector, status, severity }: JudgedFailure) =>
    !isStreamRule(detector) && status === 'ongoing' && severity !== 'info';
  return findings.some(isFailing) ? 'failing' : outcome;
}
