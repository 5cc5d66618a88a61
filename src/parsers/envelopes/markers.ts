// Lines that are no log lines, but say something about those that follow.
import { type Micros, parseTimestamp } from '../../common/time.js';
import type { Losses } from '../../model/losses.js';
import { FOREIGN_SECTION } from '../../vocabulary/paths.js';
import { describeUnit } from '../../vocabulary/units.js';
import type { Clock } from '../clock.js';
import { hostName } from '../entry.js';
import { readRepeats, type Repeats } from '../repeats.js';
import { offsetOfAbbreviation } from '../zone.js';

const JOURNAL_DATES =
  /^-- (?:Logs|Journal) begins? at \S+ (\S+ \S+) ([^\s,.]+)(?:, ends? at \S+ (\S+ \S+) ([^\s,.]+))?/;
const GLOG_DATE = /^Log file created at: (\d{4})\/(\d\d)\/(\d\d) (\S+)/;
/** `minikube logs`, and `tail` with several files. */
const SECTION = /^(?:\* )?==> (.+) <==$/;
const EXCERPT_START = /^-- Start: (\S+) \(year (\w+)/;
const EXCERPT_GAP = /^-- ([\d,]+) entr\w+ left out --$/;
/** A row of the page that Go's file server makes of a folder. */
const FOLDER_LINK = /^<a href="[^"]+">[^<]+<\/a>$/;
const MARKER = /^(?:-- |░░|Log file created|Running on machine: |(?:\* )?==> )/;

export class Markers {
  /** The machine that a glog header names. */
  host: string | null = null;
  /** In a report's section for another component, whose klog lines are not the kubelet's: its unit. */
  foreignUnit: string | null = null;
  sawNoEntries = false;
  sawFolderListing = false;
  inExcerpt = false;
  /** An excerpt's header and gap marks. */
  excerptLines = 0;
  /** By an excerpt's own account. */
  entriesLeftOut = 0;
  /** The node's zone, by an excerpt's header. */
  excerptZone: Micros | null = null;
  /** An excerpt's loops, by the line that each repeats. */
  readonly repeats = new Map<number, Repeats>();
  /** A boot marker, until the next entry gives it a time. */
  boot: { text: string; line: number } | null = null;

  constructor(
    private readonly clock: Clock,
    private readonly losses: Losses,
  ) {}

  /** Returns false for any other line. */
  take(text: string, line: number): boolean {
    this.sawFolderListing ||= FOLDER_LINK.test(text);
    if (!MARKER.test(text)) return false;
    if (/^-- (?:Boot [0-9a-f]+|Reboot) --/.test(text)) this.boot = { text, line };
    if (text.startsWith('Running on machine: ')) this.host = hostName(text.split(': ')[1]?.trim());
    this.sawNoEntries ||= text.startsWith('-- No entries --');

    const section = SECTION.exec(text)?.[1];
    if (section !== undefined) this.foreignUnit = foreignUnitOf(section);
    const created = GLOG_DATE.exec(text);
    const createdAt = created && parseTimestamp(`${created.slice(1, 4).join('-')} ${created[4] ?? ''}`);
    if (createdAt) this.clock.learnYear(createdAt.utc);
    this.readJournalDates(text);
    this.readExcerptHeader(text);
    const repeats = this.inExcerpt && readRepeats(text);
    if (repeats) this.repeats.set(line + 1, repeats);
    return true;
  }

  private readExcerptHeader(text: string): void {
    this.inExcerpt ||= text.startsWith('-- klf excerpt --');
    if (this.inExcerpt) this.losses.counts.excerpt = 1;
    if (this.inExcerpt && !this.boot && text.endsWith(' --')) this.excerptLines++;
    this.entriesLeftOut += Number(EXCERPT_GAP.exec(text)?.[1]?.replaceAll(',', '') ?? 0);
    const [, stamp = '', year] = EXCERPT_START.exec(text) ?? [];
    const start = parseTimestamp(stamp);
    if (start) this.excerptZone = start.offset;
    if (start && year === 'known') this.clock.learnYear(start.utc);
  }

  /** The dates span the whole journal, so only the end says anything about the year. */
  private readJournalDates(text: string): void {
    const [, , firstZone, end = '', zone = firstZone] = JOURNAL_DATES.exec(text) ?? [];
    const endsAt = parseTimestamp(end);
    if (endsAt) this.clock.learnEnd(endsAt.utc);
    const offset = zone === undefined ? null : offsetOfAbbreviation(zone);
    if (offset !== null && zone === firstZone) this.clock.learnPrefixZone(offset);
  }
}

function foreignUnitOf(section: string): string | null {
  if (!FOREIGN_SECTION.test(section)) return null;
  const [name = ''] = section.split(' ', 1);
  return describeUnit(name).kind === 'other' ? name : 'other';
}
