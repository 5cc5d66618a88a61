// `journalctl -o export` and `-o verbose`: an entry is a block of `FIELD=value` lines.
import type { Block, EntrySink } from '../block.js';
import { dateStamp, instant } from '../stamp.js';
import { journalEntry } from './journal-fields.js';

/** An entry begins with its cursor. Verbose puts the time and the zone before it. */
const HEAD =
  /^(?:__CURSOR=|\S{2,4} (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}) (\S{1,6}) \[s=[0-9a-f]+;(?:.*;t=([0-9a-f]{13});)?)/;
const FIELD = /^(?: {4})?(?!__CURSOR=)([A-Z_][A-Z0-9_]{0,63})(=|$)/;
/** Export gives a value with a newline as its name, then a 64-bit length whose last bytes are zero, then the bytes. */
const LENGTH = /^\n[^]{0,4}?\0{4,7}/;
const LENGTH_BYTES = 8;
const MAX_VALUE_CHARACTERS = 1 << 20;

export function* fieldBlocks(text: string | null, line: number, emit: EntrySink): Block {
  for (let head; text !== null && (head = HEAD.exec(text));) {
    const [, time, zone, micros] = head;
    const verbose = time !== undefined;
    /** A Map would hash every name, and few are ever asked for. */
    const [names, values]: [string[], string[]] = [[], []];
    const valueOf = (name: string) => values[names.lastIndexOf(name)];
    /** The field that further lines belong to. It is the latest. */
    let open = '';
    let [lines, messageAt, hasMessage] = [1, 0, false];
    while ((text = yield hasMessage) !== null) {
      const value = open === '' ? undefined : values.at(-1);
      // The bytes of a length may spell a field's name.
      const field = value === '' && !verbose ? null : FIELD.exec(text);
      if (field && text.startsWith(' ') === verbose) {
        const name = field[1] ?? '';
        names.push(name);
        values.push(text.slice(field[0].length));
        open = verbose || !field[2] ? name : '';
        if (name === 'MESSAGE') messageAt = lines;
      } else if (HEAD.test(text)) break;
      else if (value !== undefined && (!verbose || text.startsWith('     '))) {
        if (open === 'MESSAGE' && !verbose && value.length < LENGTH_BYTES) messageAt = lines;
        if (value.length < MAX_VALUE_CHARACTERS)
          values[values.length - 1] = `${value}\n${verbose ? text.trimStart() : text}`;
      }
      // Outside the block, the blank line after it would part the lines of one record.
      else if (verbose || text !== '') break;
      if (messageAt === lines++) hasMessage = values.at(-1) !== '';
    }
    // The blank line that ends an entry is no part of its last value.
    if (open === 'MESSAGE') values.push(values.pop()?.replace(/\n$/, '') ?? '');
    const entry = journalEntry((name) => withoutLength(valueOf(name)));
    const printed = verbose ? dateStamp(time, zone) : null;
    // The cursor's time needs no zone, so it is better than a zone name that means several.
    const stamp = micros && printed?.kind !== 'instant' ? instant(parseInt(micros, 16)) : printed;
    if (entry) emit([Object.assign(entry, { line: messageAt, stamp: stamp ?? entry.stamp })], line, lines);
    line += lines;
  }
}

function withoutLength(value: string | undefined): string | undefined {
  return value?.[0] === '\n' ? value.replace(LENGTH, '') : value;
}
