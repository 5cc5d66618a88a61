// Steps as plain data for the shelf, and back again without loss.
import { shared } from '../common/remember.js';
import type { Shelf } from '../storage/shelf.js';
import { type PackedEvents, packEvents, unpackEvents } from './packed-events.js';
import type { LogEvent } from '../model/event.js';
import type { Signature } from '../model/signature.js';
import { shelveEvents } from './shelved-event.js';
import { isOfKind, Signal, Step } from './step.js';

/** A step's own data, with its lines as events or as positions in a list of them. A signal has all of these. */
interface Lines<Line> {
  first: Line;
  last: Line;
  errors?: { example: Line } | null;
  reasons?: { example: Line }[];
  success?: { event: Line } | null;
}

/** Most steps happened once, and then their run is all that their event does not tell. */
export type StoredSteps = [events: PackedEvents, steps: ((Lines<number> & { run: number }) | number)[]];

/** Each step's first event stands at the step's own position. */
export function storeSteps(steps: readonly Step[]): StoredSteps {
  const events: LogEvent[] = steps.map(({ first }) => first);
  const stored = steps.map((step, own) => {
    const { first, last, run, isClosed, occurrences } = step;
    if (last === first && !isClosed && !occurrences && !(step instanceof Signal)) return run;
    const { signature, ...data }: { run: number; signature?: Signature } = step;
    return { ...data, ...withLines(step, (event) => (event === first ? own : events.push(event) - 1)) };
  });
  return [packEvents(events), stored];
}

export function restoreSteps([packed, steps]: StoredSteps, signatures: readonly Signature[]): Step[] {
  const events = unpackEvents(packed);
  const event = (at: number) => events[at] as LogEvent;
  return steps.map((stored, own) =>
    typeof stored === 'number'
      ? newStep(event(own), stored, signatures)
      : Object.assign(newStep(event(own), stored.run, signatures), stored, withLines(stored, event)),
  );
}

/** For steps that rules still read: their lines are needed only to be quoted. */
export function shelveLinesOf(steps: readonly Step[], shelf: Shelf): void {
  shelveEvents(shelf, 'meaning', (shelve) => {
    for (const step of steps) Object.assign(step, withLines(step, shelve));
  });
  for (const counted of steps.flatMap(({ counts = [] }) => counts)) counted.site = shared(counted.site);
}

function withLines<From, To>(
  { first, last, errors, reasons, success }: Lines<From>,
  convert: (line: From) => To,
): Lines<To> {
  const ends = { first: convert(first), last: convert(last) };
  if (!reasons) return ends;
  return {
    ...ends,
    errors: errors && { ...errors, example: convert(errors.example) },
    reasons: reasons.map((reason) => ({ ...reason, example: convert(reason.example) })),
    success: success && { ...success, event: convert(success.event) },
  };
}

export function newStep(event: LogEvent, run: number, signatures: readonly Signature[]): Step {
  if (!isOfKind(event, 'signal')) return new Step(event, run);
  const signature = signatures[event.fact.signature];
  if (!signature) throw new Error('a signal names no signature');
  return new Signal(event, run, signature);
}
