// A record taken apart: its message, then a field a row, with nested values laid out.
import { stripControls } from '../common/plain-text.js';
import { type Field, parseBody } from '../parsers/fields.js';
import { KLOG_HEADER } from '../parsers/klog.js';
import { beside, columns, wrap } from '../render/text/layout.js';
import { paint } from '../render/text/style.js';
import { cell } from './line.js';

const LOGRUS_START = /\btime="[^"]*" level=/;
const NESTED = /^(?:&[\w.]*)?\{.*[:,]|^\[[{"]/s;
const TOKEN = /"(?:\\.|[^"\\])*"?|\{\}|\[[^"{}[\],]*\]|[^"{}[\],]+|./gs;
const WIDEST_KEY = 20;

export function fieldLines(record: string, width: number): string[] {
  // Unescaping a field can bring control characters back.
  const fields = fieldsOf(record).map((field) => field.map(stripControls) as Field);
  const keyWidth = Math.min(Math.max(...fields.map(([key]) => columns(key))), WIDEST_KEY) + 2;
  return fields.flatMap(([key, value]) => {
    const label = `${cell(key, keyWidth - 2)}  `;
    return beside(label, valueRows(value, width - keyWidth), paint(label, 'accent'));
  });
}

function fieldsOf(record: string): Field[] {
  const json = jsonFields(record);
  if (json.length > 0) return json;
  const [klog, logrus] = [KLOG_HEADER.exec(record), LOGRUS_START.exec(record)];
  // logrus has the same pairs, with no message before them.
  if (logrus && !klog) return parseBody(`"" ${record.slice(logrus.index)}`).fields;
  const { message, fields } = parseBody(klog ? record.slice(klog.index + klog[0].length + 1) : record);
  return [['message', message], ...fields];
}

function jsonFields(record: string): Field[] {
  const start = /(?:^|: )(?=\{")/.exec(record);
  if (!start || KLOG_HEADER.test(record.slice(0, start.index))) return [];
  try {
    return Object.entries(JSON.parse(record.slice(start.index + start[0].length)) as object).map(
      ([key, value]) => [key, typeof value === 'string' ? value : JSON.stringify(value)],
    );
  } catch {
    return [];
  }
}

function valueRows(value: string, width: number): string[] {
  const laidOut = NESTED.test(value) && (value.startsWith('{') || value.length > width);
  return (laidOut ? indent(value) : value.split('\n')).flatMap((row) => {
    const margin = ' '.repeat(Math.min(row.length - row.trimStart().length, Math.max(width >> 1, 0)));
    return wrap(row, width - margin.length).map((part) => margin + part);
  });
}

/** Goes by brackets and commas, so it also serves Go's structs, and JSON that was cut short or redacted. */
function indent(value: string): string[] {
  const rows: string[] = [];
  let [row, depth] = ['', 0];
  const endRow = () => {
    if (row.trim() !== '') rows.push('  '.repeat(depth) + row.trim());
    row = '';
  };
  for (const [token] of value.matchAll(TOKEN)) {
    if (token === '}' || token === ']') {
      endRow();
      depth = Math.max(depth - 1, 0);
    }
    row += row.endsWith('"') ? token.replace(/^: ?/, ': ') : token;
    if (token === '{' || token === '[' || token === ',') endRow();
    if (token === '{' || token === '[') depth++;
  }
  endRow();
  return rows;
}
