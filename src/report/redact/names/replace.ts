// Puts stand-ins in the place of names, also where a name is part of a longer word.
import { regex } from '../patterns.js';
import { isVendors } from './domains.js';
import { ESCAPE, ESCAPED_HYPHEN, WITH_COLONS } from './spelling.js';
import type { StandIns } from './stand-ins.js';

const SEPARATOR = regex`([._-]|${ESCAPED_HYPHEN.source})`;
const WORD = regex.g`(${ESCAPE.source})?([a-zA-Z0-9](?:[\w.-]|${ESCAPED_HYPHEN.source})*)|${ESCAPE.source}`;
const LONGEST_NAME_PARTS = 24;
/** A quote that was shortened can have half a name on either side of the cut. */
const AT_A_CUT = /[\w.:-]{0,253} … [\w.:-]*/g;

export function replaceNames(text: string, standIns: StandIns): string {
  return (text.includes(' … ') ? text.replace(AT_A_CUT, ' … ') : text)
    .replace(/(truncatedHostname=\\*")[^"\\]+/, '$1…')
    .replace(WITH_COLONS, (address) => standIns.get(address) ?? address)
    .replace(WORD, (all, escape: string | undefined, word: string | undefined) => {
      if (word === undefined) return all;
      // In a Windows path, `\rack7` is no carriage return.
      if (escape?.length === 2 && longestName(all.slice(1).split(SEPARATOR), 0, standIns))
        return `\\${replaceInWord(all.slice(1), standIns)}`;
      return (escape ?? '') + replaceInWord(word, standIns);
    });
}

function replaceInWord(word: string, standIns: StandIns): string {
  if (isPublic(word)) return standIns.get(word) ?? word;
  const parts = word.split(SEPARATOR);
  let result = '';
  for (let from = 0; from < parts.length;) {
    const [standIn = parts[from] ?? '', end = from + 1] = longestName(parts, from, standIns) ?? [];
    result += standIn + (parts[end] ?? '');
    from = end + 1;
  }
  return result;
}

/** A source file or an API group stays whole, though a namespace be called `monitoring` or a pod `manager`. */
function isPublic(word: string): boolean {
  return word.endsWith('.go') || (/^[a-z.]+$/.test(word) && isVendors(word));
}

/** A name can be part of another, as a pod's is of its claim's. `parts` has a separator at every odd index. */
function longestName(parts: string[], from: number, standIns: StandIns): [string, end: number] | undefined {
  for (let end = Math.min(parts.length, from + 2 * LONGEST_NAME_PARTS - 1); end > from; end -= 2) {
    const standIn = standIns.get(parts.slice(from, end).join('').replace(ESCAPED_HYPHEN, '-'));
    if (standIn !== undefined) return [standIn, end];
  }
  return undefined;
}
