// Trackers find mentions and references after undoing escapes, so a word is either plainly prose or set as code.
import { shorten, stripControls } from '../../common/plain-text.js';
import { LONGEST_REASON } from '../../events/reason.js';
import { shortenAround } from '../view/quote.js';

const LONGEST = 1500;
/** A mark such as `«redacted URL query»` is one word. */
const WORD = /(?:«[\w ]+»|\S)+/g;
const OPENERS = '("';
const CLOSERS = ')".,;:';
const PROSE = [
  /^[A-Za-z]+(?:['-][A-Za-z]+)*$/,
  /^[v×]?\d[\d.,]*(?:[a-zA-Z]{1,3}(?:[\d.]+[ms])*)?$/,
  /^\d\d:\d\d:\d\d$/,
  /^\d{4}-\d\d-\d\d$/,
  /^(?:UTC[+-]\d\d:\d\d|SHA-256|[…·×])$/,
];
/** A name that `markNames` has marked. */
const MARKED = /^`[\w./:@-]+`$/;
/** These would link to a commit, or to a host. */
const LINKED = /\b[0-9a-f]{7,}\b|\d\.\d+\.\d+\.\d|\.[a-z]/i;

/** One line of bounded length, with no control characters. It keeps the `reason`. */
export function oneLine(text: string, longest = LONGEST, reason: string | null = null): string {
  const flat = (words: string) => stripControls(words).replace(/[\n\t]/g, ' ');
  return shortenAround(flat(text), reason && shorten(flat(reason), LONGEST_REASON), longest);
}

/** Writes text with each word that could mean something to a tracker set as code. */
export function writeWords(
  text: string,
  prose: (text: string) => string,
  code: (text: string) => string,
): string {
  return (oneLine(text).match(WORD) ?? [])
    .map((word) => {
      let [from, to] = [0, word.length];
      while (from < to && OPENERS.includes(word.charAt(from))) from++;
      while (from < to && CLOSERS.includes(word.charAt(to - 1))) to--;
      const core = word.slice(from, to);
      if (core === '') return code(word);
      if (isProse(core)) return prose(word);
      // A bracket that the word itself opened belongs to it.
      if (core.includes('(') && word.charAt(to) === ')') to++;
      const inner = MARKED.test(core) ? core.slice(1, -1) : word.slice(from, to);
      return prose(word.slice(0, from)) + code(inner) + prose(word.slice(to));
    })
    .join(' ');
}

function isProse(word: string): boolean {
  return word.length < 40 && PROSE.some((pattern) => pattern.test(word)) && !LINKED.test(word);
}
