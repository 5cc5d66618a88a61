import { copy } from '../common/strings.js';
import type { Fact, Kind } from '../model/event.js';
import { containerIdOf } from '../model/facts.js';
import type { Signature } from '../model/signature.js';
import type { Step } from './step.js';

/** A failure runs on across kubelet restarts, and across the new ids of a container that keeps restarting. */
const ANY_RUN = -Infinity;

/** Holds the latest step that says one thing. */
interface Slot {
  kind: Kind;
  topic: string;
  step: Step | undefined;
}

/** Finds the step that an event would repeat. Joining and hashing one key for each event is slower. */
export class LatestSteps {
  /** By run, and by what they are about. Each list has a few slots, for different things that are said of it. */
  private readonly byRun = new Map<number, Map<string, Slot[]>>();

  constructor(private readonly signatures: readonly Signature[]) {}

  /** With a `kind`, that of the step which says so of the same thing. */
  slotOf(fact: Fact, run: number, kind = fact.kind): Slot {
    const topic = this.topicOf(fact);
    const when = fact.kind === 'signal' ? ANY_RUN : run;
    const what = fact.kind === 'signal' ? fact.subject : containerIdOf(fact) || topic;
    let ofRun = this.byRun.get(when);
    if (!ofRun) this.byRun.set(when, (ofRun = new Map<string, Slot[]>()));
    let slots = ofRun.get(what);
    if (!slots) ofRun.set(copy(what), (slots = []));
    let slot = slots.find((each) => each.kind === kind && each.topic === topic);
    if (!slot) slots.push((slot = { kind, topic: copy(topic), step: undefined }));
    return slot;
  }

  /** Takes steps in any order. */
  note(step: Step, slot = this.slotOf(step.fact, step.run)): void {
    if (step.time >= (slot.step?.time ?? -Infinity)) slot.step = step;
  }

  /** What, besides an id, makes two facts of one kind about different things. */
  private topicOf(fact: Fact): string {
    if (fact.kind === 'signal') {
      const { rule, role } = this.signatures[fact.signature] as Signature;
      return `${rule} ${role} ${fact.cause ?? ''}`;
    }
    if ('container' in fact) return fact.container;
    if ('volume' in fact) return fact.volume;
    if ('from' in fact) return fact.from;
    if ('phase' in fact) return fact.phase;
    if ('probe' in fact) return fact.probe;
    return 'runtime' in fact ? fact.runtime : '';
  }
}
