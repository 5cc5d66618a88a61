// Some trackers drop the line breaks of a pasted log. This finds where each line began.
import type { Entry } from '../entry.js';
import { closingQuote } from '../go-quote.js';
import { KLOG_HEADER } from '../klog.js';
import { remarksIn } from '../prose.js';

const SYSLOG_TIME = String.raw`(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) [ \d]?\d \d\d:\d\d:\d\d(?:\.\d{3,6})?`;
const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[\d.]{0,10}(?:Z|[+-][\d:]{4,5})`;
const PREFIX = String.raw`(?:${SYSLOG_TIME}|${ISO_TIME}) (?:[\w.-]{1,253} )?(?:[\w.@-]{1,64}\[\d{1,10}\]|kernel): `;
const TEST_ROW = String.raw`${SYSLOG_TIME}(?:: [A-Z]{4}: |(?: - \S{1,12})? +[IWE] ns/)`;
const LOGRUS = String.raw`time="\d{4}-[^"]{15,35}" level=`;
const LINE_START = new RegExp(
  `${PREFIX}(?:${KLOG_HEADER.source}|${LOGRUS})?|${KLOG_HEADER.source}|${LOGRUS}|${TEST_ROW}`,
  'g',
);
const HAS_SENDER = /\]: |kernel: /;
const SHELL_PROMPT = / \$ \w/;
const PID = /\.\d{6} +(\d+) [\w./-]+:\d+\]$/;

/** What every LINE_START has, and the times in a message seldom do: they end in a quote or in ` +0000`. */
const TIME_OF_A_LINE = /:\d\d:\d\d[\d.]{0,10}(?:Z|[+-][\d:]{4,5})?(?:" level=|: | (?![+-]\d))/g;
/** Just past the first colon of a klog header. */
const PAST_KLOG_HOUR = 9;

/** Whether a line that parses is worth `splitGlued`. JSON has an end of its own, and a block quotes anything. */
export function mayBeGlued(text: string, { message, text: unwrapped }: Entry): boolean {
  const first = message[0];
  if (first === '{' || first === '\t' || (first === ' ' && message.startsWith('        '))) return false;
  const ownTime = first === 't' && message.startsWith('time="') ? message.indexOf('"', 6) : PAST_KLOG_HOUR;
  TIME_OF_A_LINE.lastIndex = unwrapped === text ? text.length - message.length + ownTime : 0;
  return TIME_OF_A_LINE.test(text) || (text.includes('$') && SHELL_PROMPT.test(text));
}

/** The log lines in a line of text, without any prose before them. */
export function splitGlued(text: string): string[] {
  const starts: number[] = [];
  let firstPid: string | undefined;
  let prefixed = false;
  let quotedUntil = 0;
  for (const { 0: head, index } of text.matchAll(LINE_START)) {
    const previous = starts.at(-1);
    const pid = PID.exec(head)?.[1];
    if (previous !== undefined) {
      // A message can quote another program's log: a termination message, a probe's output.
      quotedUntil = endOfQuoteAround(text, Math.max(previous, quotedUntil), index);
      const foreign = !HAS_SENDER.test(head) && (prefixed || (firstPid !== undefined && pid !== firstPid));
      if (quotedUntil > index || foreign) continue;
    }
    firstPid ??= pid;
    prefixed ||= HAS_SENDER.test(head);
    starts.push(index);
  }
  // Only a line that has lost its breaks can have a person's words after the log's.
  const amidProse = starts.length > 1 || /[a-z]{2} [a-z[]/.test(text.slice(0, starts[0]));
  return starts.map((start, index) => {
    const whole = text.slice(start, starts[index + 1]);
    const piece = cutOutsideQuotes(whole, [whole.search(SHELL_PROMPT)]);
    return (amidProse ? cutOutsideQuotes(piece, remarksIn(piece)) : piece).trimEnd();
  });
}

/** Walks the quoted strings from `from`, and returns the end of the one that spans `position`, or `position`. */
function endOfQuoteAround(text: string, from: number, position: number): number {
  const stretch = text.slice(0, position);
  for (let opening = stretch.indexOf('"', from); opening >= 0;) {
    const closing = closingQuote(text, opening);
    if (closing < 0) break;
    if (closing >= position) return closing + 1;
    opening = stretch.indexOf('"', closing + 1);
  }
  return position;
}

function cutOutsideQuotes(piece: string, places: Iterable<number>): string {
  for (const at of places) if (at >= 0 && endOfQuoteAround(piece, 0, at) === at) return piece.slice(0, at);
  return piece;
}
