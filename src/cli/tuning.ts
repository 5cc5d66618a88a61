/** By default the heap may grow to four times what is in use. docs/performance.md has what this is worth. */
const FLAG = '--heap-growing-percent=60';
/** A later V8 may drop the flag, and would complain of it on standard error. */
const NEWEST_KNOWN_V8 = 13;
const SHORT_RUN_MILLISECONDS = 100;

/** A short run is over before this happens, and is spared loading `node:v8`. */
export function tuneForLongRuns(flag = FLAG): void {
  if (parseInt(process.versions.v8) > NEWEST_KNOWN_V8) return;
  const tune = async () => (await import('node:v8')).setFlagsFromString(flag);
  setTimeout(() => void tune(), SHORT_RUN_MILLISECONDS).unref();
}
