// A log mixes clocks: the journal prefix in its reader's zone, klog in the node's, neither with a
// year, and runtimes in UTC. This puts them all on one even scale, "log time", which is UTC as
// first guessed. When a later line corrects the guess, only `shift` changes: no event is revisited.
import {
  HOUR,
  type Micros,
  MINUTE,
  type Provenance,
  SECOND,
  type SetBack,
  type TimeBasis,
} from '../common/time.js';
import { Calendar } from './calendar.js';
import type { Instant, Stamp, WallStamp } from './stamp.js';
import { offsetOfWallTime, seasonalJump, type Zone, ZONE_STEP } from './zone.js';

const WIDEST_OFFSET = 14 * HOUR;
/** Two lines this close, apart from a zone offset, are taken to be neighbours in time. */
const NEIGHBOURS = 2 * MINUTE;
const MAX_OFFSET_CHANGES = 100;

export interface ClockOptions {
  now: Micros;
  year?: number | undefined;
  zone?: Zone | undefined;
}

export class Clock {
  /** The log time of the latest line, or null before the first that has one. */
  latest: Micros | null = null;
  /** Where the node's clock was set back, as far as the lines so far show. */
  steps: readonly SetBack[] = [];

  private readonly calendar: Calendar;
  private readonly zone: Zone | undefined;
  private zoneFrom: Provenance;
  private shift = 0;
  /** The main wall clock's distance from UTC: the prefix's where there is one, else klog's. */
  private offset = 0;
  /** How far klog is ahead of the main wall clock. */
  private skew = 0;
  /** A runtime's own zone, shown when no wall clock appears at all. */
  private statedOffset = 0;
  private lastStamp: WallStamp | null = null;
  private lastWall = 0;
  private pinnedToUtc = false;
  private klogSeen = false;
  private offsets: TimeBasis['offsets'] = [];

  constructor({ now, year, zone }: ClockOptions) {
    this.calendar = new Calendar(year, now);
    this.zone = zone;
    this.zoneFrom = zone ? 'option' : 'assumed';
  }

  get needsClue(): boolean {
    return this.needsZone || this.needsYear;
  }

  private get needsZone(): boolean {
    return this.zoneFrom !== 'log';
  }

  private get needsYear(): boolean {
    return this.calendar.yearFrom !== 'log';
  }

  /** The log time of a line, from its prefix and the time that the program itself wrote. */
  read(prefix: Stamp | null, own: Stamp | null): Micros | null {
    const stamp = own ?? prefix;
    if (!stamp) return this.latest;
    let time: Micros;
    if (stamp.kind === 'instant') time = this.readInstant(stamp, prefix);
    else if (own) time = this.readKlog(stamp, prefix);
    else time = this.readWall(stamp);
    // A time cut to the second would otherwise sort before the precise lines above it.
    if (this.latest !== null && time < this.latest && this.latest - time < SECOND && isCoarse(stamp))
      return this.latest;
    this.noteOffset(time);
    return (this.latest = time);
  }

  /** A date in a message that is known to be within days of its line. */
  learnYear(utc: Micros): void {
    this.revise(() => this.calendar.settleNear(utc));
  }

  /** A header's date for the end of the journal. */
  learnEnd(utc: Micros): void {
    if (this.needsYear && !this.lastStamp) this.calendar.settleBefore(utc);
  }

  /** A header's zone, which is that of the prefixes below it. */
  learnPrefixZone(offset: Micros): void {
    if (this.latest === null) this.setOffset(offset);
  }

  /** The node's zone, as a message of the latest line gives it. */
  learnNodeZone(offset: Micros): void {
    this.revise(() => this.setOffset(offset - this.skew));
  }

  /** The node's zone, if an instant in the latest line is that line's own time to within `tolerance`. */
  learnFromInstant(utc: Micros, tolerance: Micros): void {
    if (!this.lastStamp) return;
    if (this.needsYear) this.learnYear(utc);
    const offset = zoneDistance(this.lastWall, utc);
    if (offset !== null && Math.abs(this.lastWall - offset - utc) <= tolerance) {
      this.revise(() => this.setOffset(offset));
    }
  }

  /** Log time plus this is UTC. Null while the zone is unknown. */
  get shiftToUtc(): Micros | null {
    return this.zoneFrom === 'assumed' ? null : this.shift;
  }

  basis(): TimeBasis {
    return {
      shift: this.shift,
      offsets: [...this.offsets],
      year: this.calendar.yearFrom,
      zone: this.zoneFrom,
      ...(this.steps.length > 0 && { steps: [...this.steps] }),
    };
  }

  private readKlog(klog: WallStamp, prefix: Stamp | null): Micros {
    const first = !this.klogSeen;
    this.klogSeen = true;
    if (!prefix) return this.readWall(klog) - this.skew;

    const received = prefix.kind === 'wall' ? this.readWall(prefix) : this.readPrefixInstant(prefix, klog);
    const mainWall = received + this.shift + this.offset;
    const klogWall = this.calendar.wallTime(klog);
    const skew = zoneDistance(klogWall, mainWall, 2 * WIDEST_OFFSET);
    if (skew === null) return received;
    if (first && skew !== 0) {
      // What came before was shown in the prefix's zone, and --tz names the node's.
      this.offsets = [];
      if (this.zoneFrom === 'option') this.revise(() => (this.offset -= skew));
    }
    this.skew = skew;
    return received + (klogWall - skew - mainWall);
  }

