import type { Writer } from '../vocabulary/units.js';
import { EVENT_MESSAGE, GO_CRASH } from '../vocabulary/wordings.js';
import type { Clock } from './clock.js';
import type { Entry } from './entry.js';
import { UPTIME } from './envelopes/dmesg.js';
import { eventBody, parseTestRow, type Row } from './event-rows.js';
import { unescape } from './go-quote.js';
import { CALL_SITE, type Bare, type BareReader } from './headerless.js';
import { type KlogLine, parseKlog } from './klog.js';
import { parseKubeletJson } from './kubelet-json.js';
import { parseLogrus } from './logrus.js';
import { cut } from './overlong.js';
import { parseOwnFormat } from './own-formats.js';
import { ParsedRecord, type Said } from './record.js';
import { ServiceStates } from './service-states.js';
import { Stream } from './speakers.js';
import { learnFromMessage } from './time-clues.js';

/** Some wrappers put their own word before the header: `info E0113 …`. */
const WRAPPER_WORD = /^ *(?:[a-z]{3,7} )?(?=[IWEF]\d{4} )/;
const EXCERPT_EVENT = `event: "${EVENT_MESSAGE}" `;
/** Talos prints the properties of a kernel message below it. */
const KERNEL_PROPERTY = /^ (?:SUBSYSTEM|DEVICE)=\S+$/;
/** How a Go command prints the error that ends it. */
const EXIT_ERROR = 'Error: ';
const EVENT: Writer = { speaker: 'event', program: '' };
const KERNEL: Writer = { speaker: 'kernel', program: 'kernel' };

/** A node's own services come first, and what is known of them must outlast any number of passing units. */
const MOST_UNITS = 1000;

/** Reads the message of an entry, by whichever header it has. */
export class RecordReader {
  private readonly streams = new Map<string, Stream>();
  private readonly services = new ServiceStates();
  private latest: Stream | undefined;
  private datedKernelLine = -1;

  constructor(
    private readonly clock: Clock,
    private readonly readBare: BareReader,
  ) {}

  /** A message that begins a record: klog, JSON, logrus, a program's own format or an Event row. */
  withHeader(entry: Entry): ParsedRecord | null {
    if (entry.event) return this.fromEventRow(entry, entry.event);
    const { message } = entry;
    const klog = parseKlog(message) ?? parseKlogAfterWord(message);
    if (klog) return this.fromKlog(entry, klog);

    const json = message.startsWith('{') ? parseKubeletJson(message) : null;
    if (json) return this.record(entry, this.streamOf(entry).writerOfKlog(0, json.site ?? '', message), json);
    const known = this.fromLogrus(entry) ?? this.fromOwnFormat(entry);
    if (known) return known;
    const row = entry.sender ? null : parseTestRow(message);
    return row && this.fromEventRow(entry, row);
  }

  /** A message with no header: a log line only if its envelope or its wording says so. */
  withoutHeader(entry: Entry): ParsedRecord | null {
    const { sender, message } = entry;
    const stream = this.streamOf(entry);
    const { kind, owner } = stream;
    if (kind === 'other' && !sender) return null;
    if (kind === 'kernel' || KERNEL_PROPERTY.test(message)) return this.fromKernel(entry);
    // An excerpt keeps Event rows in this form.
    if (sender?.unit === 'event' || message.startsWith(EXCERPT_EVENT))
      return this.record(entry, EVENT, { level: 'I', body: message.replace(/^event: /, '') });
    // A file's name says who wrote its log lines, but not that every line is one.
    if (sender && kind === 'kubelet')
      return this.fromBare(entry, { speaker: kind, level: '', body: message });
    if (sender && !stream.isShared) return this.record(entry, owner, { body: message });

    const text = message.trim();
    const state = sender ? null : this.services.read(text);
    if (state) return this.record(entry, state.writer, state);
    const known = this.readBare(text);
    // Any Go program can panic: only a unit that runs the kubelet takes it down.
    const foreignCrash = GO_CRASH.test(text) && sender?.unit && !stream.runsKubelet;
    if (known && !foreignCrash) return this.fromBare(entry, known);
    const exited = text.startsWith(EXIT_ERROR) && stream.writerOfExit(text);
    if (exited) return this.record(entry, exited, { level: 'F', body: text.slice(EXIT_ERROR.length) });
    return sender ? this.record(entry, owner, { body: message }) : null;
  }

