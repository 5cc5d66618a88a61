// Which of the files that gave no log should have. A bundle has many that are plainly something else.
import { judgePath } from './by-path.js';
import { isHostName } from './layouts.js';
import { unitOfFile } from './unit-hint.js';

/** Extensions, and what rotation adds. */
const ENDING = /\.(?:log|txt|json|gz|xz|zst)\b.*$|(?<=[a-z])(?:\.\d+|-\d{8})(?:\.\w+)?$/i;
/** Of a current log, and not of a program, a setting or a rotated log. */
const LOG_ENDING = /\.(?:log|txt|journal)(?:\.(?:gz|xz|zst))?$|^(?:syslog|messages)$|_logs_kubelet/i;
const KUBELET_LOG = /(?:^|[_.-])(?:kubelet|kubelite|k3s|rke2)(?:[_.-](?:service|agent|server))?\.(?:log|gz)/i;
const WHOLE_LOG = /^(?:journal|syslog|messages)/i;

export interface PassedOver {
  name: string;
  isEmpty: boolean;
  /** Whether the user named it. */
  isGiven: boolean;
}

export function missingLogs(files: readonly PassedOver[], read: readonly string[]): PassedOver[] {
  const parts = read.map(split);
  const folders = new Set(parts.map(({ folder }) => folder));
  // A collector tries each place where a kubelet may log.
  const served = new Set(parts.filter(({ file }) => mayHoldKubelet(file)).map(({ folder }) => folder));
  const logs = new Set(parts.map(({ folder, stem }) => folder + stem));
  const series = new Set(parts.map(({ folder, file }) => folder + withoutNumbers(file)));
  return files.filter(({ name, isEmpty, isGiven }) => {
    const { folder, file, stem } = split(name);
    // A log that was just rotated is empty, and its lines are in the file beside it.
    if (logs.has(folder + stem)) return false;
    if (isGiven || series.has(folder + withoutNumbers(file))) return true;
    if (isEmpty && isHostName(stem) && stem !== file) return true;
    if (!LOG_ENDING.test(file) || judgePath(file) !== 'likely') return false;
    return mayHoldKubelet(file) ? !served.has(folder) : isEmpty && !folders.has(folder);
  });
}

/** Whether a link that cannot be followed is named like a node's folder or its kubelet's log. */
export function standsForLog(path: string): boolean {
  const { file } = split(path);
  return judgePath(path) !== 'no' && (isHostName(file) || KUBELET_LOG.test(file));
}

/** Whether its name alone says that a file is a node's log. `e2e.log` and `kubelet-info.json` may only quote one. */
export function isNamedAsLog(name: string): boolean {
  const { file, stem } = split(name);
  // Collectors keep notes about a log beside it, as JSON.
  const isProgram = file.endsWith('.json') ? unitOfFile(file) === stem : unitOfFile(file) !== '';
  return (
    isProgram ||
    isHostName(stem) ||
    (judgePath(file) === 'likely' && (LOG_ENDING.test(file) || mayHoldKubelet(file)))
  );
}

function mayHoldKubelet(file: string): boolean {
  return KUBELET_LOG.test(file) || WHOLE_LOG.test(file);
}

function split(name: string): { folder: string; file: string; stem: string } {
  const file = name.replace(/^.*[/\\!]/s, '');
  return { folder: name.slice(0, name.length - file.length), file, stem: file.replace(ENDING, '') };
}

/** `worker-3.log` is of one series with `worker-1.log`. */
function withoutNumbers(file: string): string {
  return file.replace(/\d+/g, '0');
}
