// A one-line progress bar for runs that take long enough to need one.
import { setImmediate } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { formatDuration, SECOND } from '../common/time.js';

const QUIET_MILLISECONDS = 1000;
const REDRAW_MILLISECONDS = 100;
const BAR_CELLS = 20;
const DEFAULT_COLUMNS = 80;
const ERASE_TO_END = '\x1b[K';

/** It draws by the clock, so that it also shows while a cluster is waited for. */
export class Progress {
  private readonly began = Date.now();
  private timer: NodeJS.Timeout | undefined;
  private latest: [read: number, total: number | null, step?: string] = [0, null];
  /** Set once the line is drawn. */
  private stopWatchingExit: (() => void) | undefined;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  readonly update = (...latest: Progress['latest']): void => {
    this.latest = latest;
    if (!this.stream.isTTY) return;
    this.timer ??= setInterval(() => this.draw(), REDRAW_MILLISECONDS).unref();
    // The work that follows the last byte may leave the timer no turn.
    if (latest[0] === latest[1]) this.draw();
  };

  /** Call it before anything else is printed. */
  async clear(): Promise<void> {
    clearInterval(this.timer);
    if (!this.stopWatchingExit) return;
    this.erase();
    // A Ctrl-C that came during long work is lost unless the event loop goes round once more.
    await setImmediate().then(setImmediate);
    this.stopWatchingExit();
  }

  private erase(): void {
    this.stream.write(`\r${ERASE_TO_END}`);
  }

  private draw(): void {
    const [read, total, step] = this.latest;
    const milliseconds = Date.now() - this.began;
    if (milliseconds < QUIET_MILLISECONDS) return;
    const line = [step, read > 0 && describe(read, total, milliseconds / 1000)].filter(Boolean).join('  ');
    // A line that wraps cannot be drawn over.
    this.stream.write(`\r${line.slice(0, (this.stream.columns || DEFAULT_COLUMNS) - 1)}${ERASE_TO_END}`);
    this.stopWatchingExit ??= onExit(() => this.erase());
  }
}

function describe(read: number, total: number | null, seconds: number): string {
  if (read === total) return `${formatBytes(read)} read. Making the report…`;
  const rate = read / seconds;
  const speed = `${formatBytes(rate)}/s`;
  // A log that is being written outgrows its total.
  if (total === null || read > total) return `${formatBytes(read)}  ${speed}`;
  const bar = '#'.repeat(Math.floor((read / total) * BAR_CELLS)).padEnd(BAR_CELLS, '-');
  const left = formatDuration(Math.ceil((total - read) / rate) * SECOND);
  return `[${bar}] ${describeShare(read, total)}  ${speed}  ${left} left`;
}

/** For where there is no room for a bar. */
export function describeShare(read: number, total: number | null): string {
  return formatBytes(read) + (total && read <= total ? ` of ${formatBytes(total)}` : '');
}

function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(2)} GB`;
  return bytes >= 1e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${Math.round(bytes / 1e3)} kB`;
}
