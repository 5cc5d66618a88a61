import type { LogEvent } from '../../model/event.js';
import type { QuotedLine, Timestamp } from '../../model/report.js';
import {
  asLogged,
  formatTimestamp,
  MINUTE,
  offsetAt,
  type Micros,
  type TimeBasis,
} from '../../common/time.js';
import type { LogText } from '../log-text.js';
import type { Span } from '../../common/spans.js';

const LONGEST_QUOTE = 4000;

/** What every part of a report needs in order to write down a time or a line. */
export class Context {
  constructor(
    readonly basis: TimeBasis,
    private readonly sourceNames: readonly string[],
    readonly text: LogText,
    /** On the scale of the report's timestamps. */
    readonly window?: Span,
  ) {}

  timestamp(time: Micros): Timestamp {
    return formatTimestamp(
      this.instant(time),
      this.basis.zone === 'assumed' ? null : offsetAt(this.basis, asLogged(this.basis, time)),
    );
  }

  /** As journalctl takes it. It reads a time without a zone as the node's own, which need not be the report's. */
  minuteBefore({ time, source }: LogEvent): string {
    const hasZone = this.basis.zone !== 'assumed' && !this.basis.zoneless?.includes(source);
    const start = hasZone ? formatTimestamp(this.instant(time - MINUTE), 0) : this.timestamp(time - MINUTE);
    return start.slice(0, 16).replace('T', ' ') + (hasZone ? ' UTC' : '');
  }

  /** Whether a moment or a stretch touches it. */
  isInWindow(first: Micros | null, last = first): boolean {
    if (!this.window) return true;
    if (first === null) return false;
    const ends = [this.instant(first), this.instant(last ?? first)];
    return Math.min(...ends) <= this.window.to && Math.max(...ends) >= this.window.from;
  }

  timestampIfAny(time: Micros | null | undefined): Timestamp | null {
    return time == null ? null : this.timestamp(time);
  }

  timeOf({ time, timed }: Pick<LogEvent, 'time' | 'timed'>): Timestamp | null {
    return timed ? this.timestamp(time) : null;
  }

  placeOf({ source, line }: LogEvent): Pick<QuotedLine, 'source' | 'line'> {
    return { source: this.sourceNames[source] ?? '', line };
  }

  quote(event: LogEvent): QuotedLine {
    return {
      ...this.placeOf(event),
      time: this.timeOf(event),
      text: this.text.quote(event.text, LONGEST_QUOTE),
      message: this.text.quote(event.body, LONGEST_QUOTE),
    };
  }

  /** UTC, or the time as it reads where the zone is unknown. */
  private instant(time: Micros): Micros {
    const { basis } = this;
    const logged = asLogged(basis, time);
    return logged + basis.shift + (basis.zone === 'assumed' ? offsetAt(basis, logged) : 0);
  }
}
