import { copy } from '../common/strings.js';
import type { Fact, Kind } from '../model/event.js';
import { containerIdOf } from '../model/facts.js';
import type { Signature } from '../model/signature.js';
import { Signal, type Step } from './step.js';

/** A failure runs on across kubelet restarts, and across the new ids of a container that keeps restarting. */
const ANY_RUN = -Infinity;

/** Finds the step that an event would repeat. Joining and hashing one key for each event is slower. */
export class LatestSteps {
  /** By run, and by what they are about. Each list has a few steps, which say different things of it. */
  private readonly byRun = new Map<number, Map<string, Step[]>>();

  constructor(private readonly signatures: readonly Signature[]) {}

  /** With a `kind`, the step that says that of the same thing. */
  get(fact: Fact, run: number, kind = fact.kind): Step | undefined {
    const steps = this.about(fact, run);
    return steps[this.placeIn(steps, fact, kind)];
  }

  /** Takes steps in any order. */
  note(step: Step): void {
    const steps = this.about(step.fact, step.run);
    const place = this.placeIn(steps, step.fact, step.fact.kind);
    if (step.time >= (steps[place]?.time ?? -Infinity)) steps[place] = step;
  }

  private about(fact: Fact, run: number): Step[] {
    const when = fact.kind === 'signal' ? ANY_RUN : run;
    const what = fact.kind === 'signal' ? fact.subject : containerIdOf(fact) || topicOf(fact);
    let ofRun = this.byRun.get(when);
    if (!ofRun) this.byRun.set(when, (ofRun = new Map<string, Step[]>()));
    let steps = ofRun.get(what);
    if (!steps) ofRun.set(copy(what), (steps = []));
    return steps;
  }

  /** Past the end if there is none. */
  private placeIn(steps: readonly Step[], fact: Fact, kind: Kind): number {
    const place = steps.findIndex((step) => {
      if (step.fact.kind !== kind) return false;
      if (fact.kind !== 'signal' || !(step instanceof Signal)) return topicOf(step.fact) === topicOf(fact);
      const signature = this.signatures[fact.signature];
      return (
        step.signature.rule === signature?.rule &&
        step.role === signature.role &&
        step.fact.cause === fact.cause
      );
    });
    return place < 0 ? steps.length : place;
  }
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
