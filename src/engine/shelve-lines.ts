// What is kept of a finished pod quotes lines that only the report will read, and then often not.
import { compact } from '../common/collections.js';
import { sharedCopy } from '../common/remember.js';
import type { ReadPod } from '../judge/read-failures.js';
import type { Shelf } from '../storage/shelf.js';
import { shelveEvents } from '../timeline/shelved-event.js';

/** Moves a pod's details, and every line that it quotes, to the shelf. */
export function shelveLines(pod: ReadPod, shelf: Shelf): void {
  const { summary, failures, strays } = pod;
  shelveEvents(shelf, 'place', (shelve) => {
    for (const each of [...failures, ...strays]) {
      [each.first, each.last] = [shelve(each.first), shelve(each.last)];
      if (each.proof) each.proof.event = shelve(each.proof.event);
    }
    for (const citation of failures.flatMap(({ evidence }) => evidence))
      citation.event = shelve(citation.event);
    Object.assign(summary, { lostSandboxes: compact(summary.lostSandboxes.map(shelve)) });
  });
  for (const failure of failures) {
    const { subject, error, reason, values } = failure;
    Object.assign(failure, sharedCopy({ summary: failure.summary, subject, error, reason, values }));
  }
  for (const stray of strays)
    Object.assign(stray, sharedCopy({ said: stray.said, template: stray.template }));
  Object.assign(summary, { details: shelf.put(summary.details.get()) });
  Object.assign(pod, { failures: compact(failures), strays: compact(strays) });
}
