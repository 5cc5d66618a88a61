// One look at all of a run's Jobs serves every node that is waiting for its own.
import { setTimeout } from 'node:timers/promises';
import type { EventObject } from '../events.js';
import { failureOf, type Kubectl } from '../kubectl.js';
import type { JobObject, PodObject, Sighting } from './job-state.js';

const PAUSE_MILLISECONDS = 1000;
const ATTEMPTS = 3;

type Item = JobObject &
  PodObject & { kind: string; metadata: { name: string; ownerReferences?: { name: string }[] } };

interface View {
  items: Item[];
  events: EventObject[];
}

export class Lookout {
  private next: Promise<View> | undefined;
  private sawPod = false;

  constructor(
    private readonly kubectl: Kubectl,
    private readonly scope: readonly string[],
    private readonly selector: string,
    private readonly signal: AbortSignal,
  ) {}

  /** From a look that begins after this call, so that a Job just created is in it. */
  async see(name: string): Promise<Omit<Sighting, 'seconds' | 'hasRun'> & { podName: string }> {
    const { items, events } = await (this.next ??= this.lookSoon());
    const job = items.find(({ kind, metadata }) => kind === 'Job' && metadata.name === name);
    const pod = items.find(
      ({ kind, metadata }) => kind === 'Pod' && metadata.ownerReferences?.[0]?.name === name,
    );
    const warning = events
      // The pod of a Job that met its deadline is gone, but its Events are not.
      .filter(({ involvedObject }) => `${involvedObject?.name ?? ''}-`.startsWith(`${name}-`))
      .filter(({ reason }) => reason !== 'DeadlineExceeded' && !(pod && reason === 'FailedCreate'))
      .sort((a, b) => (a.lastTimestamp ?? '').localeCompare(b.lastTimestamp ?? ''))
      .at(-1);
    return { job, pod, warning, othersRun: this.sawPod, podName: pod?.metadata.name ?? '' };
  }

  private async lookSoon(): Promise<View> {
    await setTimeout(PAUSE_MILLISECONDS, null, { signal: this.signal });
    this.next = undefined;
    // Events come first, so that a pod that used up a quota is seen with the refusal that it caused.
    const events = await this.list<EventObject>('events', '--field-selector=type=Warning');
    const items = await this.list<Item>('jobs,pods', this.selector);
    this.sawPod ||= items.some(({ kind }) => kind === 'Pod');
    return { items, events };
  }

  private async list<Listed>(kinds: string, filter: string): Promise<Listed[]> {
    const { kubectl, scope, signal } = this;
    for (let attempt = 1; ; attempt++) {
      try {
        const args = ['get', kinds, ...scope, filter, '--output=json'];
        return (await kubectl.json<{ items: Listed[] }>(args, { signal })).items;
      } catch (error) {
        if (failureOf(error).status === 'Forbidden' || attempt === ATTEMPTS) throw error;
        await setTimeout(PAUSE_MILLISECONDS, null, { signal });
      }
    }
  }
}
