// V8's settings. docs/performance.md has what they are worth.
import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Otherwise each pattern is compiled twice, first for an interpreter.
  '--no-regexp-tier-up',
  // A short run is over before optimised code would be ready.
  '--interrupt-budget=2000000',
  // No few functions do most of the work, so compiling them into one another costs more than it saves.
  '--max-inlined-bytecode-size-cumulative=200',
  // By default the heap may grow to four times what is in use.
  '--heap-growing-percent=60',
  // The lines that are held back at first, or on the TUI's screen, would make V8 expect all lines to live long.
  '--no-allocation-site-pretenuring',
];
const ONCE_LONG = '--interrupt-budget=50000';
const SHORT_RUN_MILLISECONDS = 100;
/** A later V8 may drop a flag, and would complain of it on standard error. */
const NEWEST_KNOWN_V8 = 13;

export function tuneV8(): void {
  if (parseInt(process.versions.v8) > NEWEST_KNOWN_V8) return;
  setFlagsFromString(FLAGS.join(' '));
  setTimeout(() => setFlagsFromString(ONCE_LONG), SHORT_RUN_MILLISECONDS).unref();
}
