import type { Micros } from '../common/time.js';
import type { Row } from './event-rows.js';
import type { Stamp } from './stamp.js';

/** The process that an envelope names. */
export interface Sender {
  host: string | null;
  /** Such as `kubelet`, `containerd` or `kernel`; empty when unknown. */
  unit: string;
  pid: number;
  bootId?: string | null;
  machineId?: string | null;
}

/** One line of a program's output, out of whatever envelope it came in. */
export interface Entry {
  line: number;
  /** How many lines of the source it accounts for. */
  lines: number;
  /** What to quote as evidence. */
  text: string;
  message: string;
  stamp: Stamp | null;
  /** The time since boot, where the envelope gives no date. */
  uptime?: Micros;
  /** Null for a line with no envelope. */
  sender: Sender | null;
  /** For a line with no envelope, what a header above it or its file's name said of its writer. */
  origin?: Omit<Sender, 'pid'>;
  /** The envelope cut the line here, and the next entry has the rest. */
  partial?: boolean;
  /** It was the text of a log store's record, which may be a whole line in its own envelope. */
  stored?: boolean;
  event?: Row;
  /** A line of `kubectl describe`, which is understood even if it makes no record. */
  described?: boolean;
}

export function bareEntry(text: string, line: number): Entry {
  return { line, lines: 1, text, message: text, stamp: null, sender: null };
}

/** A name from a free-text field is only believed if a host could have it. */
export function hostName(value: unknown): string | null {
  return typeof value === 'string' && /^[\w.-]{1,253}$/.test(value) ? value : null;
}
