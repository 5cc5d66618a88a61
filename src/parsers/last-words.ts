// Picks from the end of a container's output the lines that say why it stopped.
import { stripControls } from '../common/plain-text.js';
import { type Micros, parseTimestamp } from '../common/time.js';
import { parseObject } from './json.js';

/** An error that more lines than this followed did not end the program. */
const LINES_WEIGHED = 12;
const LINES_QUOTED = 5;
const ERRORS_BEFORE = 2;
const LONGEST_LINE = 8000;

/** What the CRI puts before a line. `kubectl logs --timestamps` leaves only the time. */
const PREFIX = /^(\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:\d\d))(?: (?:stdout|stderr) ([FP]))?(?: |$)/;

/** In a Go stack, each such line follows the name of a function. */
const GO_LOCATION = /^\t\S+\.(?:go|s):\d+(?: |$)/;
const NOISE = [
  /^\s*$/,
  GO_LOCATION,
  /^goroutine \d+ .*\]:$|^runtime stack:$|^\w{2,6} +0x[0-9a-f]+$/,
  /^\s+(?:at |File "|from \S+:\d|\d+: |\.\.\. \d+ |[\^~]+$)|^#\d+ |^Traceback \(most|^[Ss]tack ?(?:back)?trace:$/,
  // The flags that a program lists after refusing one.
  /^\s+--?[a-z]/i,
  // A row of a key or a certificate, which redaction cannot know alone.
  /^\s*(?:[A-Za-z0-9+/]{60,}={0,2}|[A-Za-z0-9+/]+==?)$/,
  // What the API server answers in place of a log.
  /^(?:unable to retrieve container logs for|Request log error:|Create log request error:) /,
];

const FATAL =
  /^F\d{4} |\bpanic(?::|ked at)|^fatal error:|\b(?:FATAL?|PANIC|CRITICAL)\b|(?:level"?[=:] ?"?|\[)(?:fatal|panic|emerg)|^Exception in thread|^Unhandled exception|^(?:Caused by: )?[\w.$]*(?:Error|Exception)(?::| \[|$)|Segmentation fault/;
const ERROR =
  /^E\d{4} |\b(?:err(?:or)?|fatal|failed|cannot|unable to|denied|not found|no such file)\b|Exception\b/i;
const CALM = /^I\d{4} |\b(?:INFO|DEBUG)\b|level"?[=:] ?"?(?:info|debug)/;

export function lastWordsOf(ending: string): { lines: string[]; end: Micros | null } {
  const rows = ending.trimEnd().split(/\r?\n/);
  const lines: string[] = [];
  let below = '';
  for (const line of linesBackwards(rows)) {
    if (!GO_LOCATION.test(below) && !NOISE.some((noise) => noise.test(line))) lines.unshift(line);
    if (lines.length === LINES_WEIGHED) break;
    below = line;
  }
  return { lines: decisive(lines), end: parseTimestamp(parseRow(rows.at(-1) ?? '').time ?? '')?.utc ?? null };
}

/** From the last fatal line, or else the last error, with the errors that led up to it. */
function decisive(lines: string[]): string[] {
  const isError = (line = '') => FATAL.test(line) || (ERROR.test(line) && !CALM.test(line));
  const fatal = lines.findLastIndex((line) => FATAL.test(line));
  const worst = fatal >= 0 ? fatal : lines.findLastIndex((line) => isError(line));
  if (worst < 0) return lines.slice(-LINES_QUOTED);
  let first = worst;
  while (worst - first < ERRORS_BEFORE && isError(lines[first - 1])) first--;
  const rest = lines.slice(first);
  return rest.length > LINES_QUOTED + 1 ? [...rest.slice(0, LINES_QUOTED - 1), '…', ...rest.slice(-1)] : rest;
}

function* linesBackwards(rows: readonly string[]): Generator<string> {
  let line = '';
  for (const row of rows.toReversed()) {
    const { text, continues } = parseRow(row);
    if (!continues) yield tidy(line);
    line = continues ? text + line : text;
  }
  yield tidy(line);
}

/** It cuts between words, since half a secret may not be known for one. */
function tidy(line: string): string {
  const end = line.length > LONGEST_LINE ? Math.max(line.lastIndexOf(' ', LONGEST_LINE), 0) : undefined;
  return stripControls(line.slice(0, end)).trimEnd();
}

/** `continues` says that the runtime split a long line here. */
function parseRow(row: string) {
  const { log, time } = (row.startsWith('{"log":') && parseObject(row)) || {};
  if (typeof log === 'string' && typeof time === 'string')
    return { time, text: log, continues: !log.endsWith('\n') };
  const prefix = PREFIX.exec(row);
  return { time: prefix?.[1], text: row.slice(prefix?.[0].length), continues: prefix?.[2] === 'P' };
}
