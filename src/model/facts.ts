// The parts of a fact that several kinds have.
import type { Fact, PodRef } from './event.js';

/** A log with this many routine lines was not picked out for its trouble. */
export const ROUTINE_LINES = 8;

export const NO_POD: PodRef = { uid: null, namespace: null, name: null };

export function containerIdOf(fact: Fact): string {
  return 'containerId' in fact ? fact.containerId : '';
}

/** The container that a fact names. A signal's subject is one, unless its rule is about something else. */
export function containerOf(fact: Fact): string {
  return fact.kind === 'signal' ? fact.subject : 'container' in fact ? fact.container : '';
}

export function volumeIdOf(fact: Fact): string {
  return 'volumeId' in fact ? fact.volumeId : '';
}