  private readPrefixInstant(prefix: Instant, klog: WallStamp): Micros {
    if (this.needsZone || !this.lastStamp) {
      this.learnYear(prefix.utc);
      const offset = zoneDistance(this.calendar.wallTime(klog), prefix.utc);
      this.learnNodeZone(offset ?? prefix.offset ?? 0);
      this.pinnedToUtc = true;
      // What came before was shown in the prefix's zone.
      if (!this.lastStamp) this.offsets = [];
    } else if (Math.abs(prefix.utc - this.lastWall) > 2 * WIDEST_OFFSET) {
      this.calendar.settleNear(prefix.utc);
    }
    this.lastStamp = klog;
    this.lastWall = prefix.utc + this.offset;
    return prefix.utc - this.shift;
  }

  private readInstant(stamp: Instant, prefix: Stamp | null): Micros {
    if (prefix?.kind === 'wall') {
      const received = this.readWall(prefix);
      if (this.needsClue || Math.abs(stamp.utc - this.shift - received) > ZONE_STEP) {
        this.learnFromInstant(stamp.utc, NEIGHBOURS);
      }
      const time = stamp.utc - this.shift;
      return isCoarse(stamp) || Math.abs(time - received) > ZONE_STEP ? received : time;
    }
    if (!this.lastStamp) {
      this.pinnedToUtc = true;
      this.statedOffset = stamp.offset ?? this.zone?.(stamp.utc) ?? 0;
      this.calendar.settleNear(stamp.utc);
    } else if (this.needsZone) {
      this.learnFromInstant(stamp.utc, NEIGHBOURS);
    }
    if (!this.lastStamp) this.zoneFrom = 'log';
    return (isCoarse(stamp) && prefix ? Math.max(stamp.utc, prefix.utc) : stamp.utc) - this.shift;
  }

  private readWall(stamp: WallStamp): Micros {
    if (stamp.day === 29) this.revise(() => this.calendar.allowLeapDay(stamp));
    if (stamp.year !== null && this.needsYear) this.learnYear(this.calendar.wallTime(stamp));
    const wall = this.calendar.wallTime(stamp);
    if (!this.lastStamp) this.beginWallClock(wall);
    else if (
      Math.floor(wall / HOUR) !== Math.floor(this.lastWall / HOUR) ||
      wall < this.lastWall - ZONE_STEP
    ) {
      this.followSeason(wall);
    }
    this.lastStamp = stamp;
    this.lastWall = wall;
    return wall - this.offset - this.shift;
  }

  private beginWallClock(wall: Micros): void {
    const given = this.zone ? offsetOfWallTime(this.zone, wall, -Infinity) : null;
    if (this.latest === null) {
      if (this.needsZone) this.offset = given ?? 0;
      return;
    }
    // Only instants came before, so this line's distance from the last of them may be its zone.
    const offset = zoneDistance(wall, this.latest);
    const neighbours = offset !== null && Math.abs(wall - offset - this.latest) <= NEIGHBOURS;
    this.offset = neighbours ? offset : (given ?? this.statedOffset);
    if (!neighbours) this.zoneFrom = this.zone ? 'option' : 'assumed';
    this.offsets = [];
  }

  private followSeason(wall: Micros): void {
    if (this.zone && this.zoneFrom === 'option' && this.skew === 0) {
      this.offset = offsetOfWallTime(this.zone, wall, this.lastWall - this.offset - MINUTE);
    } else {
      this.offset += seasonalJump(this.lastWall, wall);
    }
  }

  private setOffset(offset: Micros): void {
    this.offset = offset;
    this.zoneFrom = 'log';
  }

  /** Changes what we believe of the year or zone, while lines already read keep their log time. */
  private revise(change: () => void): void {
    const before = { wall: this.lastWall, offset: this.offset, guessedZone: this.needsZone };
    change();
    if (!this.lastStamp) return;
    this.lastWall = this.calendar.wallTime(this.lastStamp);
    if (this.zone && this.zoneFrom === 'option' && this.lastWall !== before.wall) {
      this.offset = offsetOfWallTime(this.zone, this.lastWall, -Infinity) - this.skew;
    }
    // Once the zone is known, another offset means that the clocks have changed, not that we erred.
    const zoneError = before.guessedZone ? this.offset - before.offset : 0;
    if (!this.pinnedToUtc) this.shift += this.lastWall - before.wall - zoneError;
    this.offsets = this.offsets.map(({ from, offset }) => ({ from, offset: offset + zoneError }));
  }

  private noteOffset(time: Micros): void {
    const offset = this.lastStamp ? this.offset + this.skew : this.statedOffset;
    const last = this.offsets[this.offsets.length - 1];
    // Nodes in different zones that share a file would otherwise add an entry with every line.
    if (
      last &&
      (last.offset === offset || time - last.from < MINUTE || this.offsets.length >= MAX_OFFSET_CHANGES)
    )
      return;
    this.offsets.push({ from: time, offset });
  }
}

/** The zone offset that would explain two readings of one moment, or null if none could. */
function zoneDistance(wall: Micros, reference: Micros, widest = WIDEST_OFFSET): Micros | null {
  // Adding 0 turns -0 into 0.
  const distance = Math.round((wall - reference) / ZONE_STEP) * ZONE_STEP + 0;
  return Math.abs(distance) <= widest ? distance : null;
}

function isCoarse(stamp: Stamp): boolean {
  return (stamp.kind === 'wall' ? stamp.timeOfDay : stamp.utc) % SECOND === 0;
}
