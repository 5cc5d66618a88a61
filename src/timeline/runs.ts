import { countWhile, type Span } from '../common/spans.js';
import type { LogEvent } from '../model/event.js';
import { type Micros, MINUTE } from '../common/time.js';

/** Even an idle kubelet at --v=4 logs every few seconds. */
const SILENCE = 2 * MINUTE;
/** A process id that comes back later than this has been given out again. */
const LONGEST_ABSENCE = 10 * MINUTE;
const MOST_AT_ONCE = 16;

/** One life of the kubelet process. */
export class Run {
  pid: number;
  readonly from: Micros;
  to: Micros;
  version: string | null = null;
  /** Whether the log holds its start, or begins somewhere in its middle. */
  startSeen = false;
  /** Its longest stretch with no line. */
  silence: Span | null = null;

  constructor(
    readonly index: number,
    /** Its first line in the log. */
    readonly opening: LogEvent,
    /** The highest `--v` that any of its lines needs. */
    public verbosity: number,
  ) {
    this.pid = opening.pid;
    this.from = this.to = opening.time;
  }
}

export class KubeletRuns {
  readonly all: Run[] = [];

  /** Processes that have logged beside the current one, and so did not replace it. */
  private readonly bystanders = new Set<number>();

  get current(): Run | undefined {
    return this.all[this.all.length - 1];
  }

  get index(): number {
    return this.current?.index ?? 0;
  }

  at(time: Micros): Run | undefined {
    return this.all[countWhile(this.all, ({ from }) => from <= time) - 1] ?? this.all[0];
  }

  beginningBetween(from: Micros, to: Micros): Run[] {
    const { all } = this;
    return all.slice(
      countWhile(all, (run) => run.from < from),
      countWhile(all, (run) => run.from <= to),
    );
  }

  /** Whether the log shows a kubelet starting less than this long before. */
  startedWithin(length: Micros, time: Micros): boolean {
    const run = this.at(time);
    return run?.startSeen === true && time - run.from < length;
  }

  /** The last version that a kubelet had stated by then. */
  versionAt(time: Micros): string | null {
    return this.all.findLast(({ from, version }) => from <= time && version)?.version ?? null;
  }

  note(event: LogEvent): void {
    const { fact } = event;
    let run = this.current;
    if (fact.kind === 'kubelet-process') {
      if (!run || isOtherProcess(run, event)) run = this.afterChangeOfProcess(event);
      run.pid ||= event.pid;
    } else if (fact.kind === 'kubelet-version') {
      // A kubelet in a container has the same pid every time.
      const again = run && (run.version !== null || run.startSeen || isOtherProcess(run, event));
      if (!run || again) run = this.begin(event, run?.verbosity);
      run.version = fact.version;
      run.startSeen = true;
    } else if (run && fact.kind === 'kubelet-started') {
      run.startSeen = true;
      if (fact.version !== '') run.version ??= fact.version;
    } else if (run && fact.kind === 'kubelet-starting') {
      run.startSeen = true;
    } else if (run && fact.kind === 'verbosity') {
      run.verbosity = Math.max(run.verbosity, fact.level);
    }
    if (!run || !event.timed) return;
    const longest = run.silence ? run.silence.to - run.silence.from : SILENCE;
    if (event.time - run.to > longest) run.silence = { from: run.to, to: event.time };
    run.to = Math.max(run.to, event.time);
  }

  /** A new process is taken for a restart until the old one speaks again. */
  private afterChangeOfProcess(event: LogEvent): Run {
    const { current, all } = this;
    if (current && this.bystanders.has(event.pid)) return current;
    const earlier = all.slice(-MOST_AT_ONCE).findLast(({ pid }) => pid === event.pid);
    if (!current || !earlier || event.time - earlier.to > LONGEST_ABSENCE) return this.begin(event);
    // The last words of a process can come after the start of the next.
    if (all.slice(earlier.index + 1).some(({ startSeen }) => startSeen)) return current;
    for (const { pid } of all.splice(earlier.index + 1)) this.bystanders.add(pid);
    return earlier;
  }

  private begin(event: LogEvent, verbosity = 0): Run {
    this.bystanders.clear();
    const run = new Run(this.all.length, event, verbosity);
    this.all.push(run);
    return run;
  }
}

/** Without a prefix JSON has no pid, though the text lines before it do. */
function isOtherProcess(run: Run, { pid }: LogEvent): boolean {
  return run.pid !== pid && run.pid !== 0 && pid !== 0;
}
