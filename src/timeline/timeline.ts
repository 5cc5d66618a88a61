import { NONE } from '../common/collections.js';
import type { Micros } from '../common/time.js';
import type { Fact, Kind, LogEvent } from '../model/event.js';
import { containerIdOf } from '../model/facts.js';
import type { Signature } from '../model/signature.js';
import { isSameEpisode, Signal, type Step } from './step.js';
import { newStep } from './stored-steps.js';

/** Each of these begins a new chapter, so it is never a repeat. */
const MILESTONES = new Set<Kind>(['added', 'removed', 'boot', 'kubelet-started', 'kubelet-stopping']);
/** These fold only while nothing else of their kind happens in between. */
const OPPOSITES: Partial<Record<Kind, Kind>> = {
  'runtime-stopping': 'runtime-started',
  'runtime-started': 'runtime-stopping',
  // Docker can report a sandbox dead just before it reports it running.
  'seen-running': 'seen-dead',
  'reported-ready': 'reported-unready',
  'reported-unready': 'reported-ready',
  'node-ready': 'node-not-ready',
  'node-not-ready': 'node-ready',
};

/** Steps in time order, with repeats folded. */
export class Timeline {
  firstSeen: Micros | null = null;
  lastSeen: Micros | null = null;
  private ordered: Step[] = [];
  private readonly byKind = new Map<Kind, Step[]>();
  private readonly byRule = new Map<string, Signal[]>();
  private readonly byContainer = new Map<string, Step[]>();
  /** The latest step that says each thing. A timeline that is only read never needs it. */
  private latest: Map<string, Step> | undefined;

  constructor(protected readonly signatures: readonly Signature[]) {}

  get steps(): readonly Step[] {
    return this.ordered;
  }

  /** The steps that a rule's signatures matched. */
  signals(rule: string): readonly Signal[] {
    return this.byRule.get(rule) ?? NONE;
  }

  get allSignals(): Signal[] {
    return this.ordered.filter((step) => step instanceof Signal);
  }

  all<Of extends Kind>(kind: Of): readonly Step<Of>[] {
    return (this.byKind.get(kind) ?? NONE) as readonly Step<Of>[];
  }

  first<Of extends Kind>(kind: Of): Step<Of> | undefined {
    return this.all(kind)[0];
  }

  /** The steps of one kind for one container's or sandbox's id. */
  ofContainer<Of extends Kind>(containerId: string, kind: Of): Step<Of>[] {
    const steps = containerId === '' ? this.byKind.get(kind) : this.byContainer.get(containerId);
    const fits = ({ fact }: Step) => fact.kind === kind && containerIdOf(fact) === containerId;
    return (steps?.filter(fits) ?? []) as Step<Of>[];
  }

  /** The earliest line of these kinds after a time, counting a folded step's last repeat. */
  after<Of extends Kind>(
    time: Micros,
    kinds: readonly Of[],
    test: (step: Step<Of>) => boolean = () => true,
  ): LogEvent<Of> | undefined {
    let earliest: LogEvent<Of> | undefined;
    for (const kind of kinds) {
      for (const step of this.all(kind)) {
        if (step.time >= (earliest?.time ?? Infinity)) break;
        const event = step.time > time ? step.first : step.last;
        if (event.time > time && event.time < (earliest?.time ?? Infinity) && test(step)) earliest = event;
      }
    }
    return earliest;
  }

  see(time: Micros): void {
    if (this.firstSeen === null || time < this.firstSeen) this.firstSeen = time;
    if (this.lastSeen === null || time > this.lastSeen) this.lastSeen = time;
  }

  /** Gives the step that the event became or joined. */
  record(event: LogEvent, run: number, listsRepeats: boolean): Step {
    const { fact } = event;
    if (!this.latest) {
      this.latest = new Map();
      for (const known of this.ordered) this.noteLatest(known);
    }
    const key = this.keyOf(fact, run);
    const step = MILESTONES.has(fact.kind) ? undefined : this.latest.get(key);
    if (step && !step.isClosed && isRepeat(step, event)) {
      if (step.repeat(event) && listsRepeats) step.list(event);
      return step;
    }
    const opposite = OPPOSITES[fact.kind];
    const reversed = opposite && this.latest.get(this.keyOf(fact, run, opposite));
    if (reversed) reversed.isClosed = true;
    const created = newStep(event, run, this.signatures);
    if (listsRepeats) created.list(event);
    this.insert(created);
    this.noteLatest(created, key);
    return created;
  }

  /** Takes over steps that turned out to belong here. */
  adopt(steps: readonly Step[]): void {
    for (const step of steps) {
      this.insert(step);
      this.noteLatest(step);
      if (step.first.timed) [step.time, step.last.time].forEach((time) => this.see(time));
    }
  }

  /** Gives up the steps that a test accepts. */
  take(test: (step: Step, index: number) => boolean): Step[] {
    const taken = new Set(this.ordered.filter(test));
    const kept = this.ordered.filter((step) => !taken.has(step));
    this.ordered = [];
    for (const index of [this.byKind, this.byRule, this.byContainer]) index.clear();
    this.latest = undefined;
    for (const step of kept) this.insert(step);
    return [...taken];
  }

  protected insert(step: Step): void {
    const { fact } = step;
    insertInOrder(this.ordered, step);
    if (step instanceof Signal) addTo(this.byRule, step.signature.rule, step);
    else addTo(this.byKind, fact.kind, step);
    const containerId = containerIdOf(fact);
    if (containerId !== '') addTo(this.byContainer, containerId, step);
  }

  private noteLatest(step: Step, key = this.keyOf(step.fact, step.run)): void {
    if (step.time >= (this.latest?.get(key)?.time ?? -Infinity)) this.latest?.set(key, step);
  }

  /** A failure runs on across kubelet restarts, and across the new ids of a container that keeps restarting. */
  private keyOf(fact: Fact, run: number, kind = fact.kind): string {
    if (fact.kind !== 'signal') return `${kind} ${run} ${containerIdOf(fact)} ${topicOf(fact)}`;
    const { rule, role } = this.signatures[fact.signature] as Signature;
    return `${rule} ${role} ${fact.cause ?? ''} ${fact.subject}`;
  }
}

function isRepeat(step: Step, event: LogEvent): boolean {
  if (!(step instanceof Signal) || !event.timed || !step.first.timed) return true;
  return isSameEpisode(step, event.time) && step.time - event.time <= step.signature.episodeGap;
}

function addTo<Key, Item extends Step>(index: Map<Key, Item[]>, key: Key, step: Item): void {
  const siblings = index.get(key);
  if (siblings) insertInOrder(siblings, step);
  else index.set(key, [step]);
}

/** klog takes the time before it takes the lock, so neighbours can arrive slightly out of order. */
function insertInOrder<Item extends Step>(steps: Item[], step: Item): void {
  let index = steps.length;
  while (index > 0 && (steps[index - 1]?.time ?? 0) > step.time) index--;
  if (index === steps.length) steps.push(step);
  else steps.splice(index, 0, step);
}

/** What, besides an id, makes two facts of one kind about different things. */
function topicOf(fact: Fact): string {
  if ('container' in fact) return fact.container;
  if ('volume' in fact) return fact.volume;
  if ('from' in fact) return fact.from;
  if ('phase' in fact) return fact.phase;
  if ('probe' in fact) return fact.probe;
  return 'runtime' in fact ? fact.runtime : '';
}
