// Finds the columns of an Event in a row of a table.
import { WARNING_REASON } from '../../vocabulary/wordings.js';
import type { Texts } from '../json.js';
import { firstMatch } from '../layouts.js';

const AGE = String.raw`(?<age>\d[\dsmhd.]{1,12}|<unknown>|<invalid>)(?: ago)?(?:\s+\(x(?<count>\d+) over (?<over>[^)]{1,12})\))?`;
const TIME = String.raw`(?<time>\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.]{0,10}(?:Z| ?[+-][\d:]{4,5})?)(?: [A-Z]{3,4}(?=\s))?`;
const TYPE = String.raw`(?<type>Normal|Warning)`;
const REASON = String.raw`(?<reason>[A-Z][\w./-]{1,80})`;
const HOST = String.raw`(?<host>[\w.-]{1,253})`;
const FROM = String.raw`(?<from>kubelet|[\w./-]{1,100})(?:, ${HOST})?`;
const KUBELET = String.raw`(?<from>kubelet)(?:, ${HOST})?`;
const OLD_FROM = String.raw`\{?(?<from>[\w-]+)(?:(?:, | (?=\S+\}))${HOST})? ?\}?`;
const OLD_AGES = String.raw`\s+(?<count>\d+)\s+`;
const NAMESPACE = String.raw`(?:(?<namespace>[a-z][a-z0-9-]{0,62})\s+)?`;
/** People put `[POD]`, `<name>` or `***` in place of a name. */
const OBJECT = String.raw`(?<kind>[A-Za-z]+)/(?<name>[\w.:*<>[\]{}$-]+)`;
const FIELD_PATH = String.raw`(?:(?<fieldPath>spec\.\S+\})\s+)?`;
const MESSAGE = String.raw`(?<message>\S.*)`;

const whole = (source: string) => new RegExp(`^(?:${source})$`, 's');

const LAYOUTS = [
  // get events, and events
  String.raw`${NAMESPACE}(?:${AGE}|${TIME})\s+${TYPE}\s+${REASON}\s+${OBJECT}\s+${FIELD_PATH}(?:${KUBELET}(?:\s{2,}|(?<!kubelet)\s))?${MESSAGE}`,
  // describe
  String.raw`${TYPE}\s+${REASON}\s+${AGE}\s+${FROM}\s+${MESSAGE}`,
  // describe before 1.8
  String.raw`(?<over>\d\w{1,5})\s+(?<age>\d\w{1,5})${OLD_AGES}${OLD_FROM}\s+${FIELD_PATH}${TYPE}\s+${REASON}\s+${MESSAGE}`,
  // get events before 1.13
  String.raw`${NAMESPACE}(?<age>\d\w{1,5})\s+(?<over>\d\w{1,5})${OLD_AGES}(?<name>[\w.-]+?)(?:\.[0-9a-f]{16})?\s+(?<kind>[A-Z]\w+)\s+${FIELD_PATH}${TYPE}\s+${REASON}\s+${OLD_FROM}\s+${MESSAGE}`,
  // get events in 1.13
  String.raw`${NAMESPACE}${AGE}\s+${TYPE}\s+${REASON}\s+(?<kind>Pod|Node)\s{2,}${MESSAGE}`,
].map(whole);
/** Either layout with columns left out. */
const SPARSE_LAYOUTS = [
  String.raw`(?:${TYPE}:?\s+)?${REASON}:?\s+(?:${AGE}\s+)?${KUBELET}:?\s+${MESSAGE}`,
  String.raw`${NAMESPACE}(?:(?:${AGE}|${TIME})\s+)?(?:${TYPE}\s+)?${REASON}\s+(?<kind>[Pp]od|[Nn]ode)/(?<name>[\w.-]+)\s+${MESSAGE}`,
  String.raw`${TYPE}:?\s+(?=[A-Z][a-z]+[A-Z]|Unhealthy|Evicted|\w+\s+\d\w+\s)${REASON}:?\s+(?:${AGE}\s+)?${MESSAGE}`,
].map(whole);

/** What a cell can be told to be, wherever a dashboard puts it. */
const CELLS = [
  TYPE,
  '(?<kind>Pod|Node)',
  String.raw`(?<reason>[A-Z][A-Za-z]{2,60})`,
  String.raw`(?<count>\d+)`,
  AGE,
  TIME,
  String.raw`(?<from>kubelet)(?:,? ${HOST})?`,
  String.raw`(?<fieldPath>spec\.\S+\})`,
  String.raw`(?<kind>[Pp]od|[Nn]ode)(?:/|: ?| )(?:(?<namespace>[\w-]+)/)?(?<name>[\w.-]+)`,
].map(whole);
const MAY_BE_A_ROW = /Normal|Warning|kubelet|(?:[Pp]od|[Nn]ode)\/|[\t|]/;
const LONGEST_ROW = 20_000;

export function columnsOf(line: string): Texts | null {
  if (!MAY_BE_A_ROW.test(line.slice(0, 300))) return null;
  const row = line.slice(0, LONGEST_ROW).trim();
  const cells = row
    .split(row.startsWith('|') || /^[^|]{1,40} \| /.test(row) ? /(?<!\\)\|/ : '\t')
    .map((cell) => cell.trim().replace(/^`(.*)`$/, '$1'))
    .filter(Boolean);
  const text = cells.join('  ');
  const laidOut = firstMatch(LAYOUTS, text)?.groups;
  if (laidOut) return laidOut;
  const sparse = [cells.length > 2 ? byCell(cells) : undefined, firstMatch(SPARSE_LAYOUTS, text)?.groups];
  return sparse.find((columns) => columns && isEvent(columns)) ?? null;
}

function byCell(cells: readonly string[]): Texts {
  const columns: Texts = {};
  for (const cell of cells) {
    const known = firstMatch(CELLS, cell)?.groups;
    for (const [key, value] of Object.entries(known ?? {})) columns[key] ??= value;
    if (!known && cell.includes(' ') && cell.length > (columns.message?.length ?? 0)) columns.message = cell;
  }
  return columns;
}

/** With so little to go by, a sentence such as `Failed kubelet restarts are…` must not pass for a row. */
function isEvent({ type, reason = '', message = '', age, time, name }: Texts): boolean {
  if (reason === '' || message === '' || /^[IWEF]\d{4} /.test(message)) return false;
  const isPlaced = (age ?? time ?? name) !== undefined;
  return type !== undefined || (WARNING_REASON.test(reason) && (isPlaced || /^[A-Z]/.test(message)));
}
