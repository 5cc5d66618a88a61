import type { Level, Speaker } from '../model/record.js';
import { ETCD_CALLER } from '../vocabulary/source-files.js';
import type { Writer } from '../vocabulary/units.js';
import { EVENT_MESSAGE, GO_CRASH } from '../vocabulary/wordings.js';
import type { Clock } from './clock.js';
import type { Entry, EventRow } from './entry.js';
import { afterUptime } from './envelopes/dmesg.js';
import { parseTestRow } from './event-rows.js';
import { unescape } from './go-quote.js';
import { type BareReader, CALL_SITE } from './headerless.js';
import { type KlogLine, parseKlog } from './klog.js';
import { type JsonLine, parseKubeletJson } from './kubelet-json.js';
import { parseLogrus, withQuotedMessage } from './logrus.js';
import { parseOwnFormat, TALOS } from './own-formats.js';
import { ParsedRecord } from './record.js';
import { OBSERVED_PANIC, type Stream, Streams } from './speakers.js';
import type { Stamp } from './stamp.js';
import { TalosServices } from './talos-services.js';
import { learnFromMessage } from './time-clues.js';
import { UnitStatus } from './unit-status.js';

/** Some wrappers put their own word before the header: `info E0113 …`. */
const WRAPPER_WORD = /^ *(?:[a-z]{3,7} )?(?=[IWEF]\d{4} )/;
const EXCERPT_EVENT = `event: "${EVENT_MESSAGE}" `;
/** Talos prints the properties of a kernel message below it. */
const KERNEL_PROPERTY = /^ (?:SUBSYSTEM|DEVICE)=\S+$/;
/** How a Go command prints the error that ends it. */
const EXIT_ERROR = 'Error: ';
const EVENT: Writer = { speaker: 'event', program: '' };
const SYSTEMD: Writer = { speaker: 'systemd', program: 'systemd' };
const KERNEL: Writer = { speaker: 'kernel', program: 'kernel' };

/** Reads the message of an entry, by whichever header it has. */
export class RecordReader {
  private readonly streams = new Streams();
  private readonly unitStatus = new UnitStatus();
  private readonly talosServices = new TalosServices();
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
    if (json) {
      const writer = this.streamOf(entry).writerOfKlog(0, json.site, message);
      const record = this.record(entry, json.stamp, writer, json.level, json);
      record.site = json.site;
      return record;
    }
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
      return this.record(entry, null, EVENT, 'I', message.replace(/^event: /, ''));
    // A file's name says who wrote its log lines, but not that every line is one.
    if (sender && kind === 'kubelet') return this.fromHeaderless(entry, owner, '', message);
    if (sender && !stream.isShared) return this.record(entry, null, owner, '', message);

