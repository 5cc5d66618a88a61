// A journal entry given field by field: `-o json`, `export` and `verbose`.
import { type Entry, hostName } from '../entry.js';
import { epochStamp } from '../stamp.js';

/** Null when journalctl left the message out. The caller knows where the entry stands. */
export function journalEntry(field: (name: string) => unknown): Entry | null {
  const text = (name: string) => valueOf(field(name));
  const message = text('MESSAGE');
  if (message === null) return null;
  return {
    line: 0,
    lines: 0,
    text: message,
    message,
    stamp: epochStamp(Number(text('__REALTIME_TIMESTAMP') ?? NaN)),
    sender: {
      host: hostName(text('_HOSTNAME')),
      unit:
        text('CONTAINER_NAME') ?? text('SYSLOG_IDENTIFIER') ?? text('_COMM') ?? text('_SYSTEMD_UNIT') ?? '',
      pid: Number(text('_PID')) || 0,
      bootId: text('_BOOT_ID'),
      machineId: text('_MACHINE_ID'),
    },
    partial: text('_LINE_BREAK') === 'line-max' || text('CONTAINER_PARTIAL_MESSAGE') === 'true',
  };
}

/** Unprintable text comes as an array of bytes, and a field that was set twice as an array of values. */
function valueOf(field: unknown): string | null {
  if (typeof field === 'string' || typeof field === 'number') return String(field);
  if (!Array.isArray(field)) return null;
  return field.every((byte) => typeof byte === 'number') ? Buffer.from(field).toString() : valueOf(field[0]);
}
