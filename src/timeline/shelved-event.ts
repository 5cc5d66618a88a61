import { type PackedEvents, unpackEvents } from './packed-events.js';
import type { Micros } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import type { Shelved } from '../storage/shelf.js';

/**
 * An event that keeps in memory only when and where it was, which is what judging asks again and again. The rest is
 * read from the shelf each time, and a spread would lose it.
 */
export class ShelvedEvent implements LogEvent {
  readonly time: Micros;
  readonly timed: boolean;
  readonly happenedAt: Micros | null;
  readonly source: number;
  readonly line: number;
  readonly speaker: LogEvent['speaker'];

  /** It is one of several that were shelved together. */
  constructor(
    event: LogEvent,
    private readonly stored: Shelved<PackedEvents>,
    private readonly index: number,
  ) {
    this.time = event.time;
    this.timed = event.timed;
    this.happenedAt = event.happenedAt;
    this.source = event.source;
    this.line = event.line;
    this.speaker = event.speaker;
  }

  get fact(): LogEvent['fact'] {
    return this.whole.fact;
  }

  get text(): LogEvent['text'] {
    return this.whole.text;
  }

  get body(): LogEvent['body'] {
    return this.whole.body;
  }

  get site(): LogEvent['site'] {
    return this.whole.site;
  }

  get program(): LogEvent['program'] {
    return this.whole.program;
  }

  get level(): LogEvent['level'] {
    return this.whole.level;
  }

  get host(): LogEvent['host'] {
    return this.whole.host;
  }

  get pid(): LogEvent['pid'] {
    return this.whole.pid;
  }

  get origin(): LogEvent['origin'] {
    return this.whole.origin;
  }

  get repeats(): LogEvent['repeats'] {
    return this.whole.repeats;
  }

  private get whole(): LogEvent {
    return unpackEvents(this.stored())[this.index] as LogEvent;
  }
}
