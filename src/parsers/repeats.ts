// An excerpt keeps the two ends of a loop and marks the rest. This plays the rest back, so that every rule
// counts and times it as it did in the whole log.
import { maxBy } from '../common/collections.js';
import { formatCount, plural } from '../common/strings.js';
import { type Micros, SECOND } from '../common/time.js';
import type { LogRecord } from '../model/record.js';
import { bareEntry } from './entry.js';
import { ParsedRecord } from './record.js';

/** What one mark may stand for, so that a damaged one cannot keep klf busy for ever. */
export const MOST_REPEATS = 1_000_000;
export const CONTAINER_ID = /(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])/g;
/** Linux gives no process this id, or a higher one. */
const FIRST_STAND_IN_PID = 2 ** 22;
const MARK =
  /^-- the next entry repeats ([\d,]+) more times in (\d{1,9}(?:\.\d+)?) s(?:, for ([\d,]+) more containers?)?(?:, in ([\d,]+) more process(?:es)?)? --$/;

/** The lines like a record that followed it, and were left out. */
export interface Repeats {
  count: number;
  /** From the record to the last of them. */
  span: Micros;
  /** How many containers they name that no kept line like them does. */
  containers: number;
  /** The same for the processes that wrote them, where a program keeps being restarted. */
  processes: number;
}

export interface MarkedRecord extends LogRecord {
  repeats?: Repeats | undefined;
}

interface Loop extends Repeats {
  record: LogRecord;
  played: number;
  /** Who wrote the latest of them. */
  pid: number;
}

export function writeRepeats({ count, span, containers, processes }: Repeats): string {
  const others = containers > 0 ? `, for ${plural(containers, 'more container')}` : '';
  const writers = processes > 0 ? `, in ${plural(processes, 'more process', 'more processes')}` : '';
  return `-- the next entry repeats ${formatCount(count)} more times in ${(span / SECOND).toFixed(6)} s${others}${writers} --`;
}

export function readRepeats(text: string): Repeats | undefined {
  const [, count = 0, seconds = 0, containers = 0, processes = 0] =
    MARK.exec(text)?.map((digits?: string) => Number(digits?.replaceAll(',', '') ?? 0)) ?? [];
  return count > 0 && count <= MOST_REPEATS && Math.max(containers, processes) <= count
    ? { count, span: Math.round(seconds * SECOND), containers, processes }
    : undefined;
}

export class Repeater {
  private loops: Loop[] = [];
  /** Each program's latest process. */
  private readonly pids = new Map<string, number>();
  private nextPid = FIRST_STAND_IN_PID;

  constructor(private readonly play: (record: LogRecord) => void) {}

  /** Plays the repeats that come before a record, evenly spaced and in order, and notes its own. */
  advanceTo(record: MarkedRecord): void {
    if (!record.timed) return;
    while (this.loops.length > 0) {
      const loop = maxBy(this.loops, (each) => -nextTimeOf(each));
      if (!loop || nextTimeOf(loop) > record.time) break;
      if (loop.processes > 0) this.followRestart(loop);
      this.play(nextOf(loop));
      if (++loop.played === loop.count) this.loops = this.loops.filter((each) => each !== loop);
    }
    if (record.repeats) this.loops.push({ ...record.repeats, record, played: 0, pid: record.pid });
    if (this.loops.length > 0) this.pids.set(writerOf(record), record.pid);
  }

  /** A program's loops share its processes: the first that is due for another one starts it. */
  private followRestart(loop: Loop): void {
    const { record, count, processes, played } = loop;
    const writer = writerOf(record);
    const isDue = Math.ceil(((played + 1) * processes) / count) > Math.ceil((played * processes) / count);
    if (isDue && this.pids.get(writer) === loop.pid) this.pids.set(writer, this.nextPid++);
    loop.pid = this.pids.get(writer) ?? loop.pid;
  }
}

function writerOf({ host, program }: LogRecord): string {
  return `${host ?? ''} ${program}`;
}

function nextTimeOf({ record, span, count, played }: Loop): Micros {
  return record.time + Math.round(span * ((played + 1) / count));
}

/** Each new container gets a numbered stand-in for its id, the same in every line about it. */
function nextOf(loop: Loop): LogRecord {
  const { record, count, containers, played, pid } = loop;
  const { line, text, host, inKubeletUnit, level, site } = record;
  const number = String(Math.floor((played * containers) / count)).padStart(8, '0');
  const renamed = (id: string) => id.slice(0, 4) + number + id.slice(12);
  const body = containers === 0 ? record.body : record.body.replace(CONTAINER_ID, renamed);
  const next = new ParsedRecord(bareEntry(text, line), nextTimeOf(loop), record, { level, pid, site, body });
  return Object.assign(next, { host, inKubeletUnit });
}
