// One look at all of a run's Jobs serves every node that is waiting for its own.
import { setTimeout } from 'node:timers/promises';
import type { Job } from 'kubernetes-types/batch/v1.js';
import type { Event, Pod } from 'kubernetes-types/core/v1.js';
import { failureOf, type Kubectl } from '../kubectl.js';
import type { Sighting } from './job-state.js';

const PAUSE_MILLISECONDS = 1000;
const ATTEMPTS = 3;

export class Lookout {
  private next: Promise<{ jobs: Job[]; pods: Pod[]; events: Event[] }> | undefined;
  private sawPod = false;

  constructor(
    private readonly kubectl: Kubectl,
    private readonly selector: string,
    private readonly signal: AbortSignal,
  ) {}

  /** From a look that begins after this call, so that a Job just created is in it. */
  async see(name: string, earlier?: Sighting): Promise<Sighting> {
    const { jobs, pods, events } = await (this.next ??= this.lookSoon());
    const job = jobs.find(({ metadata }) => metadata?.name === name);
    const pod = pods.find(({ metadata }) => metadata?.ownerReferences?.[0]?.name === name);
    const warning = events
      // The pod of a Job that met its deadline is gone, but its Events are not.
      .filter(({ involvedObject }) => `${involvedObject.name ?? ''}-`.startsWith(`${name}-`))
      .findLast(({ reason }) => reason !== 'DeadlineExceeded' && !(pod && reason === 'FailedCreate'));
    const hasRun = earlier?.hasRun === true || pod?.status?.phase === 'Running';
    return { job, pod, warning, hasRun, othersRun: this.sawPod };
  }

  private async lookSoon() {
    await setTimeout(PAUSE_MILLISECONDS, null, { signal: this.signal });
    this.next = undefined;
    // Events come first, so that a pod that used up a quota is seen with the refusal that it caused.
    const events = await this.list<Event>('events', '--field-selector=type=Warning');
    events.sort((a, b) => (a.lastTimestamp ?? '').localeCompare(b.lastTimestamp ?? ''));
    const items = await this.list<Job | Pod>('jobs,pods', this.selector);
    const pods = items.filter((item): item is Pod => item.kind === 'Pod');
    this.sawPod ||= pods.length > 0;
    return { jobs: items.filter((item): item is Job => item.kind === 'Job'), pods, events };
  }

  private async list<Item>(kinds: string, filter: string): Promise<Item[]> {
    const { kubectl, signal } = this;
    for (let attempt = 1; ; attempt++) {
      try {
        return (await kubectl.list<Item>([kinds, filter, '--output=json'], { signal })).items;
      } catch (error) {
        if (failureOf(error).status === 'Forbidden' || attempt === ATTEMPTS) throw error;
        await setTimeout(PAUSE_MILLISECONDS, null, { signal });
      }
    }
  }
}
