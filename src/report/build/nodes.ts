import type { Life } from '../../timeline/life.js';
import { NOT_YET } from './outline.js';
import { append } from '../../common/collections.js';
import { isStreamRule } from '../../detectors/detector.js';
import type { Node, Pod, PodOutcome } from '../../model/report.js';
import type { RuleId } from '../../model/rule-id.js';
import { runsOf } from '../../timeline/container-runs.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';
import type { PodSummary } from '../../timeline/pod-summary.js';
import { joinFlag } from '../flags.js';
import type { NodeAnalysis } from './analysis.js';
import { describeRun } from './container-runs.js';
import type { Context } from './context.js';
import { nodePhrase, podPhrase } from './phrases.js';
import { tellStory } from './story.js';
import type { Micros } from '../../common/time.js';
import type { JudgedFailure } from '../../judge/judged.js';
import type { ReadPod } from '../../judge/read-failures.js';

/** A finished pod's story as it was last told, with all that it depended on. Live reports ask for it again and again. */
export type StoryCache = WeakMap<PodSummary, { key: string; story: Story }>;
type Story = Pick<Pod, 'runs' | 'timeline'>;

/** Describes one node and its pods. */
export class NodeDescriber {
  private readonly node: NodeTimeline;
  private findingsByPod: Map<PodSummary | null, JudgedFailure[]> | undefined;

  constructor(
    private readonly analysis: NodeAnalysis,
    private readonly context: Context,
  ) {
    this.node = analysis.node;
  }

  outlineNode(): Node {
    const { node, context } = this;
    return {
      name: node.name,
      aliases: [...node.aliases],
      kubeletVersion: node.runs.all.findLast(({ version }) => version !== null)?.version ?? null,
      runtime:
        node.runtime && context.text.quote(`${node.runtime.runtime} ${node.runtime.version}`.trim(), 100),
      platform: node.platform,
      flags: Array.from(node.flags, ([name, value]) => context.text.quote(joinFlag(name, value))),
      firstSeen: context.timestampIfAny(node.firstSeen),
      lastSeen: context.timestampIfAny(node.lastSeen),
      runs: node.runs.all.map(({ pid, from, to, version, verbosity }) => ({
        pid: pid || null,
        from: context.timestamp(from),
        to: context.timestamp(to),
        version,
        verbosity,
      })),
      notReady: node
        .all('node-not-ready')
        .filter(({ first }) => first.timed)
        .map(({ time }) => ({
          from: context.timestamp(time),
          to: context.timestampIfAny(node.after(time, ['node-ready'])?.time),
        })),
      timeline: NOT_YET,
    };
  }

  storyOfNode(): Node['timeline'] {
    const { node, context } = this;
    const findings = this.analysis.findings.filter(({ detector, pod }) => !isStreamRule(detector) || !pod);
    return tellStory(node, (step) => nodePhrase(step, node, context.text), findings, context);
  }

  outlinePod({ summary }: ReadPod): Pod {
    const firstSeen = this.context.timestampIfAny(summary.firstSeen);
    return { node: this.node.name, firstSeen } as Pod;
  }

  /** Without `stories` its runs and timeline are left empty. */
  describePod(pod: ReadPod, stories: StoryCache | null): Pod {
    const { node, context } = this;
    const { summary } = pod;
    const findings = this.findingsOf(summary);
    const { mirrorUids, containers, life } = summary.details.get();
    const endOf = (time: Micros) => (time === Infinity ? node.kubeletLastSeen : time);
    const { uid, namespace, name } = summary.identity;
    const { runs, timeline } = stories ? this.storyOf(pod, findings, stories) : { runs: [], timeline: [] };
    return {
      uid,
      namespace,
      name,
      node: node.name,
      static: summary.isStatic,
      mirrorUids: [...mirrorUids],
      containers: [...containers],
      firstSeen: context.timestampIfAny(summary.firstSeen),
      lastSeen: context.timestampIfAny(summary.lastSeen),
      outcome: outcomeOf(life, findings),
      findings: findings.map(({ id }) => id),
      durations: life.durations,
      phases: life.phases
        .filter(({ from, to }) => endOf(to) > from)
        .map(({ name, from, to }) => ({
          name,
          from: context.timestamp(from),
          to: context.timestamp(endOf(to)),
        })),
      runs,
      timeline,
    };
  }

  private findingsOf(summary: PodSummary): JudgedFailure[] {
    if (!this.findingsByPod) {
      this.findingsByPod = new Map();
      for (const finding of this.analysis.findings)
        for (const pod of finding.affects ?? [finding.pod]) append(this.findingsByPod, pod, finding);
    }
    return this.findingsByPod.get(summary) ?? [];
  }

  private storyOf(
    { tracked, summary }: ReadPod,
    findings: readonly JudgedFailure[],
    stories: StoryCache,
  ): Story {
    const { context } = this;
    const cited = findings.map(({ id, count, evidence }) => [
      id,
      count,
      evidence.map(({ event }) => event.line),
    ]);
    const key = JSON.stringify([context.basis, cited]);
    const told = stories.get(summary);
    if (told?.key === key) return told.story;
    const pod = tracked.read();
    const story = {
      runs: runsOf(pod, this.node).map((run) => describeRun(run, context)),
      timeline: tellStory(pod, (step) => podPhrase(step, pod, context.text), findings, context),
    };
    stories.set(summary, { key, story });
    return story;
  }
}

function outcomeOf({ outcome }: Life, findings: readonly JudgedFailure[]): PodOutcome {
  const has = (rule: RuleId) => findings.some(({ detector }) => detector.id === rule);
  if (has('evicted')) return 'evicted';
  if (has('admission-rejected')) return 'rejected';
  if (outcome === 'succeeded' || outcome === 'failed' || outcome === 'deleted' || outcome === 'terminating')
    return outcome;
  if (has('teardown-backoff') || has('cgroup-cleanup-stuck')) return 'terminating';
  const isFailing = ({ detector, status, severity }: JudgedFailure) =>
    !isStreamRule(detector) && status === 'ongoing' && severity !== 'info';
  return findings.some(isFailing) ? 'failing' : outcome;
}
