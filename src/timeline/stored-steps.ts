// Steps as plain data for the shelf, and back again without loss.
import { shared } from '../common/remember.js';
import type { Shelf } from '../storage/shelf.js';
import { type PackedEvents, packEvents, unpackEvents } from './packed-events.js';
import type { LogEvent } from '../model/event.js';
import type { Signature } from '../model/signature.js';
import { shelveEvents } from './shelved-event.js';
import { isOfKind, Signal, Step } from './step.js';

/** A position in the list of events. Each step's first event stands at the step's own position. */
type EventAt = number;

/** What a signal adds to a step, with its lines as events or as positions. */
interface Measures<Line> extends Pick<Signal, 'longest' | 'longestPause'> {
  errors: { count: number; example: Line } | null;
  reasons: { key: string; count: number; latest: number; example: Line }[];
}

type StoredStep = [
  run: number,
  last: EventAt,
  counts: Step['counts'],
  isClosed: boolean,
  occurrences: Step['occurrences'],
  signal: Measures<EventAt> | null,
];

/** Most steps happened once, and then their run is all that their event does not tell. */
export type StoredSteps = [events: PackedEvents, steps: (StoredStep | number)[]];

export function storeSteps(steps: readonly Step[]): StoredSteps {
  const events: LogEvent[] = steps.map(({ first }) => first);
  const stored = steps.map((step, own): StoredStep | number => {
    const { first, last, run, counts, isClosed, occurrences } = step;
    if (last === first && !isClosed && !occurrences && !(step instanceof Signal)) return run;
    const at = (event: LogEvent) => (event === first ? own : events.push(event) - 1);
    const signal = step instanceof Signal ? convertLines(step, at) : null;
    return [run, at(last), counts, isClosed, occurrences, signal];
  });
  return [packEvents(events), stored];
}

function convertLines<From, To>(signal: Measures<From>, convert: (line: From) => To): Measures<To> {
  const { longest, longestPause, errors, reasons } = signal;
  return {
    longest,
    longestPause,
    errors: errors && { ...errors, example: convert(errors.example) },
    reasons: reasons.map((reason) => ({ ...reason, example: convert(reason.example) })),
  };
}

/** For steps that rules still read: their lines are needed only to be quoted. */
export function shelveLinesOf(steps: readonly Step[], shelf: Shelf): void {
  shelveEvents(shelf, 'meaning', (shelve) => {
    for (const step of steps) {
      [step.first, step.last] = [shelve(step.first), shelve(step.last)];
      for (const counted of step.counts ?? []) counted.site = shared(counted.site);
      if (!(step instanceof Signal)) continue;
      Object.assign(step, convertLines(step, shelve));
      if (step.success) step.success.event = shelve(step.success.event);
    }
  });
}

export function restoreSteps([packed, steps]: StoredSteps, signatures: readonly Signature[]): Step[] {
  const events = unpackEvents(packed);
  const event = (at: EventAt) => events[at] as LogEvent<'signal'>;
  return steps.map((stored, own) => {
    if (typeof stored === 'number') return newStep(event(own), stored, signatures);
    const [run, last, counts, isClosed, occurrences, signal] = stored;
    const rest = { last: event(last), counts, isClosed, occurrences };
    return Object.assign(newStep(event(own), run, signatures), rest, signal && convertLines(signal, event));
  });
}

export function newStep(event: LogEvent, run: number, signatures: readonly Signature[]): Step {
  if (!isOfKind(event, 'signal')) return new Step(event, run);
  const signature = signatures[event.fact.signature];
  if (!signature) throw new Error('a signal names no signature');
  return new Signal(event, run, signature);
}
