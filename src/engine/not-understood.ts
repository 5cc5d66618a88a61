// Says why one source gave little or nothing.
import { formatCount, plural } from '../common/strings.js';
import type { SourceReader } from './source-reader.js';

const MAX_COLUMNS_NAMED = 20;
/** A few lines of a collector's own are no reason to speak up. */
const MANY_LINES = 20;

/** For what we recognise, but cannot be read as a log. */
export function explainShape(reader: SourceReader): string | null {
  const columns = reader.parser.unwrapper.csv.columnsWithoutMessage;
  const { name } = reader.describe();
  const source = name === '-' ? 'standard input' : name;
  if (reader.parser.markers.sawFolderListing && isUnread(reader))
    return `${source} is an HTML listing of a folder, which a kubelet returns when its log query is off. Set enableSystemLogQuery: true in its configuration, and before Kubernetes 1.36 the NodeLogQuery feature gate too`;
  if (!columns) return null;
  const named =
    columns.slice(0, MAX_COLUMNS_NAMED).join(', ') + (columns.length > MAX_COLUMNS_NAMED ? ', …' : '');
  return `no column of ${source} can be told to hold the message. Its columns are: ${named}. Export the log line too, in a column named message`;
}

/** A file's name alone can make a record of any text, so only a time, an Event or a kernel's line counts. */
function isUnread({ clock, records, parser }: SourceReader): boolean {
  return parser.linesRead === 0 || (clock.latest === null && records.event + records.kernel === 0);
}

/** Among several sources, one that was not understood would otherwise pass for a quiet one. */
export function explainUnread(reader: SourceReader): { read: 'part' | 'none'; reason: string } | null {
  const { name, lines, skipped } = reader.describe();
  const shape = explainShape(reader);
  if (shape !== null) return { read: 'none', reason: shape };
  if (lines === 0 || reader.sawNoEntries) return null;
  if (isUnread(reader) && !reader.parser.sawDescription)
    return {
      read: 'none',
      reason: `${name} was not understood: none of its lines is a log line with a time`,
    };
  const reason = `most of ${name} was not understood: ${formatCount(skipped)} of its ${plural(lines, 'line')}`;
  return skipped >= MANY_LINES && skipped > lines / 2 ? { read: 'part', reason } : null;
}
