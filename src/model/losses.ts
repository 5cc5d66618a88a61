import type { Micros, SetBack } from '../common/time.js';

/** The first line after the clock was set back. */
export interface ClockStep extends SetBack {
  line: number;
  by: Micros;
}

/** What a log's shape can drop before it reaches us, by the kind of limit that a report makes of it. */
export const LOSSES = {
  'null-messages': {
    noun: 'long message',
    fate: 'left out as null',
    advice: 'Export with journalctl --all.',
  },
  'blob-data': {
    noun: 'message',
    fate: 'shown only as "blob data"',
    advice: 'Export with journalctl --all.',
  },
  'cut-lines': {
    noun: 'line',
    fate: 'cut at the edge of a screen',
    advice: 'Export with journalctl --no-pager --full.',
  },
  'cut-by-syslog': {
    noun: 'line',
    fate: 'cut by rsyslog',
    advice: 'Read the journal instead, or raise $MaxMessageSize.',
  },
  'overlong-lines': {
    noun: 'line',
    fate: 'cut to 256 kB by klf',
    advice: 'Read the rest in the log itself.',
  },
  excerpt: {
    noun: 'input',
    fate: 'cut from a longer log by klf',
    advice: 'Ask for the whole log to see other pods.',
  },
  'rate-limited': {
    noun: 'message',
    fate: 'dropped by a rate limit',
    advice: 'Set LogRateLimitIntervalSec=0 on the unit, or RateLimitBurst= in journald.conf.',
  },
};
export type Loss = keyof typeof LOSSES;

/** What one source has lost. */
export class Losses {
  readonly counts = Object.fromEntries(Object.keys(LOSSES).map((kind) => [kind, 0])) as Record<Loss, number>;
  /** Skipped lines that look like the rest of the log line above them. */
  pieces = 0;
  clockSteps: ClockStep[] = [];
}

/** Ends the message of a record that has lost its end, so that its last words are not taken for whole. */
export const CUT_MARK = '…[cut]';
