import type { LogRecord, Speaker } from '../../model/record.js';
import { entriesOf, OpeningSearch } from '../fragment-search.js';
import type { Wording } from '../wording.js';
import { NODE } from './node.js';
import { POD_LIFECYCLE } from './pod-lifecycle.js';
import { RECORDED_EVENTS } from './recorded-events.js';
import { RUNTIMES } from './runtimes.js';
import { STATUS } from './status.js';
import { SYSTEM } from './system.js';
import { VOLUMES } from './volumes.js';

/** Gives the wording with the longest beginning that fits a message. */
function indexOf(...tables: Wording[][]): (message: string) => Wording | undefined {
  const wordings = tables.flat();
  const search = new OpeningSearch(entriesOf(wordings.map(({ starts }) => starts)));
  return (message) => {
    const found: number[] = [];
    search.findAt(message, 0, found);
    return found[0] === undefined ? undefined : wordings[found[0]];
  };
}

const WORDINGS: Record<Speaker, ReturnType<typeof indexOf>> = {
  kubelet: indexOf(POD_LIFECYCLE, VOLUMES, STATUS, RECORDED_EVENTS, NODE),
  event: indexOf(RECORDED_EVENTS),
  runtime: indexOf(RUNTIMES),
  distribution: indexOf(),
  systemd: indexOf(SYSTEM),
  kernel: indexOf(SYSTEM),
  other: indexOf(),
};

export function wordingOf({ speaker, message }: LogRecord): Wording | undefined {
  return WORDINGS[speaker](message);
}
