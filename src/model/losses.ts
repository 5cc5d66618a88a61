import type { Micros, SetBack } from '../common/time.js';

/** The first line after the clock was set back. */
export interface ClockStep extends SetBack {
  line: number;
  by: Micros;
}

/** What a log's shape has dropped before it reached us. */
export class Losses {
  /** JSON entries whose MESSAGE was too long for journalctl to print. */
  nullMessages = 0;
  /** Messages replaced by `[4.8K blob data]`. */
  blobs = 0;
  /** Lines chopped by a pager or by `systemctl status`. */
  cutLines = 0;
  /** Lines that rsyslog cut at its size limit. */
  cutBySyslog = 0;
  /** Lines of which klf kept only the start and the closing keys. */
  overlong = 0;
  /** Messages that journald or rsyslog dropped under their rate limits. */
  suppressed = 0;
  /** 1 for an excerpt that klf made. */
  excerpts = 0;
  /** Skipped lines that look like the rest of the log line above them. */
  pieces = 0;
  clockSteps: ClockStep[] = [];
}

/** Ends the message of a record that has lost its end, so that its last words are not taken for whole. */
export const CUT_MARK = '…[cut]';
