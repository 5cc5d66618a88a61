// A log store's CSV or TSV export. Its header names the columns; a few pasted rows have none.
import { createRequire } from 'node:module';
import type * as CsvParse from 'csv-parse/sync';
import type { EntrySink, GiveBack } from '../block.js';
import { type JsonObject, parseObject } from '../json.js';
import { KLOG_HEADER } from '../klog.js';
import { fieldsOf, meaningOf } from './export-fields.js';
import { exportStamp } from './export-times.js';
import { entriesInRow } from './json-exports.js';
import { repairText } from './pasted.js';
import { isLogLine } from './stored-text.js';

const DELIMITERS = ['\t', ';', ','];
/** Names only: no time of day, no key=value, no JSON. */
const HEADER = /^(?![ >#*-]|.*\d:\d\d)[^=<>{]{3,20000}$/;
const LONGEST_NAME = 120;
/** A quote that stays open this long was never closed. */
const MAX_ROW_LINES = 5000;
/** A quoted cell that begins as a log's line does, and the short cells before it. */
const LOOSE_ROW = new RegExp(
  String.raw`^(?:.{0,2000}?([,;\t]))??(?="(?:${KLOG_HEADER.source}|\{""|time=""|\t| >|\w{3} [ \d]\d \d\d:\d\d:\d\d))`,
);

interface Table {
  delimiter: string;
  columns: string[];
  /** The column that is named as the message, or -1. */
  messageAt: number;
  rows: number;
}

export class CsvExports {
  /** The columns of a table in which no message was found. */
  columnsWithoutMessage: string[] | null = null;
  sawRows = false;

  private table: Table | null = null;
  /** A row whose quoted cell goes on in the next line. */
  private open: { line: number; lines: string[] } | null = null;

  constructor(
    private readonly emit: EntrySink,
    private readonly giveBack: GiveBack,
  ) {}

  get inTable(): boolean {
    return this.table !== null;
  }

  /** Returns false for a line that is no part of an export. */
  take(text: string, line: number): boolean {
    if (!this.open) {
      const header = readHeader(text);
      // A row of words may look like a header, but not like a better one.
      if (header && (!this.table?.rows || header.messageAt >= 0)) {
        this.table = header;
        return false;
      }
    }
    if (!this.table) return this.takeLooseRow(text, line);
    if (!this.open && /^[\s,;]*$/.test(text)) return true;
    const row = (this.open ??= { line, lines: [] });
    row.lines.push(text);
    if (row.lines.length > MAX_ROW_LINES) this.flush();
    // A doubled quote closes no cell.
    else if (row.lines.length === 1 || text.replaceAll('""', '').includes('"')) this.closeRow('');
    return true;
  }

  /** An export may be cut off inside a cell. */
  flush(): void {
    this.closeRow('"');
  }

  private closeRow(ending: string): void {
    const { table, open } = this;
    if (!table || !open) return;
    const cells = cellsOf(open.lines.join('\n') + ending, table.delimiter);
    if (cells === 'open' && ending === '') return;
    this.open = null;
    const row = Array.isArray(cells) ? rowOf(cells, table) : null;
    if (row) {
      table.rows++;
      const found = this.emitRow(row, open.line, open.lines.length);
      if (!found && !this.sawRows) this.columnsWithoutMessage = table.columns;
      return;
    }
    // With no row under it, it was no header.
    if (table.rows === 0) this.table = null;
    open.lines.forEach((text, index) => {
      if (!this.takeLooseRow(text, open.line + index)) this.giveBack(text, open.line + index);
    });
  }

  private takeLooseRow(raw: string, line: number): boolean {
    const text = repairText(raw);
    const [before, delimiter = ','] = (text.includes('"') && LOOSE_ROW.exec(text)) || [];
    if (before === undefined) return false;
    // Strictly, since JSON and prose have quotes after commas too.
    const rest = text.slice(before.length);
    const whole = cellsOf(rest, delimiter, false);
    const cells = whole === 'open' && rest.includes('""') ? cellsOf(`${rest}"`, delimiter, false) : whole;
    if (!Array.isArray(cells)) return false;
    const [message = ''] = cells;
    const others = cellsOf(before, delimiter);
    const time = [...(Array.isArray(others) ? others : []), ...cells.slice(1)].find(
      (cell) => cell.includes(':') && exportStamp(cell, '', message),
    );
    return this.emitRow({ message, time }, line, 1);
  }

  private emitRow(row: JsonObject, line: number, lines: number): boolean {
    const entries = entriesInRow(row);
    if (entries.length === 0) return false;
    // A cell that holds a stretch of a log has one entry on each of its lines.
    if (entries.length === lines) entries.forEach((entry, index) => this.emit([entry], line + index, 1));
    else this.emit(entries, line, lines);
    this.columnsWithoutMessage = null;
    return (this.sawRows = true);
  }
}

function readHeader(text: string): Table | null {
  const delimiter = HEADER.test(text) && DELIMITERS.find((each) => text.includes(each));
  // The library is only loaded for a line that names a column we know.
  if (!delimiter || !text.split(delimiter).some((name) => name.length < LONGEST_NAME && meaningOf(name).role))
    return null;
  // kubectl's Event tables are read elsewhere, also where a paste has turned their spaces into tabs.
  if (delimiter === '\t' && /\breason\b/i.test(text) && !text.includes('_raw')) return null;
  const cells = cellsOf(text, delimiter);
  if (!Array.isArray(cells) || cells.some((name) => name.length > LONGEST_NAME)) return null;
  const columns = cells.map((name) => name.trim());
  // A label and its value, as `kubectl describe` aligns them with tabs.
  if (columns[0]?.endsWith(':')) return null;
  const named = fieldsOf(Object.fromEntries(columns.map((name) => [name, name])));
  // A sentence has a space after each comma.
  if (text.includes(`${delimiter} `) && Object.keys(named).length < 2) return null;
  return { delimiter, columns, messageAt: columns.indexOf(named.message?.name ?? '\n'), rows: 0 };
}

/** Null for a line that only happens to hold the delimiter. */
function rowOf(cells: string[], { columns, messageAt, delimiter }: Table): JsonObject | null {
  if (messageAt !== 0 && isLogLine(cells[0] ?? '') && meaningOf(columns[0] ?? '').role) return null;
  const extra = cells.length - columns.length;
  // Some writers of TSV quote nothing, so a tab in the message makes one cell more.
  const fitted =
    extra > 0 && messageAt >= 0 && cells.slice(-extra).some(Boolean)
      ? cells.toSpliced(messageAt, extra + 1, cells.slice(messageAt, messageAt + extra + 1).join(delimiter))
      : cells;
  const row = Object.fromEntries(
    columns.slice(0, fitted.length).map((name, at) => [name, valueOf(fitted[at] ?? '', at === messageAt)]),
  );
  if (messageAt >= 0) row[columns[messageAt] ?? ''] ??= '';
  if (extra === 0) return row;
  const { time, message } = fieldsOf(row);
  return time && message && exportStamp(time.value, time.name, message.value) ? row : null;
}

/** Grafana keeps its labels in one cell as JSON, and Datadog quotes a value twice. */
function valueOf(cell: string, isMessage: boolean): unknown {
  if (isMessage) return cell.replace(/^ (?=[IWEF]\d{4} )/, '');
  const text = cell.trim();
  if (text.startsWith('{') && !text.includes('"msg"')) return parseObject(text) ?? text;
  return /^"[^"]*"$/.test(text) ? text.slice(1, -1) : text;
}

let library: typeof CsvParse | undefined;

/** `open` when a quoted cell has not ended. */
function cellsOf(text: string, delimiter: string, relaxed = true): string[] | 'open' | 'invalid' {
  library ??= createRequire(import.meta.url)('csv-parse/sync') as typeof CsvParse;
  try {
    return library.parse(text, { delimiter, record_delimiter: '\n', relax_quotes: relaxed })[0] ?? [];
  } catch (error) {
    if (!(error instanceof library.CsvError)) throw error;
    return error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'open' : 'invalid';
  }
}
