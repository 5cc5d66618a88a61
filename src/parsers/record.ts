import type { Micros } from '../common/time.js';
import type { Level, LogRecord, Speaker } from '../model/record.js';
import type { Writer } from '../vocabulary/units.js';
import type { Entry, Sender } from './entry.js';
import { asEventBody } from './event-rows.js';
import { TextBody } from './fields.js';
import type { JsonBody } from './kubelet-json.js';
import type { Stamp } from './stamp.js';

/** What a program wrote, in any format, once its header has been read. */
export interface Said {
  level?: Level;
  stamp?: Stamp | null;
  /** Its own word for its process, which counts for more than its envelope's. */
  pid?: number;
  site?: string;
  body: string | JsonBody;
}

/** What a record takes from its entry. */
type Place = Pick<Entry, 'line' | 'text' | 'uptime' | 'origin'> & { sender: Omit<Sender, 'unit'> | null };

/** A record of any format. Its message, its fields and its body are each worked out once, when first asked for. */
export class ParsedRecord implements LogRecord {
  line: number;
  text: string;
  time: Micros;
  timed: boolean;
  host: string | null;
  bootId: string | null;
  machineId: string | null;
  pid: number;
  speaker: Speaker;
  program: string;
  inKubeletUnit = false;
  level: Level;
  site: string;
  readonly json: JsonBody | null;

  /** What follows the header. It is null for JSON, until `body` is read. */
  written: string | null;
  private known: TextBody | JsonBody | null = null;

  constructor(entry: Place, time: Micros | null, writer: Writer, { level = '', pid, site = '', body }: Said) {
    this.line = entry.line;
    this.text = entry.text;
    this.speaker = writer.speaker;
    this.program = writer.program;
    this.time = time ?? entry.uptime ?? 0;
    this.timed = time !== null;
    this.host = (entry.sender ?? entry.origin)?.host ?? null;
    this.bootId = entry.sender?.bootId ?? null;
    this.machineId = entry.sender?.machineId ?? null;
    this.pid = pid ?? entry.sender?.pid ?? 0;
    this.level = level;
    this.site = site;
    this.written = typeof body === 'string' ? body : null;
    this.json = typeof body === 'string' ? null : body;
  }

  get message(): string {
    return this.content.message;
  }

  get hasFields(): boolean {
    return this.content.hasFields;
  }

  get body(): string {
    return (this.written ??= this.json?.toBody() ?? '');
  }

  get words(): string {
    return this.json?.afterTime ?? this.body;
  }

  field(key: string): string | null {
    return this.content.get(key);
  }

  /** Adds a continuation line. The record has not been passed on yet, so nothing has read its message. */
  append(line: string): void {
    this.text += `\n${line}`;
    this.written = `${this.body}\n${line}`;
  }

  private get content(): TextBody | JsonBody {
    if (this.known) return this.known;
    const event = asEventBody(this.json?.message ?? this.body);
    return (this.known = event === null ? (this.json ?? new TextBody(this.body)) : new TextBody(event));
  }
}
