// A one-line progress bar for runs that take long enough to need one.
import { formatDuration, SECOND } from '../common/time.js';

const QUIET_MILLISECONDS = 1000;
const REDRAW_MILLISECONDS = 100;
const BAR_CELLS = 20;
const DEFAULT_COLUMNS = 80;
const ERASE_TO_END = '\x1b[K';

interface ProgressStream {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

export class Progress {
  private readonly began: number;
  private drawnAt: number | null = null;

  /** `now` gives milliseconds. */
  constructor(
    private readonly stream: ProgressStream,
    private readonly now: () => number = Date.now,
  ) {
    this.began = now();
  }

  readonly update = (bytesRead: number, totalBytes: number | null, step?: string): void => {
    if (!this.stream.isTTY) return;
    const time = this.now();
    if (time - this.began < QUIET_MILLISECONDS) return;
    if (this.drawnAt !== null && time - this.drawnAt < REDRAW_MILLISECONDS) return;
    this.drawnAt = time;
    const amount = describe(bytesRead, totalBytes, (time - this.began) / 1000);
    const line = step === undefined ? amount : `${step}  ${amount}`;
    // A line that wraps cannot be drawn over.
    this.stream.write(`\r${line.slice(0, (this.stream.columns || DEFAULT_COLUMNS) - 1)}${ERASE_TO_END}`);
  };

  /** Call it before anything else is printed. */
  clear(): void {
    if (this.drawnAt !== null) this.stream.write(`\r${ERASE_TO_END}`);
    this.drawnAt = null;
  }
}

function describe(read: number, total: number | null, seconds: number): string {
  const rate = read / seconds;
  const speed = `${formatBytes(rate)}/s`;
  // A log that is being written outgrows its total.
  if (total === null || read === 0 || read > total) return `${formatBytes(read)}  ${speed}`;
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
