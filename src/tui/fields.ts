// A record taken apart: its message, then a field a row, with nested values laid out.
import { stripControls } from '../common/plain-text.js';
import { type Field, TextBody } from '../parsers/fields.js';
import { KLOG_HEADER } from '../parsers/klog.js';
import { beside, columns } from '../render/text/layout.js';
import { paint } from '../render/text/style.js';
import { cell, wrapLines } from './line.js';

const LOGRUS_START = /\btime="[^"]*" level=/;
const NESTED = /^(?:&[\w.]*)?\{.*[:,]|^\[[{"]/s;
/** A string or a flat list, which stays whole; or a bracket that opens or closes, a comma, or the colon after a key. */
const TOKEN = /"(?:\\.|[^"\\])*"?|\{\}|\[[^"{}[\],]*\]|([{[])\s*|,?\s*([}\]])|(,)\s*|(?<=")(:) ?/gs;
const WIDEST_KEY = 20;

export function fieldLines(record: string, width: number): string[] {
  // Unescaping a field can bring control characters back.
  const fields = fieldsOf(record).map((field) => field.map(stripControls) as Field);
  const keyWidth = Math.min(Math.max(...fields.map(([key]) => columns(key))), WIDEST_KEY) + 2;
  return fields.flatMap(([key, value]) => {
    const label = `${cell(key, keyWidth - 2)}  `;
    const room = width - keyWidth;
    const isLaidOut = NESTED.test(value) && (value.startsWith('{') || value.length > room);
    return beside(label, wrapLines(isLaidOut ? indent(value) : value, room), paint(label, 'accent'));
  });
}

function fieldsOf(record: string): Field[] {
  const json = jsonFields(record);
  if (json.length > 0) return json;
  const [klog, logrus] = [KLOG_HEADER.exec(record), LOGRUS_START.exec(record)];
  // logrus has the same pairs, with no message before them.
  if (logrus && !klog) return new TextBody(`"" ${record.slice(logrus.index)}`).fields;
  const { message, fields } = new TextBody(klog ? record.slice(klog.index + klog[0].length + 1) : record);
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

/** Goes by brackets and commas, so it also serves Go's structs, and JSON that was cut short or redacted. */
function indent(value: string): string {
  let depth = 0;
  const newLine = (deeper: number) => `\n${'  '.repeat((depth = Math.max(depth + deeper, 0)))}`;
  return value.replace(TOKEN, (token, opens?: string, closes?: string, comma?: string, colon?: string) => {
    if (opens) return opens + newLine(1);
    if (closes) return newLine(-1) + closes;
    return comma ? comma + newLine(0) : colon ? ': ' : token;
  });
}
