import type { LogEvent } from '../model/event.js';

/** Lines of one kind that belong on no timeline. A harmless kind's name is its template. */
export interface Lines {
  template: string;
  count: number;
  first: LogEvent;
  last: LogEvent;
}

export type Tally = Map<string, Lines>;

export function countLine(tally: Tally, template: string, event: LogEvent, key = template): void {
  const lines = tally.get(key);
  if (!lines) return void tally.set(key, { template, count: event.repeats, first: event, last: event });
  lines.count += event.repeats;
  if (event.time >= lines.last.time) lines.last = event;
}