    const text = message.trim();
    const state = sender ? undefined : this.unitStatus.read(text);
    if (state !== undefined) return this.record(entry, null, SYSTEMD, '', state);
    const service = sender ? undefined : this.talosServices.read(text);
    if (service !== undefined) return this.record(entry, null, TALOS, '', service);
    const known = this.readBare(text);
    // Any Go program can panic: only a unit that runs the kubelet takes it down.
    const foreignCrash = GO_CRASH.test(text) && sender?.unit && !stream.runsKubelet;
    if (known && !foreignCrash)
      return this.fromHeaderless(entry, writerCalled(known.speaker, stream), known.level, known.body);
    const exited = text.startsWith(EXIT_ERROR) && stream.writerOfExit(text);
    if (exited) return this.record(entry, null, exited, 'F', text.slice(EXIT_ERROR.length));
    return sender ? this.record(entry, null, owner, '', message) : null;
  }

  /** Whose crash it was shows only once its stack has been read. */
  complete(record: ParsedRecord, entry: Entry): ParsedRecord {
    if (record.speaker !== 'kubelet') return record;
    const stream = this.streamOf(entry);
    if (stream.hasRecoveredFrom(record)) return Object.assign(record, stream.other());
    if (record.inKubeletUnit) return record;
    if (record.level === '' && GO_CRASH.test(record.body))
      return Object.assign(record, stream.writerOfCrash(record.body));
    stream.hasKubeletLines = true;
    return record;
  }

  private fromLogrus(entry: Entry): ParsedRecord | null {
    const line = parseLogrus(entry.message);
    if (!line) return null;
    const { stamp, level, caller } = line;
    const body = withQuotedMessage(line.body);
    const stream = this.streamOf(entry);
    if (caller === undefined) return this.record(entry, stamp, stream.writerOfLogrus(body), level, body);
    const record = this.record(
      entry,
      stamp,
      stream.other(ETCD_CALLER.test(caller) ? 'etcd' : ''),
      level,
      body,
    );
    record.site = caller.slice(caller.lastIndexOf('/') + 1);
    return record;
  }

  private fromOwnFormat(entry: Entry): ParsedRecord | null {
    const line = parseOwnFormat(entry.message);
    if (!line) return null;
    // A plugin may state no zone and keep another than the node's, which must not move the clock.
    const isSafe = line.stamp?.kind === 'instant' || (line.writer.speaker !== 'other' && !entry.stamp);
    return this.record(entry, isSafe ? line.stamp : null, line.writer, line.level, line.body);
  }

  /** Only some forms of the kernel's log have levels, so none is used. */
  private fromKernel(entry: Entry): ParsedRecord {
    const { message, uptime, sender } = entry;
    const record = this.record(entry, null, KERNEL, '', afterUptime(message));
    // dmesg reaches back to the boot, whatever was pasted above it.
    if (entry.stamp) this.datedKernelLine = entry.line;
    else if (sender?.host === null) {
      // `dmesg -H` dates the first line of each minute, and so the lines right below it.
      if (uptime === undefined && this.datedKernelLine === entry.line - 1) this.datedKernelLine = entry.line;
      else Object.assign(record, { timed: false, time: uptime ?? 0 });
    }
    return record;
  }

  private fromHeaderless(entry: Entry, writer: Writer, level: Level, text: string): ParsedRecord {
    const [head = '', site = ''] = CALL_SITE.exec(text) ?? [];
    const record = this.record(entry, null, writer, level, text.slice(head.length));
    record.site = site;
    return record;
  }

  private fromEventRow(entry: Entry, row: EventRow): ParsedRecord {
    const record = this.record({ ...entry, stamp: row.stamp }, null, EVENT, 'I', row.body);
    record.time -= row.age ?? 0;
    record.host = row.host;
    record.site = row.site;
    return record;
  }

  private fromKlog(entry: Entry, { level, stamp, pid, site, body: written }: KlogLine): ParsedRecord {
    // A line copied out of a JSON string has one level of escapes too many.
    const body = written.startsWith('\\"') ? unescape(written) : written;
    // In a process that the kubelet shares, any component's fatal line ends the kubelet too.
    const stream = this.streamOf(entry);
    const isFatal = level === 'F' || body.startsWith('"leaderelection lost');
    const takesKubeletDown = stream.sharesProcess && (isFatal || OBSERVED_PANIC.test(body));
    const writer = takesKubeletDown ? stream.kubelet : stream.writerOfKlog(pid, site, body, isFatal);
    const record = this.record(entry, stamp, writer, level, body);
    record.pid = pid;
    record.site = site;
    if (this.clock.needsClue && record.speaker === 'kubelet') learnFromMessage(this.clock, body, stamp);
    return record;
  }

  private record(
    entry: Entry,
    own: Stamp | null,
    writer: Writer,
    level: Level,
    said: string | JsonLine,
  ): ParsedRecord {
    const time = this.clock.read(entry.stamp, own);
    const record =
      typeof said === 'string'
        ? new ParsedRecord(entry, time, writer, level, said, null)
        : new ParsedRecord(entry, time, writer, level, null, said);
    // A line in an envelope was logged where it stands. Pasted text may be from any time.
    record.timed &&= own !== null || entry.stamp !== null || entry.sender !== null;
    record.inKubeletUnit = this.streamOf(entry).runsKubelet;
    return record;
  }

  private streamOf({ sender, origin }: Entry): Stream {
    return this.streams.of(sender && sender.unit !== '' ? sender.unit : (origin?.unit ?? ''));
  }
}

function writerCalled(speaker: Speaker, stream: Stream): Writer {
  if (speaker === 'kubelet') return stream.kubelet;
  return speaker === 'kernel' ? KERNEL : { speaker, program: '' };
}

function parseKlogAfterWord(message: string): KlogLine | null {
  const word = WRAPPER_WORD.exec(message)?.[0];
  return word ? parseKlog(message.slice(word.length)) : null;
}
