// The saved report that --baseline names.
import { UserError } from '../../common/errors.js';
import { Account } from '../../input/account.js';
import { openInputs } from '../../input/open.js';
import type { Report } from '../../model/report.js';
import { LogText } from '../log-text.js';
import { SavedReports } from './saved-reports.js';

export function readBaseline(path: string): Promise<Report> {
  return read(path).catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(`--baseline: ${error.message}`) : error;
  });
}

async function read(path: string): Promise<Report> {
  const account = new Account();
  const saved = new SavedReports(new LogText(true), { now: 0 }, account);
  // Only what is no report is passed on.
  const others = saved.takeFrom(openInputs([path], { account }));
  await others.next();
  await others.return(undefined);
  const { report } = saved;
  if (!report)
    throw new UserError(`${path} is not a saved report. Save one with: klf LOG --out baseline.json`);
  if (report.redaction.anonymized)
    throw new UserError(
      `${path} was saved with --anonymize, so its faults cannot be matched. Save it without.`,
    );
  return report;
}
