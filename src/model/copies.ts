// Tells a line that another source has shown already, as when the journal is forwarded to syslog.
import QuickLRU from 'quick-lru';
import { SECOND } from '../common/time.js';
import type { LogEvent } from './event.js';

type Line = Pick<LogEvent, 'time' | 'host' | 'speaker' | 'level' | 'body'>;

const REMEMBERED_LINES = 2000;
const REMEMBERED_REPEATS = 200;
/** The journal and syslog each stamp a line as it reaches them, and may cut that to the second. */
const LOGGERS_DIFFER = 2 * SECOND;
const DOMAIN = /\.\D.*/;

/** A line that was passed on, and the streams that have shown it. */
interface Original {
  line: Line;
  streams: unknown[];
}

/** Takes lines in time order. `kind` keeps apart the several things that one line may say. */
export function copyDetector(isOneMachine = false): (line: Line, stream: unknown, kind?: string) => boolean {
  const recent = new QuickLRU<string, Original[]>({ maxSize: REMEMBERED_LINES });
  return (line, stream, kind = '') => {
    const { time, body } = line;
    const key = `${kind} ${hasOwnTime(line) ? time : ''} ${body.slice(0, 200)}`;
    const alike = recent.get(key) ?? [];
    // Each original has one copy in a stream, so that real repeats still count.
    const original = alike.find(
      (each) => !each.streams.includes(stream) && isSameLine(each.line, line, isOneMachine),
    );
    if (original) {
      original.streams.push(stream);
      return true;
    }
    if (alike.push({ line, streams: [stream] }) > REMEMBERED_REPEATS) alike.shift();
    recent.set(key, alike);
    return false;
  };
}

function hasOwnTime({ speaker, level }: Line): boolean {
  return speaker === 'event' || (speaker === 'kubelet' && level !== '');
}

function isSameLine(a: Line, b: Line, isOneMachine: boolean): boolean {
  // Two nodes can say the same in one second, but hardly in one microsecond.
  if (a.time === b.time && a.time % SECOND !== 0) return true;
  if (a.time !== b.time && (Math.abs(a.time - b.time) > LOGGERS_DIFFER || a.body !== b.body)) return false;
  return isOneMachine || a.host?.replace(DOMAIN, '') === b.host?.replace(DOMAIN, '');
}
