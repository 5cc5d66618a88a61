// V8's settings. docs/performance.md has what they are worth.
import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Otherwise each pattern is compiled twice, first for an interpreter.
  '--no-regexp-tier-up',
  // No few functions do most of the work, so compiling them into one another costs more than it saves.
  '--max-inlined-bytecode-size-cumulative=200',
  // By default the heap may grow to four times what is in use.
  '--heap-growing-percent=60',
  // The lines that are held back at first, or on the TUI's screen, would make V8 expect all lines to live long.
  '--no-allocation-site-pretenuring',
];
/** A later V8 may drop a flag, and would complain of it on standard error. */
const NEWEST_KNOWN_V8 = 13;
/** Node 20's. Later ones decide in another way when to optimise. */
const V8_WITH_BUDGET = '11.3.';
const SHORT_RUN_MILLISECONDS = 100;

export function tuneV8(version = process.versions.v8, set = setFlagsFromString): void {
  if (parseInt(version) > NEWEST_KNOWN_V8) return;
  set(FLAGS.join(' '));
  if (!version.startsWith(V8_WITH_BUDGET)) return;
  // A short run is over before optimised code would be ready.
  set('--interrupt-budget=2000000');
  setTimeout(() => set('--interrupt-budget=50000'), SHORT_RUN_MILLISECONDS).unref();
}
