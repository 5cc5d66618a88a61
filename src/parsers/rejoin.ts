// Puts together a line that was split at a size limit: journald's LineMax, or that of a container runtime's log driver.
import type { Entry } from './entry.js';
import { KLOG_HEADER } from './klog.js';

const LINE_MAX = 48 * 1024;
/** journald strips trailing spaces, and a character can take several bytes. */
const LINE_MAX_SLACK = 512;
const LONGEST_LINE = 4 << 20;

const BEGINS_RECORD = new RegExp(`^(?:${KLOG_HEADER.source}|\\{"ts":|time="|level=[a-z]+ )`);

export class Rejoiner {
  /** What has come of a line that is sure to go on. */
  private open: Entry | null = null;

  constructor(private readonly emit: (entry: Entry) => void) {}

  push(entry: Entry): void {
    if (this.open && !isRest(entry, this.open)) this.flush();
    const whole = this.open ?? entry;
    if (this.open) {
      whole.lines += entry.lines;
      whole.text += entry.message;
      whole.message += entry.message;
    }
    this.open = isSplit(entry) ? whole : null;
    if (!this.open) this.emit(whole);
  }

  flush(): void {
    if (this.open) this.emit(this.open);
    this.open = null;
  }
}

function isRest({ event, message, sender }: Entry, open: Entry): boolean {
  if (event || message === '' || BEGINS_RECORD.test(message)) return false;
  return sender?.pid === open.sender?.pid && open.message.length <= LONGEST_LINE;
}

function isSplit({ partial, message, sender }: Entry): boolean {
  return (
    partial === true ||
    (sender !== null && message.length > LINE_MAX - LINE_MAX_SLACK && message.length <= LINE_MAX)
  );
}
