// `journalctl -r`, Loki and Elastic put the newest line first. Such input is turned round before
// multi-line records are joined.
import { DAY } from '../common/time.js';
import type { Spool } from '../storage/spool.js';
import { SpooledList } from '../storage/spooled-list.js';
import type { Entry } from './entry.js';
import { parseKlog } from './klog.js';
import { parseKubeletJson } from './kubelet-json.js';
import { parseLogrus } from './logrus.js';
import type { Stamp } from './stamp.js';

const ENTRIES_TO_JUDGE = 300;
const FEWEST_STEPS_BACK = 3;
/** A log in order also steps back now and then. */
const MAJORITY = 4;

export class DirectionCorrector {
  /** The first entries, until they have shown which way the log runs. */
  private opening: Entry[] | null = [];
  private reversed: SpooledList<Entry> | null = null;

  constructor(
    private readonly spool: Spool,
    private readonly emit: (entry: Entry) => void,
  ) {}

  push(entry: Entry): void {
    if (this.opening) {
      if (this.opening.push(entry) >= ENTRIES_TO_JUDGE) this.decide();
    } else if (this.reversed) this.reversed.push(entry);
    else this.emit(entry);
  }

  decide(): void {
    const { opening } = this;
    if (!opening) return;
    this.opening = null;
    if (runsBackwards(opening)) this.reversed = new SpooledList(this.spool);
    for (const entry of opening) this.push(entry);
  }

  end(): void {
    this.decide();
    const indented: Entry[] = [];
    for (const entry of this.reversed?.reversed() ?? []) {
      if (!entry.sender && entry.text.startsWith(' ')) indented.push(entry);
      // The lines of one journal entry keep their order.
      else if (entry.sender) [entry, ...indented.splice(0).reverse()].forEach(this.emit);
      else [...indented.splice(0), entry].forEach(this.emit);
    }
    indented.forEach(this.emit);
    this.reversed = null;
  }
}

function runsBackwards(entries: readonly Entry[]): boolean {
  let [back, forward] = [0, 0];
  const latest = new Map<string, number>();
  // Only readings of the same clock compare.
  const compare = (whose: 'outer' | 'own', reading: Stamp) => {
    const [clock, time] = [`${whose} ${reading.kind}`, ordinal(reading)];
    const before = latest.get(clock) ?? time;
    if (time < before) back++;
    if (time > before) forward++;
    latest.set(clock, time);
  };
  for (const { message, stamp, event } of entries) {
    const own = (parseKlog(message) ?? parseKubeletJson(message) ?? parseLogrus(message))?.stamp;
    const outer = event?.stamp ?? stamp ?? own;
    if (outer) compare('outer', outer);
    // klog's microseconds settle what a prefix's seconds leave open.
    if (own && stamp) compare('own', own);
  }
  if (back >= FEWEST_STEPS_BACK) return back > MAJORITY * forward;
  return forward === 0 && hasBlocksUpsideDown(entries);
}

/** The lines of a block share one time, so in a short paste only their order tells. */
function hasBlocksUpsideDown(entries: readonly Entry[]): boolean {
  const isBody = (entry?: Entry) => entry?.sender && /^(?:\t| {4})/.test(entry.message);
  const heads = entries.flatMap(({ message }, at) =>
    message.endsWith('=<') && parseKlog(message) ? [at] : [],
  );
  return heads.some((at) => isBody(entries[at - 1])) && !heads.some((at) => isBody(entries[at + 1]));
}

function ordinal(stamp: Stamp): number {
  return stamp.kind === 'instant' ? stamp.utc : (stamp.month * 31 + stamp.day) * DAY + stamp.timeOfDay;
}
