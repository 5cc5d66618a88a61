import { UserError } from '../../common/errors.js';
import type { Account } from '../../input/account.js';
import { ByteReader } from '../../input/byte-reader.js';
import { holdsReport } from '../../input/select/saved-report.js';
import type { LogSource } from '../../input/source.js';
import type { Report } from '../../model/report.js';
import type { ClockOptions } from '../../parsers/clock.js';
import { sourceLabel } from '../account.js';
import type { LogText } from '../log-text.js';
import type { Loader } from './loader.js';

/** Takes the saved reports out of a run's inputs. All that reads one is loaded only when one turns up. */
export class SavedReports {
  /** Null when the inputs are logs. */
  report: Report | null = null;

  constructor(
    private readonly text: LogText,
    private readonly clock: ClockOptions,
    private readonly account: Account,
  ) {}

  /** Passes the logs on. */
  async *takeFrom(sources: AsyncIterable<LogSource>): AsyncGenerator<LogSource> {
    let loader: Loader | undefined;
    const first: { log?: string; report?: string } = {};
    for await (const source of sources) {
      const reader = new ByteReader(source.bytes);
      const isReport = await holdsReport(reader, 'given');
      // A node that could not be reached leaves an empty file, which is no log.
      const isEmpty = (await reader.peek(1)).length === 0;
      const name = sourceLabel(source.name);
      if (!isEmpty) first[isReport ? 'report' : 'log'] ??= name;
      if (first.report !== undefined && first.log !== undefined) {
        throw new UserError(
          `${first.report} is a saved report and ${first.log} is a log. Give only logs, or save each log with -o json and give only reports.`,
        );
      }
      if (isReport) {
        loader ??= new (await import('./loader.js')).Loader(this.text, this.clock);
        await loader.add(name, reader);
      } else yield { ...source, bytes: reader };
    }
    this.report = loader?.finish(this.account) ?? null;
  }
}
