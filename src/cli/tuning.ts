/** docs/performance.md has what these are worth. */
const FLAGS = [
  // By default the heap may grow to four times what is in use.
  '--heap-growing-percent=60',
  // The lines that are held back at first, or on the TUI's screen, would make V8 expect all lines to live long.
  '--no-allocation-site-pretenuring',
  // No few functions do most of the work, so compiling them into one another costs more than it saves.
  '--max-inlined-bytecode-size-cumulative=200',
];
/** A later V8 may drop a flag, and would complain of it on standard error. */
const NEWEST_KNOWN_V8 = 13;
const SHORT_RUN_MILLISECONDS = 100;

/** A short run is over before this happens, and is spared loading `node:v8`. */
export function tuneForLongRuns(): void {
  if (parseInt(process.versions.v8) > NEWEST_KNOWN_V8) return;
  const tune = async () => (await import('node:v8')).setFlagsFromString(FLAGS.join(' '));
  setTimeout(() => void tune(), SHORT_RUN_MILLISECONDS).unref();
}
