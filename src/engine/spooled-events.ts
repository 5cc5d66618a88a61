import { deserialize, serialize } from 'node:v8';
import type { LogEvent } from '../model/event.js';
import { SpooledList } from '../storage/spooled-list.js';
import { type PackedEvents, packEvents, unpackEvents } from '../timeline/packed-events.js';

export class SpooledEvents extends SpooledList<LogEvent> {
  protected override pack(events: LogEvent[]): Buffer {
    return serialize(packEvents(events));
  }

  protected override unpack(bytes: Buffer): LogEvent[] {
    return unpackEvents(deserialize(bytes) as PackedEvents);
  }
}
