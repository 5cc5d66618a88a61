import { ROUTINE_LINES } from '../model/facts.js';
import { Recent } from '../common/recent.js';
import { DAY, type Micros, MINUTE, parseDuration } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import type { LogRecord } from '../model/record.js';
import { LOG_DAEMON } from '../vocabulary/units.js';
import { SUPPRESSED } from '../vocabulary/wordings.js';
import { HostTracker } from './host-tracker.js';
import { Message } from './message.js';
import { Origins } from './origins.js';
import type { Reading } from './reading.js';
import type { Statement } from './wording.js';

/** Such a line gives a static pod the UID that the API server knows it by. */
const OF_MIRROR = /^.{0,55}(?:[mM]irror|[pP]atch status)/;
const LONGEST_UPTIME = 3650 * DAY;

/** Turns one source's records into events. */
export class Extractor {
  readonly origins: Origins;
  /** The clock's, as of the record at hand. It places the instants that messages name. */
  shiftToUtc: Micros | null = null;

  private readonly hosts = new HostTracker((record, fact) => this.say(record, fact));
  private readonly mentioned = new Recent<true>(MINUTE);

  private readonly clues = new Map<string | null, Set<string>>();
  private readonly routineLines = new Map<string | null, number>();

  constructor(
    private readonly source: number,

    private readonly emit: (event: LogEvent) => void,
  ) {
    this.origins = new Origins(source);
  }

  push(record: LogRecord, reading: Reading): void {
    if (tellsOfDroppedLines(record)) this.say(record, { kind: 'lines-dropped' });

    if (record.timed && record.speaker !== 'other') this.hosts.note(record, reading.verbosity);
    if (isStampedWithUptime(record)) this.say(record, { kind: 'uptime' });
    for (const clue of reading.clues) this.noteClue(record, clue);
    if (reading.isRoutine) this.noteRoutine(record, 1);
    // Any line that names a pod shows that it exists. Once a minute is enough to know for how long.
    if (reading.mention !== null && !this.mentioned.get(reading.mention, record.time)) {
      this.mentioned.set(reading.mention, true, record.time);
      this.say(record, {
        kind: OF_MIRROR.test(record.message) ? 'mirror-mentioned' : 'mentioned',
        pod: new Message(record).pod(),
      });
    }
    for (const fact of reading.facts) this.say(record, fact, reading.body ?? record.body);
  }

  noteRoutine(record: LogRecord, lines: number): void {
    const known = this.routineLines.get(record.host) ?? 0;
    if (known >= ROUTINE_LINES) return;
    this.routineLines.set(record.host, known + lines);
    this.say(record, { kind: 'routine', lines });
  }

  /** Brings each node's clock up to its latest line. */
  flush(): void {
    this.hosts.flush();
  }

  private noteClue(record: LogRecord, is: string): void {
    const known = this.clues.get(record.host) ?? new Set();
    if (known.has(is)) return;
    this.clues.set(record.host, known.add(is));
    this.say(record, { kind: 'platform', is });
  }

  private say(record: LogRecord, fact: Statement, body = fact.kind === 'tick' ? '' : record.body): void {
    const { source, emit } = this;
    const { time, speaker } = record;
    const repeats = speaker === 'event' ? Number(record.field('count') ?? 1) : 1;
    const repeatedFor = speaker === 'event' ? parseDuration(record.field('over') ?? '') : null;
    const [utc, shift] = [fact.happenedAtUtc, this.shiftToUtc];
    const happenedAt = utc === undefined || shift === null ? null : utc - shift;

    emit({
      fact,
      time,
      timed: record.timed,
      happenedAt: repeatedFor === null ? happenedAt : time - repeatedFor,
      repeats,
      source,
      origin: this.origins.note(record, fact),
      line: record.line,
      text: fact.kind === 'tick' ? '' : record.text,
      body,
      site: siteOf(record, fact),
      speaker,
      program: record.program,
      level: record.level,
      host: record.host,
      pid: speaker === 'kubelet' ? record.pid : 0,
    });
  }
}

/** A line with no time of its own may have taken over a date from the line above. */
function isStampedWithUptime({ speaker, timed, time }: LogRecord): boolean {
  return speaker === 'kernel' && !timed && time > 0 && time < LONGEST_UPTIME;
}

function tellsOfDroppedLines(record: LogRecord): boolean {
  const { speaker, timed, program } = record;
  return speaker !== 'kubelet' && timed && LOG_DAEMON.test(program) && SUPPRESSED.test(record.message);
}

/** A runtime names no source file, and its first letters tell its wordings apart. */
function siteOf(record: LogRecord, fact: Statement): string {
  if (record.speaker === 'runtime') return record.message.slice(0, 8);
  return record.site || (fact.kind === 'signal' ? String(fact.signature) : '');
}
