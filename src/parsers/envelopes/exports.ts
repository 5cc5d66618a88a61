// The exports that are recognised before a line is treated as pasted text, which would repair their quoting away.
import type { Losses } from '../../model/losses.js';
import type { Entry } from '../entry.js';
import { parseJson } from '../json.js';
import { CsvExports } from './csv-exports.js';
import { entriesIn } from './json-exports.js';
import { readSyslog } from './syslog.js';

/** Nearly every line is the journal's, klog's, JSON or a journal's field, and is asked nothing more. */
const ORDINARY =
  /^(?:\w{3} [ \d]\d \d\d:\d\d:\d\d[\d.]* |[IWEF]\d{4} |\{"|time="|\d{4}-\d\d-\d\dT[\d:.Z+-]+ | {2}|[A-Z_]+(?:=|$)|$)/;

export class Exports {
  readonly csv: CsvExports;

  constructor(
    private readonly losses: Losses,
    private readonly emit: (entry: Entry) => void,
    giveBack: (text: string, line: number) => void,
  ) {
    this.csv = new CsvExports(losses, emit, giveBack);
  }

  /** Returns false for any other line. */
  take(text: string, line: number): boolean {
    if (this.csv.inTable) return this.csv.take(text, line);
    if (ORDINARY.test(text)) return false;
    const entry = readSyslog(text, line);
    if (entry) this.emit(entry);
    return entry !== null || this.takeString(text, line) || this.csv.take(text, line);
  }

  /** A JSON string alone, as `jq` and cloud CLIs print one field. */
  private takeString(text: string, line: number): boolean {
    if (!text.startsWith('"') || !text.includes('\\n')) return false;
    const entries = entriesIn(parseJson(text), this.losses);
    entries.forEach((entry, index) => this.emit({ ...entry, line, lines: index === 0 ? 1 : 0 }));
    return entries.length > 0;
  }
}
