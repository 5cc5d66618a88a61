// Nothing is logged when an outage ends, but some lines could not have been logged during one.
import { MINUTE, SECOND } from '../common/time.js';
import type { Fact, Kind, LogEvent } from '../model/event.js';
import { OPERATIONS } from '../model/operations.js';
import { isFailure } from '../model/signature.js';
import { isStaticUid } from './pod-timeline.js';
import type { Signal } from './step.js';

/** By now any success has lasted, so there is no need to wait for a surer one. */
const SETTLED = 15 * MINUTE;

/** Tells each failure of a node of the first line after it that shows its operation working. */
export class Successes {
  private readonly awaiting = new Map<Kind, Set<Signal>>();

  awaitFor(failure: Signal): void {
    if (!isFailure(failure.role)) return;
    const { provenBy = [], suggestedBy = [] } = OPERATIONS[failure.signature.operation];
    const kinds = [...provenBy, ...suggestedBy, ...(endingOf(failure) ? ['node-event' as const] : [])];
    for (const kind of kinds) this.awaiting.set(kind, (this.awaiting.get(kind) ?? new Set()).add(failure));
  }

  note(event: LogEvent): void {
    const { kind } = event.fact;
    const failures = this.awaiting.get(kind);
    if (!failures?.size) return;
    for (const failure of failures) {
      if (!shows(event, failure)) continue;
      failures.delete(failure);
      if (failure.success?.isSure || (failure.success && event.time - failure.last.time > SETTLED)) continue;
      // What also came between its failures does not show that they are over.
      const isSure =
        !OPERATIONS[failure.signature.operation].suggestedBy?.includes(kind) &&
        !failure.relapsedAfter?.has(kind);
      if (isSure || !failure.success) failure.success = { event, isSure };
      (failure.relapsedAfter ??= new Set()).add(kind);
    }
  }
}

/** The Normal Event that takes a warning back. */
function endingOf({ cause, fact }: Signal): string | undefined {
  return cause?.endsWith ?? fact.captures.event;
}

function shows({ fact, time }: LogEvent, failure: Signal): boolean {
  const { operation } = failure.signature;
  // A process that is dying may still get a line out.
  if (time < failure.last.time + (operation === 'kubelet' ? SECOND : 0)) return false;
  if (fact.kind === 'node-event') return fact.reason === endingOf(failure);
  if (operation === 'driver') return driverOf(fact) === failure.subject;
  if (operation !== 'api') return true;
  // A static pod needs no API server.
  if ('from' in fact) return fact.from === 'api';
  return fact.kind !== 'admitting' || (fact.pod.uid !== null && !isStaticUid(fact.pod.uid));
}

function driverOf(fact: Fact): string | undefined {
  if (fact.kind === 'driver-registered') return fact.driver;
  return 'volumeId' in fact ? /csi\/([^^]+)\^/.exec(fact.volumeId)?.[1] : undefined;
}
