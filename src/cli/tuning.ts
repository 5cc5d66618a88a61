// V8's settings. Import this before the modules that make patterns, since V8 reads a setting as each is made.
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { clamp } from '../common/clamp.js';

const FLAGS = [
  // Otherwise each pattern is compiled twice, first for an interpreter. Turning that off
  // altogether would crash V8 on the patterns that have run already.
  '--regexp-tier-up-ticks=0',
  // No few functions do most of the work, so compiling them into one another costs more than it saves.
  '--max-inlined-bytecode-size-cumulative=200',
  // The lines that are held back at first, or on the TUI's screen, would make V8 expect all lines to live long.
  '--no-allocation-site-pretenuring',
  // Little survives a young collection, and waiting for helper threads takes longer than doing it alone.
  '--no-parallel-scavenge',
];
/** A later V8 may drop a flag, and would complain of it on standard error. */
const NEWEST_KNOWN_V8 = 13;
/** Node 20's. Later ones decide in another way when to optimise. */
const V8_WITH_BUDGET = '11.3.';
const SHORT_RUN_MILLISECONDS = 100;
const LOOK_EVERY_MILLISECONDS = 500;
/** By default the heap may grow to four times what is in use between two collections. */
const ROOM = { bytes: 20e6, leastPercent: 10, mostPercent: 120 };
/** A heap may always grow to this. From here on, memory counts for more than time. */
const LARGE_HEAP_BYTES = 140e6;

/** Compacting a large heap takes longer than a key may wait. */
export const collector = { mayCompact: true };

export function tuneV8(version = process.versions.v8, set = setFlagsFromString): void {
  if (parseInt(version) > NEWEST_KNOWN_V8) return;
  set([...FLAGS, ...flagsForHeap(0)].join(' '));
  const follow = () => set(flagsForHeap(getHeapStatistics().used_heap_size).join(' '));
  setInterval(follow, LOOK_EVERY_MILLISECONDS).unref();
  if (!version.startsWith(V8_WITH_BUDGET)) return;
  // A short run is over before compiled code would pay.
  set(budgets(2_000_000, 5000, 400_000));
  setTimeout(() => set(budgets(130_000, 940, 4096)), SHORT_RUN_MILLISECONDS).unref();
}

/** How much code has to run before V8 optimises it, watches its types, and compiles it plainly. */
function budgets(optimise: number, watch: number, compile: number): string {
  return `--interrupt-budget=${optimise} --interrupt-budget-for-feedback-allocation=${watch} --baseline-batch-compilation-threshold=${compile}`;
}

export function flagsForHeap(bytes: number): string[] {
  const room = Math.max(LARGE_HEAP_BYTES - bytes, ROOM.bytes);
  const percent = Math.round(clamp((100 * room) / bytes, ROOM.leastPercent, ROOM.mostPercent));
  const compacts = collector.mayCompact && bytes > LARGE_HEAP_BYTES;
  return [`--heap-growing-percent=${percent}`, ...(compacts ? ['--optimize-for-size'] : [])];
}

tuneV8();
