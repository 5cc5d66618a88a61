// The exit code of --fail-on, for every command that takes it.
import { unique } from '../common/collections.js';
import { listSome } from '../common/strings.js';
import type { Report } from '../model/report.js';
import { nameOf, unreadIn } from '../report/account.js';
import { missesTheLog } from '../report/times.js';
import type { Options } from './options.js';
import { EXIT_COULD_NOT_RUN, EXIT_FAIL_ON, tell } from './terminal.js';

/** `isMet` says whether a finding meets --fail-on. If none does, the `reports` must have been read whole to pass. */
export function applyGate(
  isMet: boolean,
  reports: readonly Report[],
  { failOn, allowPartial }: Options,
): void {
  if (failOn === undefined) return;
  const unread = unique(reports.flatMap(unreadIn).map(nameOf));
  const doubt = reports.some(missesTheLog)
    ? 'the window holds no line of the log.'
    : unread.length > 0 &&
      !allowPartial &&
      `klf has not read all of ${listSome(unread, 3)}. --allow-partial accepts that.`;
  if (isMet) process.exitCode = EXIT_FAIL_ON;
  else if (doubt) {
    tell(`--fail-on cannot pass, because ${doubt}`);
    process.exitCode = EXIT_COULD_NOT_RUN;
  }
}
