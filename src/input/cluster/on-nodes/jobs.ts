// Creates a run's objects, collects each node's report, and removes them again.
import { setTimeout } from 'node:timers/promises';
import pMap from 'p-map';
import { UserError } from '../../../common/errors.js';
import { listSome } from '../../../common/strings.js';
import { failureOf, type Kubectl, KubectlError } from '../kubectl.js';
import type { ClusterNode } from '../nodes.js';
import { unframe } from './frame.js';
import { explainRefusal, type Failure, judgeJob, type Sighting, WITHOUT_JOBS } from './job-state.js';
import { Lookout } from './lookout.js';
import {
  configMapManifest,
  jobManifest,
  jobName,
  JOBS_AT_ONCE,
  ownerManifest,
  type Plan,
  RUN_LABEL,
} from './manifests.js';

const REMOVAL_SECONDS = 30;
/** Long enough for a kubelet that answers to stop a pod. */
const TERMINATION_SECONDS = 10;
const NODES_NAMED = 3;
const UNFINISHED = '--field-selector=status.phase!=Succeeded,status.phase!=Failed';
const NODE_NAMES = '--output=jsonpath={.items[*].spec.nodeName}';

export type Outcome = { node: string } & ({ report: Buffer } | Failure);

/** Why no Job is made for this node, if none is. */
export function whyNoJob({ operatingSystem, notReady }: ClusterNode): Failure | null {
  if (operatingSystem === 'windows') return { reason: 'Jobs run only on Linux', advice: WITHOUT_JOBS };
  // The pod would never start, and could not be removed until the kubelet is back.
  if (notReady?.message && /stopped posting|never posted/.test(notReady.message))
    return {
      reason: `its kubelet is down (${notReady.message.replace(/\.$/, '')})`,
      advice: '--from-cluster without --on-nodes reads its Events.',
    };
  return null;
}

const refusalIn = (error: unknown) => explainRefusal(failureOf(error).message);

export class Jobs {
  private readonly selector: string;
  private readonly lookout: Lookout;
  private mayExist = false;

  /** `kubectl` is set to the Jobs' namespace. */
  constructor(
    private readonly kubectl: Kubectl,
    private readonly plan: Plan,
    private readonly signal: AbortSignal,
  ) {
    this.selector = `--selector=${RUN_LABEL}=${plan.name}`;
    this.lookout = new Lookout(kubectl, this.selector, signal);
  }

  /** Call `remove` afterwards, however this ends. */
  async run(onNodeDone: () => void): Promise<Outcome[]> {
    const owner = await this.begin().catch((error: unknown) => {
      const { reason, advice } = refusalIn(error);
      throw new UserError(`cannot start the Jobs: ${reason}. ${advice ?? ''}`.trim());
    });
    const outcomeOf = async (node: ClusterNode) => {
      const outcome = await this.runOn(node, owner).catch(refusalIn);
      onNodeDone();
      return { node: node.name, ...outcome };
    };
    return pMap(this.plan.nodes, outcomeOf, { concurrency: JOBS_AT_ONCE });
  }

  /** Throws, with the command that finishes the work, if something is left. */
  async remove(): Promise<void> {
    if (!this.mayExist) return;
    const { name } = this.plan;
    try {
      await this.delete(`job/${name}`);
    } catch (error) {
      const command = this.kubectl.commandLine(['delete', `job/${name}`]);
      throw new UserError(
        `cannot remove the Jobs: ${failureOf(error).message}. They expire by themselves, or run: ${command}`,
      );
    }
    // The garbage collector does this too, but only after klf has ended.
    await Promise.allSettled([this.delete(`configmap/${name}`), this.delete('jobs', this.selector)]);
    const nodes = await this.nodesWithPodsLeft();
    if (nodes.length === 0) return;
    const command = this.kubectl.commandLine(['delete', 'pods', this.selector, '--force']);
    throw new UserError(
      `a Job's pod is left on ${listSome(nodes, NODES_NAMED)}. It stays Terminating until the kubelet there answers, or run: ${command}`,
    );
  }

  /** The API server removes a finished pod by itself. Any other waits for its kubelet. */
  private async nodesWithPodsLeft(): Promise<string[]> {
    const args = ['get', 'pods', this.selector, UNFINISHED, NODE_NAMES];
    const deadline = performance.now() + TERMINATION_SECONDS * 1000;
    for (;;) {
      // Whoever may not list pods has been told so already.
      const names = await this.kubectl.text(args, { seconds: REMOVAL_SECONDS }).catch(() => '');
      if (names === '' || performance.now() > deadline) return names.match(/\S+/g) ?? [];
      await setTimeout(1000);
    }
  }

  private async begin(): Promise<string> {
    // It does not exist yet, so this only has the server refuse someone who could not remove it.
    await this.delete(`job/${this.plan.name}`);
    this.mayExist = true;
    const owner = await this.create(ownerManifest(this.plan)).catch((error: unknown) => {
      // Without a verdict from the server, as after Ctrl-C, it may have been created all the same.
      if (error instanceof KubectlError && /^(?:Forbidden|NotFound)$/.test(error.status ?? ''))
        this.mayExist = false;
      throw error;
    });
    await this.create(configMapManifest(this.plan, owner));
    return owner;
  }

  private async runOn(node: ClusterNode, owner: string): Promise<{ report: Buffer } | Failure> {
    const name = jobName(this.plan, node);
    await this.create(jobManifest(this.plan, node, owner));
    const began = performance.now();
    try {
      for (let sighting: Sighting | undefined; ;) {
        sighting = await this.lookout.see(name, sighting);
        const verdict = judgeJob(sighting, (performance.now() - began) / 1000);
        if (verdict === 'done') return await this.reportOf(sighting.pod?.metadata?.name ?? '');
        if (verdict !== 'waiting') return verdict;
      }
    } finally {
      // It makes room for the next. What this misses, `remove` takes or tells of.
      if (!this.signal.aborted) await this.delete(`job/${name}`).catch(() => undefined);
    }
  }

  private async reportOf(pod: string): Promise<{ report: Buffer } | Failure> {
    const args = ['logs', `pod/${pod}`, '--container=klf'];
    try {
      return { report: unframe(await this.kubectl.text(args, { signal: this.signal })) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (error instanceof KubectlError) {
        const { reason, advice } = explainRefusal(error.message);
        return { reason: `its pod's log cannot be fetched: ${reason}`, advice };
      }
      return {
        reason: `its report came back damaged and was refused: ${error.message}`,
        advice: "The kubelet may have rotated the pod's log. Run it again, or give a shorter --since.",
      };
    }
  }

  /** Gives the new object's UID. */
  private create(manifest: object): Promise<string> {
    // The server checks it anyway. kubectl's own check would download the whole API's schema.
    const args = ['create', '--filename=-', '--validate=false', '--output=jsonpath={.metadata.uid}'];
    return this.kubectl.text(args, { stdin: JSON.stringify(manifest), signal: this.signal });
  }

  private delete(...what: string[]): Promise<string> {
    const args = ['delete', ...what, '--ignore-not-found', '--wait=false'];
    return this.kubectl.text(args, { seconds: REMOVAL_SECONDS });
  }
}
