// Counts what journald, syslog or a pager dropped from a log before it got here.

import { CUT_MARK, type Losses } from '../model/losses.js';
import { LOG_DAEMON } from '../vocabulary/units.js';
import { SUPPRESSED } from '../vocabulary/wordings.js';
import type { Entry } from './entry.js';
import { hasOpenQuote } from './go-quote.js';

const BLOB = /^\[[\d.]+[BKM] blob data\]$/;
const RSYSLOG_LIMIT = 8096;
/** The limit covers a header that the file does not show. */
const RSYSLOG_HEADER = 120;
const WIDEST_SCREEN = 250;
/** Releases of systemd differ in how they round, and in whether the ellipsis counts. */
const ELLIPSIS_SLACK = 4;
const ELLIPSIS = 0x2026;
const DOT = 46;
const PAGER_MARK = /(?:>|…|\.{3})$/;

/** Gives the entry back, with a mark if it has lost its end. */
export function noteLosses(entry: Entry, losses: Losses): Entry {
  const { message, sender, partial } = entry;
  if (message.endsWith(']') && BLOB.test(message)) losses.counts['blob-data']++;
  else if (sender && LOG_DAEMON.test(sender.unit)) {
    losses.counts['rate-limited'] += Number(SUPPRESSED.exec(message)?.slice(1).find(Boolean) ?? 0);
  } else if (!partial && message.length <= RSYSLOG_LIMIT && message.length > RSYSLOG_LIMIT - RSYSLOG_HEADER) {
    if (sender && hasOpenQuote(message)) losses.counts['cut-by-syslog']++;
  } else if (isCutInTheMiddle(entry)) losses.counts['cut-lines']++;
  else if (lacksItsEnd(message)) {
    losses.counts['cut-lines']++;
    return { ...entry, message: message.replace(PAGER_MARK, '') + CUT_MARK };
  }
  return entry;
}

function lacksItsEnd(message: string): boolean {
  const last = message[message.length - 1];
  // A block's closer and `<nil>` end in the same character, and a pager cuts at the screen's edge.
  if (last === '>' || last === '…' || (last === '.' && message.endsWith('...')))
    return hasOpenQuote(message) || /^[IWEF]\d{4} [^<]*[^ ]>$/.test(message);
  if (last === '"' || message.length > WIDEST_SCREEN || !message.includes('="')) return false;
  // With no mark, only a value that is never closed shows it.
  let quote = message.lastIndexOf('"');
  while (message[quote - 1] === '\\') quote = message.lastIndexOf('"', quote - 1);
  return message[quote - 1] === '=' && hasOpenQuote(message);
}

/** `systemctl status` fits a message to the screen by keeping its last tenth behind an ellipsis. */
export function isCutInTheMiddle({ message, sender }: Entry): boolean {
  if (!sender || message.length > WIDEST_SCREEN) return false;
  const tenth = message.length - Math.round(message.length / 10);
  const end = Math.min(tenth + 1, message.length - 1);
  for (let at = Math.max(tenth - ELLIPSIS_SLACK, 0); at <= end; at++) {
    const code = message.charCodeAt(at);
    if (code === ELLIPSIS || (code === DOT && message.startsWith('...', at)))
      return /^(?:…|\.{3})[^\])"]/.test(message.slice(at)) && /^[IWEF]\d{4} /.test(message);
  }
  return false;
}
