// Says why a source, or all of them, gave little or nothing.
import type { Source } from '../model/report.js';
import { sumOf } from '../common/collections.js';
import { formatCount, plural } from '../common/strings.js';
import type { Speaker } from '../model/record.js';
import { sourceLabel } from '../report/account.js';
import type { ParserSummary, SourceParser } from './source-parser.js';

const MAX_COLUMNS_NAMED = 20;
/** A few lines of a collector's own are no reason to speak up. */
const MANY_LINES = 20;
const FEWEST_BINARY_LINES = 2;
const LONGEST_PROSE = 1000;
const TRY = 'Try: journalctl -u kubelet | klf';

export interface Unread {
  read: 'part' | 'none';
  reason: string;
  /** Given alone, it may be a ticket with a few log lines in it. */
  mayBeProse?: boolean;
}

/** `shape` is what a source is, if that is known and is no log. */
export function understood(reader: SourceParser, source: Source) {
  const shape = explainShape(reader, sourceLabel(source.name));
  const unread: Unread | null =
    shape === null ? explainUnread(reader, source) : { read: 'none', reason: shape, mayBeProse: true };
  return { content: contentOf(reader), shape, unread };
}

/** The most useful thing that a source holds. */
function contentOf({ speakers, showsKernel, parser }: SourceParser) {
  const isOfNode = (speaker: Speaker) => (speaker === 'kernel' ? showsKernel : speaker !== 'other');
  if ([...speakers].some(isOfNode)) return 'node';
  if (parser.sawDescription) return 'description';
  if (speakers.size > 0) return 'other programs';
  return parser.markers.sawNoEntries ? 'no entries' : 'text';
}

/** Why there is nothing to analyse, or null if there is something. */
export function explainNoLog(
  summaries: readonly ParserSummary[],
  [warning]: readonly string[],
): string | null {
  const [first] = summaries;
  if (first && summaries.every(({ shape }) => shape)) return first.shape;
  const holds = new Set(summaries.map(({ content }) => content));
  if (holds.has('node')) return null;
  const lines = sumOf(summaries, ({ source }) => source.lines);
  const name = first && summaries.length === 1 ? sourceLabel(first.source.name) : 'the input';
  if (lines === 0) return warning ?? `${name} is empty. ${TRY}`;
  if (holds.has('description'))
    return `${name} is from kubectl describe, and has no Event and no failing status. ${TRY}`;
  if (holds.has('other programs'))
    return `${name} has log lines, but none from a kubelet or a container runtime. ${TRY}`;
  if (holds.has('no entries'))
    return 'journalctl found no entries. Check the unit (kubelet, k3s, rke2-agent), the time range, and that you may read the journal (sudo).';
  const sequel = warning === undefined ? TRY : `Warning: ${warning}`;
  return `no log lines in ${name} (${plural(lines, 'line')} of other text). ${sequel}`;
}

/** For what we recognise, but cannot be read as a log. */
function explainShape(reader: SourceParser, source: string): string | null {
  const columns = reader.parser.unwrapper.csv.columnsWithoutMessage;
  if (reader.parser.markers.sawFolderListing && isUnread(reader))
    return `${source} is an HTML listing of a folder, which a kubelet returns when its log query is off. Set enableSystemLogQuery: true in its configuration, and before Kubernetes 1.36 the NodeLogQuery feature gate too`;
  if (!columns) return null;
  const named =
    columns.slice(0, MAX_COLUMNS_NAMED).join(', ') + (columns.length > MAX_COLUMNS_NAMED ? ', …' : '');
  return `no column of ${source} can be told to hold the message. Its columns are: ${named}. Export the log line too, in a column named message`;
}

/** A file's name alone can make a record of any text, so only a time, an Event or a kernel's line counts. */
function isUnread({ clock, speakers, parser }: SourceParser): boolean {
  return (
    parser.linesRead === 0 || (clock.latest === null && !speakers.has('event') && !speakers.has('kernel'))
  );
}

/** One that was not understood would otherwise pass for a quiet one. */
function explainUnread(reader: SourceParser, { name: path, lines, skipped }: Source): Unread | null {
  const { markers, sawDescription, fillerLines, binaryLines } = reader.parser;
  if (lines === 0 || markers.sawNoEntries) return null;
  const nothing = `${path} was not understood: none of its lines is a log line with a time`;
  if (isUnread(reader) && !sawDescription) return { read: 'none', reason: nothing, mayBeProse: true };
  const name = sourceLabel(path);
  const binary = `part of ${name} is binary data, as where cat has joined a packed file to it. Give the files one by one`;
  if (binaryLines >= FEWEST_BINARY_LINES) return { read: 'part', reason: binary };
  const unknown = skipped - fillerLines;
  if (unknown < MANY_LINES || unknown <= (lines - fillerLines) / 2) return null;
  const reason = `most of ${name} was not understood: ${formatCount(skipped)} of its ${plural(lines, 'line')}`;
  return { read: 'part', reason, mayBeProse: unknown < LONGEST_PROSE };
}
