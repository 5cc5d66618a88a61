import { maxBy } from '../common/collections.js';
import { shared } from '../common/remember.js';
import { countWhile, type Span } from '../common/spans.js';
import type { Micros } from '../common/time.js';
import type { Fact, Kind, LogEvent } from '../model/event.js';
import type { KnownCause, SignalRole, Signature } from '../model/signature.js';

const MOST_REASONS = 12;

interface SiteCount {
  site: string;
  count: number;
  latest: Micros;
}

/** When and where a step happened once more. */
export type Occurrence = Pick<LogEvent, 'time' | 'source' | 'line' | 'site' | 'repeats'>;

/** One that is not sure counts only once it has lasted. */
export interface Success {
  event: LogEvent;
  isSure: boolean;
}

/** An event and its repeats: a count with the first and the last line. */
export class Step<Of extends Kind = Kind> {
  first: LogEvent<Of>;
  last: LogEvent<Of>;
  /** Most steps happen once, and need no count. */
  counts: SiteCount[] | undefined;
  /** Set once its opposite has happened, so that the next event like it is news. */
  isClosed = false;
  /** Every time it happened. Kept only where a story is to be cut at the edges of a window. */
  occurrences: Occurrence[] | undefined;

  constructor(
    event: LogEvent<Of>,
    /** Which of the node's kubelet runs it began in. */
    readonly run: number,
  ) {
    this.first = this.last = event;
  }

  /** What its first line says. */
  get fact(): Fact<Of> {
    return this.first.fact;
  }

  get sites(): SiteCount[] {
    const { counts, first } = this;
    return counts ?? [{ site: first.site, count: first.repeats, latest: first.time }];
  }

  get time(): Micros {
    return this.first.time;
  }

  list({ time, timed, source, line, site, repeats }: LogEvent): void {
    if (timed) (this.occurrences ??= []).push({ time, source, line, site, repeats });
  }

  /** Whether the event counted, and was not a copy of one that has. */
  repeat(event: LogEvent<Of>): boolean {
    // A message quoted without its time is most likely a copy of one that has it.
    if (!event.timed && this.first.timed) return false;
    if (event.timed && !this.first.timed) {
      this.first = this.last = event;
      this.counts = [];
    }
    this.counts ??= this.sites;
    const counted = this.counts.find(({ site }) => site === event.site);
    const pastedTwice =
      counted && event.timed && event.time >= this.first.time && event.time <= counted.latest;
    if (pastedTwice && !isKernelBurst(this.last, event)) return false;
    if (counted) {
      counted.count += event.repeats;
      counted.latest = Math.max(counted.latest, event.time);
    } else {
      this.counts = this.counts.concat({ site: event.site, count: event.repeats, latest: event.time });
    }
    if (event.time >= this.last.time) this.last = event;
    else if (event.time < this.first.time) this.first = event;
    return true;
  }
}

/** The lines that a rule's signatures matched for one subject, role and cause, without a long pause. */
export class Signal extends Step<'signal'> {
  /** The longest duration that its lines give, such as a back-off that a restart has since reset. */
  longest = 0;
  /** Its error lines, which are listed as unexplained if no finding covers them. */
  errors: { count: number; example: LogEvent<'signal'> } | null = null;

  /** Its commonest reasons, each with the first line that gives it and the time of the last. */
  reasons: { key: string; count: number; latest: Micros; example: LogEvent<'signal'> }[] = [];
  /** The longest pause between two of its lines, which is how often it is retried. */
  longestPause = 0;
  /** For a node's failure, the first line after its last that shows its operation working. */
  success: Success | null = null;
  /** The kinds of success that have been seen since its first line. */
  relapsedAfter: Set<Kind> | undefined;

  constructor(
    event: LogEvent<'signal'>,
    run: number,
    readonly signature: Signature,
  ) {
    super(event, run);
    this.measure(event);
  }

  get subject(): string {
    return this.fact.subject;
  }

  get role(): SignalRole {
    return this.signature.role;
  }

  get cause(): KnownCause | undefined {
    const isOwn = ({ id }: KnownCause) => id === this.fact.cause;
    return this.signature.causes.find(isOwn) ?? this.signature.sharedCauses.find(isOwn);
  }

  override repeat(event: LogEvent<'signal'>): boolean {
    const pause = event.timed && this.last.timed ? event.time - this.last.time : 0;
    if (!super.repeat(event)) return false;
    this.longestPause = Math.max(this.longestPause, pause);
    this.success = null;
    this.measure(event);
    return true;
  }

  private measure(event: LogEvent<'signal'>): void {
    this.longest = Math.max(this.longest, event.fact.duration ?? 0);
    const key = event.fact.reasonKey;
    const reason = this.reasons.find((each) => each.key === key);
    if (reason) {
      reason.count += event.repeats;
      reason.latest = event.time;
    } else if (key !== '') {
      // The rarest makes room, so that one which comes late can still come to lead.
      const rarest = this.reasons.length >= MOST_REASONS && maxBy(this.reasons, ({ count }) => -count);
      if (rarest) this.reasons.splice(this.reasons.indexOf(rarest), 1);
      // Most have one reason, and `push` would make room for seventeen.
      const added = { key: shared(key), count: event.repeats, latest: event.time, example: event };
      this.reasons = this.reasons.concat(added);
    }
    if (event.fact.claimedBy.length > 0)
      (this.errors ??= { count: 0, example: event }).count += event.repeats;
  }
}

/** The kernel logs a fault many times within one tick of the journal's clock. */
function isKernelBurst(last: LogEvent, { speaker, source, time }: LogEvent): boolean {
  return speaker === 'kernel' && source === last.source && time === last.time;
}

/** Whether a failure this long after another is part of it. Once the service has been seen working, half the pause parts them. */
export function isSameEpisode(
  { last, success, signature }: Signal,
  time: Micros,
  gap = signature.episodeGap,
): boolean {
  return time - last.time <= (success ? gap / 2 : gap);
}

/** One failure is logged in several wordings, each once, so the commonest wording counts the attempts. */
export function occurrences(steps: readonly Pick<Step, 'sites'>[]): number {
  const bySite = new Map<string, number>();
  let most = 0;
  for (const { sites } of steps) {
    for (const { site, count } of sites) {
      const total = (bySite.get(site) ?? 0) + count;
      bySite.set(site, total);
      most = Math.max(most, total);
    }
  }
  return most;
}

/** What has no time may be from any. */
export function extentOf({ first, last }: Pick<Step, 'first' | 'last'>): Span {
  return first.timed
    ? { from: first.happenedAt ?? first.time, to: last.time }
    : { from: -Infinity, to: Infinity };
}

/** Takes steps in time order. */
export function beginningBetween<Item extends Step>(
  steps: readonly Item[],
  from: Micros,
  to: Micros,
): Item[] {
  return steps.slice(
    countWhile(steps, ({ time }) => time < from),
    countWhile(steps, ({ time }) => time <= to),
  );
}

export function isOfKind<Of extends Kind>(event: LogEvent, kind: Of): event is LogEvent & LogEvent<Of> {
  return event.fact.kind === kind;
}