  /** Whose crash it was shows only once its stack has been read. */
  complete(record: ParsedRecord, entry: Entry): ParsedRecord {
    if (record.speaker === 'kubelet') this.streamOf(entry).review(record);
    return record;
  }

  private fromLogrus(entry: Entry): ParsedRecord | null {
    const line = parseLogrus(entry.message);
    if (!line) return null;
    const stream = this.streamOf(entry);
    const writer = line.zapOf === undefined ? stream.writerOfLogrus(line.body) : stream.other(line.zapOf);
    return this.record(entry, writer, line);
  }

  private fromOwnFormat(entry: Entry): ParsedRecord | null {
    const line = parseOwnFormat(entry.message);
    if (!line) return null;
    // A plugin may state no zone and keep another than the node's, which must not move the clock.
    const isSafe = line.stamp?.kind === 'instant' || (line.writer.speaker !== 'other' && !entry.stamp);
    return this.record(entry, line.writer, isSafe ? line : { ...line, stamp: null });
  }

  /** Only some forms of the kernel's log have levels, so none is used. */
  private fromKernel(entry: Entry): ParsedRecord {
    const { message, uptime, sender } = entry;
    const record = this.record(entry, KERNEL, { body: message.replace(UPTIME, '') });
    // dmesg reaches back to the boot, whatever was pasted above it.
    if (entry.stamp) this.datedKernelLine = entry.line;
    else if (sender?.host === null) {
      // `dmesg -H` dates the first line of each minute, and so the lines right below it.
      if (uptime === undefined && this.datedKernelLine === entry.line - 1) this.datedKernelLine = entry.line;
      else Object.assign(record, { timed: false, time: uptime ?? 0 });
    }
    return record;
  }

  private fromBare(entry: Entry, { speaker, level, body }: Bare): ParsedRecord {
    const [head = '', site = ''] = CALL_SITE.exec(body) ?? [];
    const other = speaker === 'kernel' ? KERNEL : { speaker, program: '' };
    const writer = speaker === 'kubelet' ? this.streamOf(entry).kubelet : other;
    return this.record(entry, writer, { level, site, body: body.slice(head.length) });
  }

  private fromEventRow(entry: Entry, row: Row): ParsedRecord {
    const said = { level: 'I', site: row.site, body: cut(eventBody(row)) } as const;
    const record = this.record({ ...entry, stamp: row.stamp ?? null }, EVENT, said);
    record.time -= row.age ?? 0;
    record.host = row.host || null;
    return record;
  }

  private fromKlog(entry: Entry, line: KlogLine): ParsedRecord {
    // A line copied out of a JSON string has one level of escapes too many.
    if (line.body.startsWith('\\"')) line.body = unescape(line.body);
    const { level, stamp, pid, site, body } = line;
    const record = this.record(entry, this.streamOf(entry).writerOfKlog(pid, site, body, level), line);
    if (this.clock.needsClue && record.speaker === 'kubelet') learnFromMessage(this.clock, body, stamp);
    return record;
  }

  private record(entry: Entry, writer: Writer, said: Said): ParsedRecord {
    const own = said.stamp ?? null;
    const record = new ParsedRecord(entry, this.clock.read(entry.stamp, own), writer, said);
    // A line in an envelope was logged where it stands. Pasted text may be from any time.
    record.timed &&= own !== null || entry.stamp !== null || entry.sender !== null;
    record.inKubeletUnit = this.streamOf(entry).runsKubelet;
    return record;
  }

  private streamOf({ sender, origin }: Entry): Stream {
    const unit = sender?.unit || (origin?.unit ?? '');
    if (unit === this.latest?.unit) return this.latest;
    const known = this.streams.get(unit);
    const stream = known ?? new Stream(unit);
    if (!known && this.streams.size >= MOST_UNITS) return stream;
    if (!known) this.streams.set(unit, stream);
    return (this.latest = stream);
  }
}

function parseKlogAfterWord(message: string): KlogLine | null {
  const word = WRAPPER_WORD.exec(message)?.[0];
  return word ? parseKlog(message.slice(word.length)) : null;
}
