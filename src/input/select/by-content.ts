// Whether a text shows a node's log, or a report saved from one.
import type { Spool } from '../../storage/spool.js';
import { KUBELET_ONLY_FILE } from '../../vocabulary/source-files.js';
import { NODE_UNIT } from '../../vocabulary/units.js';
import { NODE_LOG_WORDINGS } from '../../vocabulary/wordings.js';
import type { ByteReader } from '../byte-reader.js';
import { decoderFor } from '../encoding.js';
import type { LogLikelihood } from './by-path.js';
import { holdsReport } from './saved-report.js';

const LOOK_BYTES = 256 * 1024;
/** What shows a line's writer may lie across two looks. */
const OVERLAP_BYTES = 1024;

const WRITERS = [
  new RegExp(`\\d\\]? (?:[\\w.-]{1,253} )?${NODE_UNIT}(?:\\.service)?(?:\\[\\d{1,10}\\])?: `),
  new RegExp(`(?:SYSLOG_IDENTIFIER|_SYSTEMD_UNIT)(?:=|" ?: ?")${NODE_UNIT}\\b`),
  new RegExp(`[ /"]${KUBELET_ONLY_FILE}`),
];
const NODE_LINES = [...WRITERS, ...NODE_LOG_WORDINGS];
/** What kubectl prints shows at its start. */
const LISTINGS = [
  /^(?:NAMESPACE +)?LAST ?SEEN .{0,200}REASON /m,
  // kubectl describe, of a pod or a node, or only its Events
  /^Name: {2,}\S+\r?\n(?:.*\r?\n){0,8}?(?:Node|Roles): {2,}\S/m,
  /^ *Type +Reason +Age +From +Message/m,
  /^ *(?:[a-z][\w-]* +)?\d\w+(?: \(x\d+ over \w+\))? +(?:Normal|Warning) +\w+ +(?:[Pp]od|[Nn]ode)\//m,
  /^\s{0,9}[[{][^]{0,2000}"(?:involvedObject|regarding)"/,
];

/** A time of day, a kernel's uptime, or the time field of a JSON or exported line. */
const ANY_LOG_LINE = /\d\d:\d\d:\d\d|^\[ *\d+\.\d{6}\]|"ts":\d|__REALTIME_TIMESTAMP|^-- No entries --/m;
/** What the log query returns when it is off. It is read so that it can be explained. */
const FOLDER_LISTING = /^<pre>\r?\n<a href=/m;
/** Manifests and the output of `inspect` hold times too, and may quote a kubelet. */
const MANIFEST = /^(?:---\r?\n)?(?:apiVersion|kind|metadata): |^\{"kind":"Event","apiVersion":"audit\./;
const INDENTED_JSON = /^[[{]\r?\n\s/;

/** Looks as far as it takes, since a journal may open with days of other programs' lines. Those go to `passed`. */
export async function holdsNodeLog(reader: ByteReader, likelihood: LogLikelihood, passed: Spool) {
  if (likelihood === 'no') return false;
  if (await holdsReport(reader, 'found')) return true;
  const decoder = await decoderFor(reader);
  let bytes = await reader.peek(LOOK_BYTES);
  const head = decoder.decode(bytes);
  if (MANIFEST.test(head)) return false;
  const isDocument = INDENTED_JSON.test(head);
  if (likelihood === 'likely' && (FOLDER_LISTING.test(head) || (!isDocument && ANY_LOG_LINE.test(head))))
    return true;
  if (likelihood !== 'unlikely' && LISTINGS.some((pattern) => pattern.test(head))) return true;
  const signs = likelihood === 'unlikely' ? WRITERS : NODE_LINES;
  const mayGoOn = !isDocument || head.includes('"__CURSOR"');
  for (let text = head; !signs.some((pattern) => pattern.test(text)); text = decoder.decode(bytes)) {
    if (bytes.length < LOOK_BYTES || !mayGoOn) return false;
    passed.write(await reader.take(LOOK_BYTES - OVERLAP_BYTES));
    bytes = await reader.peek(LOOK_BYTES);
  }
  return true;
}
