import type { Spool } from '../storage/spool.js';
import { Losses } from '../model/losses.js';
import { Assembler } from './assembler.js';
import type { Clock } from './clock.js';
import { ClockSteps } from './clock-steps.js';
import { ContainerListing } from './container-listing.js';
import { DirectionCorrector } from './direction.js';
import { bareEntry, type Entry } from './entry.js';
import { Markers } from './envelopes/markers.js';
import { Unwrapper } from './envelopes/unwrapper.js';
import { type BareReader, readByShape } from './headerless.js';
import { noteLosses } from './losses.js';
import { shortened } from './overlong.js';
import { RecordReader } from './record-reader.js';
import { Rejoiner } from './rejoin.js';
import { Remarks } from './remarks.js';
import type { MarkedRecord } from './repeats.js';

/** What the middle of a log line has and prose has not: a pair, an escaped quote, an ID, a call site. */
const PIECE = /\w=\S|\\"|[\da-f]{12}|[\da-f]{4}-[\da-f]{4}|\.go:\d/;

const FILLER = /^\s*$|^[\da-f]{8} {2}[\da-f]{2} /;
/** No text has these, in whatever encoding it was misread. */
const CONTROL_CHARACTER = /[\x01-\x06\x0e-\x1a]/;

/** Turns one source's lines into records: unwrap, turn round if reversed, rejoin, assemble. */
export class LogParser {
  lines = 0;
  /** The lines that belong to some record. The rest are skipped. */
  linesRead = 0;
  /** Of the skipped lines, those that can hide no log line: blank ones, and the rows of a hex dump. */
  fillerLines = 0;
  binaryLines = 0;
  sawDescription = false;
  readonly losses = new Losses();
  readonly remarks = new Remarks();
  readonly markers: Markers;
  readonly unwrapper: Unwrapper;

  private readonly clockSteps: ClockSteps;
  private readonly listing: ContainerListing;
  private readonly direction: DirectionCorrector;
  private readonly rejoiner = new Rejoiner((entry) => this.assemble(entry));
  private readonly assembler: Assembler;
  /** The lines of an entry that was no record, in case the next entry comes from the same ones. */
  private unread = { line: 0, lines: 0 };
  /** Whether the last entry was a log line or a piece of one. */
  private afterLogLine = false;

  /** `fileUnit` is the program that the file is named after, if any. */
  constructor(
    private readonly clock: Clock,
    spool: Spool,
    sink: (record: MarkedRecord) => void,
    bareReader: BareReader = readByShape,
    private readonly fileUnit = '',
  ) {
    this.markers = new Markers(clock, this.losses);
    this.unwrapper = new Unwrapper(this.markers, this.losses, bareReader, (entry) =>
      this.applyMarkers(entry),
    );
    this.listing = new ContainerListing(sink);
    this.clockSteps = new ClockSteps(this.losses.clockSteps, (record) => {
      this.listing.noteRecord(record);
      sink(record);
    });
    clock.steps = this.losses.clockSteps;
    this.direction = new DirectionCorrector(spool, (entry) => this.rejoiner.push(entry));
    this.assembler = new Assembler(new RecordReader(clock, bareReader), (record: MarkedRecord) => {
      if (record.timed && record.speaker === 'kubelet' && record.level !== '') this.learnExcerptZone();
      if (this.markers.inExcerpt) record.repeats = this.markers.repeats.get(record.line);
      this.clockSteps.push(record);
    });
  }

  get linesSkipped(): number {
    return this.lines - this.linesRead - this.markers.excerptLines;
  }

  push(text: string): void {
    this.unwrapper.push(text, ++this.lines);
    this.remarks.findCounts(text, this.lines);
  }

  /** Passes on the latest record, unless more of it is sure to come. */
  pause(): void {
    this.unwrapper.pause();
    this.direction.decide();
    this.assembler.pause();
    this.clockSteps.flush();
  }

  end(): void {
    this.unwrapper.flush();
    this.direction.end();
    this.rejoiner.flush();
    this.assembler.flush();
    this.clockSteps.interrupt();
    this.listing.end();
    this.learnExcerptZone();
  }

  /** The prefixes may be in another zone than the node's, which only a kubelet's line shows. */
  private learnExcerptZone(): void {
    const zone = this.markers.excerptZone;
    if (zone === null) return;
    this.markers.excerptZone = null;
    if (this.clock.basis().zone !== 'log') this.clock.learnNodeZone(zone);
  }

  /** Adds what the markers above an entry said about it. */
  private applyMarkers(entry: Entry): void {
    const { markers } = this;
    if (markers.boot && entry.sender) {
      const { text, line } = markers.boot;
      markers.boot = null;
      const sender = { ...entry.sender, unit: 'kernel', pid: 0 };
      this.direction.push({ ...bareEntry(text, line), stamp: entry.stamp, sender });
    }
    if (!entry.sender?.unit)
      entry.origin = markers.foreignUnit
        ? { host: null, unit: markers.foreignUnit }
        : { host: markers.host, unit: this.fileUnit };
    this.direction.push(entry);
  }

  /** A log store gives its lines in whichever order the query asked for. */
  private isFromStore({ sender, text, message }: Entry): boolean {
    return this.unwrapper.csv.sawRows || (sender?.pid === 0 && text === message);
  }

  private noteSkipped(entry: Entry): void {
    if (FILLER.test(entry.text)) this.fillerLines += entry.lines;
    else if (entry.text.includes('\ufffd') && CONTROL_CHARACTER.test(entry.text)) this.binaryLines++;
    this.listing.noteLine(entry);
  }

  private assemble(whole: Entry): void {
    const entry = shortened(whole);
    if (entry !== whole) this.losses.counts['overlong-lines']++;
    const lines = entry.lines + (this.unread.line === entry.line ? this.unread.lines : 0);
    const read = this.assembler.push(noteLosses(entry, this.losses)) || entry.described === true;
    if (entry.described) this.sawDescription = true;
    if (read) this.linesRead += lines;
    const isPiece = !read && this.afterLogLine && !this.markers.foreignUnit && PIECE.test(entry.message);
    if (isPiece) this.losses.pieces += entry.lines;
    this.afterLogLine = (read && !entry.described) || isPiece;
    if (!read || this.isFromStore(entry)) this.clockSteps.interrupt();
    if (!read) this.noteSkipped(entry);
    if (!read || entry.described) this.remarks.findVersions(entry.message, entry.line);
    if (!read || lines !== entry.lines) this.unread = { line: entry.line, lines: read ? 0 : lines };
  }
}
