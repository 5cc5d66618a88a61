// `journalctl -o export` and `-o verbose`: an entry is a block of `FIELD=value` lines.
import type { Entry } from '../entry.js';
import { instant } from '../stamp.js';
import { journalEntry } from './journal-fields.js';
import { stampInZone } from './prefix.js';

/** An entry begins with its cursor. Verbose puts the time and the zone before it. */
const HEAD =
  /^(?:__CURSOR=|\S{2,4} (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}) (\S{1,6}) \[s=[0-9a-f]+;(?:.*;t=([0-9a-f]{13});)?)/;
const FIELD = /^(?: {4})?([A-Z_][A-Z0-9_]{0,63})(=|$)/;
/** Export gives a value with a newline as its name, then a 64-bit length, then the bytes. */
const LENGTH_BYTES = 8;
const MAX_VALUE_CHARACTERS = 1 << 20;

export class FieldBlocks {
  private head: RegExpExecArray | null = null;
  private fields = new Map<string, string>();
  private lines = 0;
  private messageLine = 0;
  /** The field that further lines belong to. */
  private open: string | null = null;
  /** How many bytes of its length have yet to pass. */
  private lengthLeft = 0;

  constructor(private readonly emit: (entry: Entry) => void) {}

  get isOpen(): boolean {
    return this.head !== null;
  }

  get hasMessage(): boolean {
    return Boolean(this.fields.get('MESSAGE'));
  }

  /** Returns false for a line that is no part of such a block. */
  take(text: string, line: number): boolean {
    const head = HEAD.exec(text);
    if (head || !this.head || !this.extend(text, line, this.head[1] !== undefined)) {
      this.flush();
      this.head = head;
    }
    if (this.isOpen) this.lines++;
    return this.isOpen;
  }

  flush(): void {
    const { head, fields, lines, open } = this;
    if (!head) return;
    this.fields = new Map();
    [this.head, this.lines, this.open, this.lengthLeft] = [null, 0, null, 0];
    // The blank line that ends an entry is no part of its last value.
    if (open === 'MESSAGE') fields.set(open, fields.get(open)?.replace(/\n$/, '') ?? '');
    const entry = journalEntry((name) => fields.get(name));
    if (!entry) return;
    const [, time, zone = '', micros] = head;
    const printed = time === undefined ? null : stampInZone(time, zone);
    // The cursor's time needs no zone, so it is better than a zone name that means several.
    const stamp = micros && printed?.kind !== 'instant' ? instant(parseInt(micros, 16)) : printed;
    this.emit({ ...entry, line: this.messageLine, lines, stamp: stamp ?? entry.stamp });
  }

  private extend(text: string, line: number, verbose: boolean): boolean {
    const { fields, open } = this;
    if (open !== null && this.lengthLeft > 0) {
      // The length may itself hold a newline. Its last bytes are always zero.
      const zeros = /\0{4,7}/.exec(text.slice(0, LENGTH_BYTES));
      this.lengthLeft = zeros ? 0 : this.lengthLeft - text.length - 1;
      return this.begin(open, zeros ? text.slice(zeros.index + zeros[0].length) : '', line);
    }
    const field = FIELD.exec(text);
    if (field && text.startsWith(' ') === verbose) {
      const [{ length }, name = '', equals] = field;
      this.open = verbose || !equals ? name : null;
      this.lengthLeft = equals ? 0 : LENGTH_BYTES;
      return this.begin(name, text.slice(length), line);
    }
    // Outside the block, the blank line after it would part the lines of one record.
    if (open === null) return text === '' && !verbose;
    if (verbose && !text.startsWith('     ')) return false;
    const value = fields.get(open) ?? '';
    if (value.length < MAX_VALUE_CHARACTERS)
      fields.set(open, `${value}\n${verbose ? text.trimStart() : text}`);
    return true;
  }

  private begin(name: string, value: string, line: number): true {
    this.fields.set(name, value);
    if (name === 'MESSAGE') this.messageLine = line;
    return true;
  }
}
