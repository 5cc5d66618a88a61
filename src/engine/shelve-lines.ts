// What is kept of a finished pod quotes lines that only the report will read, and then often not.
import { compact, unique } from '../common/collections.js';
import { sharedCopy } from '../common/remember.js';
import type { ReadPod } from '../judge/read-failures.js';
import type { LogEvent } from '../model/event.js';
import type { Shelf } from '../storage/shelf.js';
import { shelveEvents } from '../timeline/shelved-event.js';

/** Moves a pod's details, and every line that it quotes, to the shelf. */
export function shelveLines(pod: ReadPod, shelf: Shelf): void {
  const { summary, failures, strays } = pod;
  const both = [...failures, ...strays];
  const citations = unique([
    ...both.flatMap(({ proof }) => proof ?? []),
    ...failures.flatMap(({ evidence }) => evidence),
  ]);
  const events = unique([
    ...summary.lostSandboxes,
    ...both.flatMap(({ first, last }) => [first, last]),
    ...citations.map(({ event }) => event),
  ]);
  const shelved = shelveEvents(events, shelf);
  const shelve = (event: LogEvent) => shelved.get(event) ?? event;
  for (const citation of citations) citation.event = shelve(citation.event);
  for (const each of both) [each.first, each.last] = [shelve(each.first), shelve(each.last)];
  for (const failure of failures) {
    const { subject, error, reason, values } = failure;
    Object.assign(failure, sharedCopy({ summary: failure.summary, subject, error, reason, values }));
  }
  for (const stray of strays)
    Object.assign(stray, sharedCopy({ said: stray.said, template: stray.template }));
  Object.assign(summary, {
    lostSandboxes: compact(summary.lostSandboxes.map(shelve)),
    details: shelf.put(summary.details.get()),
  });
  Object.assign(pod, { failures: compact(failures), strays: compact(strays) });
}
