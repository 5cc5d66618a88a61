// V8's settings. docs/performance.md has what they are worth.
import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Otherwise each pattern is compiled twice, first for an interpreter.
  '--no-regexp-tier-up',
  // No few functions do most of the work, so optimising them early, or into one another, costs more than it saves.
  '--interrupt-budget=200000',
  '--max-inlined-bytecode-size-cumulative=200',
  // By default the heap may grow to four times what is in use.
  '--heap-growing-percent=60',
  // The lines that are held back at first, or on the TUI's screen, would make V8 expect all lines to live long.
  '--no-allocation-site-pretenuring',
];
/** A later V8 may drop a flag, and would complain of it on standard error. */
const NEWEST_KNOWN_V8 = 13;

export function tuneV8(): void {
  if (parseInt(process.versions.v8) <= NEWEST_KNOWN_V8) setFlagsFromString(FLAGS.join(' '));
}
