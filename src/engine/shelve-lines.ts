// What is kept of a finished pod quotes lines that only the report will read, and then often not.
import { compact, unique } from '../common/collections.js';
import type { PlacedFailure } from '../judge/judged.js';
import type { Citation } from '../detectors/detector.js';
import type { ReadPod } from '../judge/read-failures.js';
import type { LogEvent } from '../model/event.js';
import type { Shelf } from '../storage/shelf.js';
import { shelveEvents } from '../timeline/shelved-event.js';

/** The same pod, with its details and every line that it quotes on the shelf. */
export function withLinesShelved({ tracked, summary, failures, strays }: ReadPod, shelf: Shelf): ReadPod {
  const events = unique([
    ...summary.lostSandboxes,
    ...[...failures, ...strays].flatMap(({ first, last, proof }) => [first, last, proof?.event ?? first]),
    ...failures.flatMap(({ evidence }) => evidence.map(({ event }) => event)),
  ]);
  const shelved = shelveEvents(events, shelf);
  const shelve = (event: LogEvent) => shelved.get(event) ?? event;
  const cite = (citation: Citation) => ({ ...citation, event: shelve(citation.event) });
  const pod = {
    ...summary,
    lostSandboxes: compact(summary.lostSandboxes.map(shelve)),
    details: shelf.put(summary.details()),
  };
  const shelveEnds = <Item extends ReadPod['failures' | 'strays'][number]>(item: Item): Item => ({
    ...item,
    pod,
    first: shelve(item.first),
    last: shelve(item.last),
    proof: item.proof && cite(item.proof),
  });
  const shelveFailure = (failure: PlacedFailure) => {
    const ends = shelveEnds(failure);
    // A proof is known to be cited by being one of the evidence.
    const evidence = failure.evidence.map((each) => (each === failure.proof && ends.proof) || cite(each));
    return Object.assign(ends, { evidence });
  };
  return {
    tracked,
    summary: pod,
    failures: compact(failures.map(shelveFailure)),
    strays: compact(strays.map(shelveEnds)),
  };
}
