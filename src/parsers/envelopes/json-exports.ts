// JSON that holds lines of a log: the journal, docker's json-file, a log store's records, and any string
// with several lines in it. Also `kubectl get events -o json`.
import type { Losses } from '../../model/losses.js';
import { bareEntry, type Entry, hostName } from '../entry.js';
import { rowEntry } from '../event-rows.js';
import { isObject, type JsonObject, valueAt } from '../json.js';
import { rowsFromObject } from '../kubectl/objects.js';
import { type ExportFields, fieldsOf, hostInStream } from './export-fields.js';
import { exportStamp } from './export-times.js';
import { journalEntry } from './journal-fields.js';
import { holdsSeveralLines, isLogLine, nestedIn, splitStored } from './stored-text.js';

/** Where each kind of answer keeps its list. */
const LISTS = [
  'tables',
  'items',
  'events',
  'entries',
  'logEvents',
  'results',
  'hits.hits',
  'data.result',
  'streams',
  'data',
  'records',
  'logs',
  'value',
];
const DEEPEST = 6;
/** They are looked through for each line, and a real stream has a few dozen. */
const MOST_LABELS = 200;

/** The entries in a parsed JSON value. The caller gives them their lines. */
export function entriesIn(value: unknown, losses: Losses, depth = 0): Entry[] {
  if (depth > DEEPEST) return [];
  if (typeof value === 'string') return holdsSeveralLines(value) ? splitStored(bareEntry(value, 0)) : [];
  const within = (values: unknown[]) => values.flatMap((inner) => entriesIn(inner, losses, depth + 1));
  if (!isObject(value)) return Array.isArray(value) ? within(insightsRow(value) ?? value) : [];
  if ('MESSAGE' in value) return entriesInJournal(value, losses);
  const rows = rowsIn(value);
  if (rows && !hasOwnLine(value)) return within(rows);
  const events = rowsFromObject(value);
  const entries = events.length > 0 ? events.map((event) => rowEntry(event)) : entriesInRow(value);
  // A Kubernetes object may quote the output of a container, which is not the node's.
  if (entries.length > 0 || 'apiVersion' in value) return entries;
  return stringsIn(value, depth).flatMap((text) => entriesIn(text, losses, depth));
}

/** What an answer holds, where it is no record itself. */
function rowsIn(answer: JsonObject): unknown[] | undefined {
  if (answer._source) return [answer._source];
  if (!Object.values(answer).some((value) => typeof value === 'object')) return undefined;
  const isFilled = (list: unknown): list is unknown[] => Array.isArray(list) && list.length > 0;
  return lokiLines(answer) ?? tableRows(answer) ?? LISTS.map((path) => valueAt(answer, path)).find(isFilled);
}

/** A shipper may put a list of its own beside the line. */
function hasOwnLine(object: JsonObject): boolean {
  const text = fieldsOf(object).message?.value ?? '';
  return isLogLine(text) || text.startsWith('{"');
}

function entriesInJournal(object: JsonObject, losses: Losses): Entry[] {
  if (object.MESSAGE === null) losses.counts['null-messages']++;
  const entry = journalEntry((name) => object[name]);
  if (!entry || (entry.stamp && entry.sender?.host)) return entry ? [entry] : [];
  // A shipper renames or drops the journal's own fields.
  return [nestedIn(storedEntry(entry.message, fieldsOf(object)), entry)];
}

/** One record of a log store, be it a JSON object or a row of a table. */
export function entriesInRow(row: JsonObject): Entry[] {
  const fields = fieldsOf(row);
  // A pretty-printed line of the kubelet's own JSON is its own message.
  const text =
    typeof row.msg === 'string' && 'caller' in row
      ? JSON.stringify(row)
      : (fields.message?.value ??
        Object.values(row).find((value): value is string => typeof value === 'string' && isLogLine(value)));
  if (text === undefined) return [];
  const entry = storedEntry(text.replace(/\r?\n$/, ''), fields);
  // docker ends a whole line with a newline, and splits a long one at 16 kB.
  entry.partial = 'log' in row && 'stream' in row && text === entry.message && text.length >= 16_000;
  return splitStored(entry);
}

function storedEntry(message: string, { time, host, stream, unit, pid }: ExportFields): Entry {
  const stamp = time ? exportStamp(time.value, time.name, message) : null;
  const sender = {
    host: hostName(host?.value ?? hostInStream(stream?.value)),
    unit: unit?.value ?? '',
    pid: Number(pid?.value) || 0,
  };
  return { line: 0, lines: 0, text: message, message, stamp, sender, partial: false, stored: true };
}

function stringsIn(value: unknown, depth: number): string[] {
  if (typeof value === 'string') return [value];
  return depth < DEEPEST ? Object.values(value ?? {}).flatMap((inner) => stringsIn(inner, depth + 1)) : [];
}

/** Azure's query API, and Splunk's `json_rows`: the names once, and each row as a list. */
function tableRows({ columns, fields = columns, rows }: JsonObject): unknown[] | undefined {
  if (!Array.isArray(fields) || !Array.isArray(rows)) return undefined;
  const names = fields.map((field) => String(isObject(field) ? field.name : field));
  return rows
    .filter(Array.isArray)
    .map((cells: unknown[]) =>
      Object.fromEntries(names.slice(0, cells.length).map((name, at) => [name, cells[at]])),
    );
}

/** Loki's API: `{"stream": {labels}, "values": [[nanoseconds, line]]}`. */
function lokiLines({ stream, values }: JsonObject): JsonObject[] | undefined {
  if (!isObject(stream) || !Array.isArray(values)) return undefined;
  const labels = Object.fromEntries(Object.entries(stream).slice(0, MOST_LABELS));
  return values.filter(Array.isArray).map(([timestamp, line]: unknown[]) => ({ labels, timestamp, line }));
}

/** CloudWatch Logs Insights: `[{"field": "@message", "value": "…"}]`. */
function insightsRow(cells: unknown[]): [JsonObject] | undefined {
  const isCell = (cell: unknown): cell is JsonObject => isObject(cell) && typeof cell.field === 'string';
  return cells.every(isCell)
    ? [Object.fromEntries(cells.map(({ field, value }) => [String(field), value]))]
    : undefined;
}
