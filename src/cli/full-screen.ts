// The terminal while the TUI has it: keys in, frames out, and everything put back afterwards.
import { openSync } from 'node:fs';
import { constants } from 'node:os';
import { isatty, ReadStream } from 'node:tty';
import { UserError } from '../common/errors.js';

/** The alternate screen, no cursor, and no wrapping: a terminal may draw a character wider than we count it. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l';
const [BEGIN_UPDATE, END_UPDATE] = ['\x1b[?2026h', '\x1b[?2026l'];
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const EXIT_SIGNALLED = 128;
const NO_TERMINAL = 'the TUI needs a terminal. Without one, "klf timeline POD" tells the same story as text.';

export class FullScreen {
  readonly keys = openKeyboard();
  private shown: string[] = [];
  private isOpen = false;

  constructor() {
    this.enter();
    // A terminal may drop or reflow rows when it is resized.
    process.stdout.on('resize', () => (this.shown = []));
    process.once('exit', () => this.restore());
    // Not signal-exit: it would restore the terminal only after a crash has been told.
    for (const signal of SIGNALS)
      process.on(signal, () => process.exit(EXIT_SIGNALLED + constants.signals[signal]));
  }

  get size(): { columns: number; rows: number } {
    return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
  }

  /** Sends only the rows that changed. */
  draw(frame: string): void {
    if (!this.isOpen) return;
    const rows = frame.split('\n').slice(0, this.size.rows);
    const changes = rows
      .map((row, at) => (row === this.shown[at] ? '' : `\x1b[${at + 1}H\x1b[2K${row}`))
      .join('');
    this.shown = rows;
    if (changes !== '') process.stdout.write(BEGIN_UPDATE + changes + END_UPDATE);
  }

  /** In raw mode Ctrl-Z is a key like any other. The signal goes to the whole pipeline, as the terminal's would. */
  suspend(): void {
    if (process.platform === 'win32') return;
    const frame = this.shown.join('\n');
    this.restore();
    process.kill(0, 'SIGTSTP');
    this.enter();
    this.draw(frame);
  }

  restore(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    process.stdout.write(LEAVE);
    // This fails if the terminal has hung up, and then there is nothing to restore.
    this.keys.on('error', () => undefined).setRawMode(false);
  }

  private enter(): void {
    [this.isOpen, this.shown] = [true, []];
    this.keys.setRawMode(true);
    process.stdout.write(ENTER);
  }
}

/** When standard input is the log, keys come from the controlling terminal. */
function openKeyboard(): NodeJS.ReadStream {
  if (!process.stdout.isTTY || process.env.TERM === 'dumb') throw new UserError(NO_TERMINAL);
  if (isatty(0)) return process.stdin;
  try {
    return new ReadStream(openSync(process.platform === 'win32' ? '\\\\.\\CONIN$' : '/dev/tty', 'r+'));
  } catch {
    throw new UserError(NO_TERMINAL);
  }
}
