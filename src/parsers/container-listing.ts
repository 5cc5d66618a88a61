// The table of `crictl ps` or `docker ps`. It gives only ages, so its rows wait for a time to count back
// from: the time of day that `uptime` printed in the same report, on the date of the kubelet's last line.
import { DAY, HOUR, type Micros, MINUTE, parseDuration, timeOfDayAt } from '../common/time.js';
import type { LogRecord } from '../model/record.js';
import { bareEntry, type Entry } from './entry.js';
import { firstMatch } from './layouts.js';
import { ParsedRecord } from './record.js';

/** The message of the record that a row becomes. */
export const LISTED_RUNNING = 'Listed as running';

const AGE = String.raw`(?<count>\d+|About an?|Less than a) (?<unit>second|minute|hour|day)s?`;
const HEADER = /^CONTAINER(?: ID)? +IMAGE +(?:COMMAND +)?CREATED /;
const ROWS = [
  String.raw`^(?<id>[0-9a-f]{12,64}) +\S+ +${AGE} ago +Running +(?<container>\S+) +\d+ +[0-9a-f]{12,64} +(?<pod>[a-z0-9.-]+)(?: +(?<namespace>[a-z0-9-]+))?\s*$`,
  String.raw`^(?<id>[0-9a-f]{12,64}) .{1,500} Up ${AGE} +k8s_(?<container>[a-z0-9-]+)_(?<pod>[a-z0-9.-]+)_(?<namespace>[a-z0-9-]+)_(?<uid>[0-9a-f-]{32,36})_\d+\s*$`,
].map((source) => new RegExp(source));
const UPTIME = /^(?:\*? {1,2})?(\d\d:\d\d:\d\d) +up .{1,60}load average/;
/** The parts of a report are collected one after another, in any order. */
const COLLECTING = 5 * MINUTE;
/** After a longer silence, a time of day does not tell the date. */
const LONGEST_SILENCE = 12 * HOUR;
const MOST_ROWS = 2000;

export class ContainerListing {
  private rows: { entry: Entry; age: Micros; body: string }[] | null = null;
  private uptime: { entry: Entry; timeOfDay: Micros } | null = null;
  private kubelet: { from: Micros; last: LogRecord } | null = null;

  constructor(private readonly emit: (record: LogRecord) => void) {}

  /** Takes a line that is no part of any log. */
  noteLine({ text, line }: Entry): void {
    if (HEADER.test(text)) {
      // A second table begins another report.
      if (this.rows) this.end();
      this.rows = [];
    }
    const entry = bareEntry(text, line);
    const time = UPTIME.exec(text)?.[1];
    if (time) this.uptime = { entry, timeOfDay: timeOfDayAt(time, 0) };
    if (!this.rows || this.rows.length >= MOST_ROWS) return;
    const row = firstMatch(ROWS, text)?.groups;
    if (!row) return;
    const { count = '', unit = '', ...fields } = row;
    const units = count.startsWith('Less') ? 0 : count.startsWith('About') ? 1 : count;
    const age = parseDuration(`${units}${unit.charAt(0)}`) ?? 0;
    const pairs = ['id', 'container', 'pod', 'namespace', 'uid'].map(
      (key) => `listed_${key}=${JSON.stringify(fields[key] ?? '')}`,
    );
    this.rows.push({ entry, age, body: `"${LISTED_RUNNING}" ${pairs.join(' ')}` });
  }

  noteRecord(record: LogRecord): void {
    if (record.speaker !== 'kubelet' || !record.timed) return;
    this.kubelet ??= { from: record.time, last: record };
    this.kubelet.last = record;
  }

  end(): void {
    const { rows, uptime, kubelet } = this;
    this.rows = this.uptime = this.kubelet = null;
    if (!rows?.length || !uptime || !kubelet) return;
    const earliest = kubelet.last.time - COLLECTING;
    const now = earliest + ((((uptime.timeOfDay - earliest) % DAY) + DAY) % DAY);
    if (now - kubelet.last.time > LONGEST_SILENCE) return;
    const say = (entry: Entry, time: Micros, body: string) => {
      const record = new ParsedRecord(entry, time, { speaker: 'runtime', program: '' }, { level: 'I', body });
      const { host, bootId, machineId } = kubelet.last;
      this.emit(Object.assign(record, { host, bootId, machineId }));
    };
    // An older start would stretch the log back over a time that it does not show.
    const recent = rows.filter(({ age }) => now - age >= kubelet.from).sort((a, b) => b.age - a.age);
    for (const { entry, age, body } of recent) say(entry, now - age, body);
    say(uptime.entry, now, uptime.entry.text);
  }
}
