// Quoting a line where there is little room.
import { shorten } from '../../common/plain-text.js';
import { reasonOf } from '../../events/reason.js';
import type { Finding, Timestamp } from '../../model/report.js';
import { isSameDay, monthAndDay, preciseClock } from '../../report/times.js';
import { gist } from './gist.js';

const ERROR_FIELD = /\berr(?:or)?="((?:[^"\\]|\\.)*)"/;

/** The gist of a message. It keeps its finding's reason if it has that, and otherwise its own. */
export function shortQuote(message: string, reason: string | null, longest: number): string {
  const text = gist(message);
  const given = gist(reason ?? '');
  if (given === '' || placeOf(given, message) < 0) return shortenAround(text, ownReasonOf(message), longest);
  // The reason can lie in a part that a gist leaves out.
  return shortenAround(placeOf(given, text) < 0 ? `${text} … ${given}` : text, given, longest);
}

/** A message with no error field and no chain has no part that matters most. */
function ownReasonOf(message: string): string | null {
  const error = ERROR_FIELD.exec(message)?.[1] ?? (message.includes(': ') ? message : null);
  return error && reasonOf(gist(error));
}

/** Shortens a text without losing the reason that it holds, even if that makes it longer than asked. */
export function shortenAround(text: string, reason: string | null, longest: number): string {
  const short = shorten(text, longest);
  if (!reason || short === text || placeOf(reason, short) >= 0) return short;
  const place = placeOf(reason, text);
  if (place < 0) return short;
  const room = Math.max(longest - reason.length - 5, Math.floor(longest / 3));
  const before = text.slice(0, /^\W/.test(reason) ? Math.max(place - 1, 0) : place);
  const opening = before.slice(0, room).replace(/ \S{0,20}$|[\ud800-\udbff]$/, '');
  const start = before.length <= room ? before : opening + (opening.endsWith('…') ? ' ' : ' … ');
  const goesOn = /\w/.test(text.slice(place + reason.length));
  return `${start}${reason}${goesOn ? ' …' : ''}`;
}

/** Where a text has all of a reason's words in order, or -1. A reason is cleaned, so it is no substring. */
function placeOf(reason: string, text: string): number {
  let place = text.length;
  for (const word of (reason.match(/[\p{L}\p{N}]+/gu) ?? []).reverse()) {
    place = place < word.length ? -1 : text.lastIndexOf(word, place - word.length);
    if (place < 0) break;
  }
  return place;
}

/** The time of one of a finding's lines, with its date where the finding spans days. */
export function stampOf(time: Timestamp, finding?: Finding): string {
  const times = finding ? [finding.first, finding.last, ...finding.evidence.map((line) => line.time)] : [];
  const spansDays = times.some((other) => other !== null && !isSameDay(time, other));
  return spansDays ? `${monthAndDay(time)} ${preciseClock(time)}` : preciseClock(time);
}
