import { UserError } from '../../common/errors.js';
import { stripControls } from '../../common/plain-text.js';
import type { Account } from '../../input/account.js';
import { decode } from '../../input/encoding.js';
import type { Report } from '../../model/report.js';
import type { ClockOptions } from '../../parsers/clock.js';
import { withSoundLinks } from '../links.js';
import type { LogText } from '../log-text.js';
import { mapStrings, REPORT } from '../map-strings.js';
import { parseDocuments } from './documents.js';
import { mergeSaved } from './fleet.js';
import type { SavedReport } from './keep-apart.js';
import { migrate } from './migrate.js';
import { validated } from './validate.js';

/** Reports are held whole in memory, at a few times their size. */
const MEGABYTES_IN_A_FILE = 256;
const MEGABYTES_IN_ALL = 512;
const RULES_WORDS = new Set(['explanation', 'advice', 'commands']);

/** Reads saved reports, which anyone may have edited, into one that is safe to render. */
export class Loader {
  private readonly loaded: SavedReport[] = [];
  private characters = 0;

  constructor(
    private readonly text: LogText,
    private readonly clock: ClockOptions,
  ) {}

  async add(name: string, bytes: AsyncIterable<Buffer>): Promise<void> {
    const file = this.text.quote(name);
    try {
      for (const document of parseDocuments(await this.readWhole(bytes)))
        this.loaded.push({ file, report: this.load(document) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(`cannot use the report in ${file}: ${error.message}`.replace(/\s+/g, ' '));
    }
  }

  /** The `account` is of reading the reports, and joins that of reading their logs. */
  finish({ unread, warnings }: Account): Report {
    const report = mergeSaved(this.loaded);
    const own = mapStrings({ unread, warnings }, (text) => this.text.quote(text));
    report.input.account.unshift(...own.unread);
    report.input.warnings.push(...own.warnings);
    return report;
  }

  private async readWhole(bytes: AsyncIterable<Buffer>): Promise<string> {
    let whole = '';
    for await (const piece of decode(bytes)) {
      whole += piece;
      this.characters += piece.length;
      if (whole.length > MEGABYTES_IN_A_FILE * 2 ** 20)
        throw new UserError(`it is over ${MEGABYTES_IN_A_FILE} MB. Save less, with --since or --namespace.`);
      if (this.characters > MEGABYTES_IN_ALL * 2 ** 20)
        throw new UserError(`the reports come to over ${MEGABYTES_IN_ALL} MB. Give fewer at a time.`);
    }
    return whole;
  }

  private load(document: unknown): Report {
    // Cleaning can change any string, so it comes before the checks. They let nothing else pass for a time.
    const report = withSoundLinks(migrate(validated(this.cleaned(document))));
    const { zoneFrom, yearFrom } = report.time;
    if (this.clock.zone !== undefined && zoneFrom !== 'log') throw tooLate('--tz');
    if (this.clock.year !== undefined && yearFrom !== 'log') throw tooLate('--year');
    report.redaction.secrets ||= this.text.redacts;
    // Acceptance belongs to the run that was given the flags.
    for (const finding of report.findings) finding.accepted = false;
    return report;
  }

  /** Redaction can take a rule's own words for a secret. They hold none, if nothing that was quoted beside them does. */
  private cleaned(document: unknown): unknown {
    let isSound = (document as Partial<Report> | null)?.redaction?.secrets === true;
    const clean: Parameters<typeof mapStrings>[1] = (text, key, type) => {
      if (type === 'time') return text;
      if (isSound && RULES_WORDS.has(key)) return stripControls(text);
      const safe = this.text.quote(text);
      isSound &&= safe === text;
      return safe;
    };
    const once = mapStrings(document, clean, REPORT);
    return isSound ? once : mapStrings(document, clean, REPORT);
  }
}

function tooLate(flag: string): UserError {
  return new UserError(`${flag} cannot change its times. Give ${flag} with the log, and save it again.`);
}
