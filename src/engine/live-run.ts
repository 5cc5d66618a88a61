// Reads a lone log, or logs that are followed, into engines that stay open, so that a report can be had at any time.
import { ByteReader } from '../input/byte-reader.js';
import { LoneReader } from './lone-reader.js';
import { SpooledEvents } from './spooled-events.js';
import type { Outline } from '../report/build/outline.js';
import { append } from '../common/collections.js';
import type { Span } from '../common/spans.js';
import type { Micros } from '../common/time.js';
import { noticingIdle } from '../input/idle.js';
import type { Input } from '../input/open.js';
import { ReadTwice } from '../input/read-twice.js';
import { Shelf } from '../storage/shelf.js';
import type { LogSource } from '../input/source.js';
import type { LogEvent } from '../model/event.js';
import type { Reading } from '../model/report.js';
import { buildOutline } from '../report/build/report.js';
import { UniqueNames } from '../report/unique-names.js';
import { Engine } from './engine.js';
import type { Machine } from './machines/labels.js';
import { FOLLOWED_PODS } from './pod-archiver.js';
import type { Run, SourceTask } from './run.js';
import { type Relay, SourceReader } from './source-reader.js';
import { SteadyTime } from './steady-time.js';
import { type Feed, pushInOrder, splitBy } from './tasks.js';

type Queue = LogEvent[] | SpooledEvents;

export class LiveRun {
  /** Whether every input has been read to what was then its end. */
  caughtUp = false;
  /** How often the input has paused, and what was waiting has been passed on. */
  pauses = 0;

  private readonly readers: SourceReader[] = [];
  /** The events of each source that is followed beside others, which are yet to be merged. */
  private readonly queues: Queue[] = [];
  /** The names of the followed inputs that have not ended. */
  private readonly followed = new Set<string>();
  private readonly engines = new Map<Engine, Machine>();
  /** By source and origin. What an engine has been given cannot be taken back, so an entry never changes. */
  private readonly routes: (Engine | undefined)[][] = [];
  /** How many origins of each source there were when machines were last decided. */
  private decided: number[] = [];
  private readonly steadyTimes = new Map<Engine, SteadyTime[]>();

  constructor(private readonly run: Run) {}

  get isUsed(): boolean {
    return this.readers.length > 0;
  }

  async readAlone(source: LogSource): Promise<void> {
    const { options, sources } = this.run;
    const task = this.run.taskOf(source, 0);
    const twice = options.pace === 'follow' ? undefined : new ReadTwice(source);
    let reader = new LoneReader(task, this.run, this.judge);
    this.add(source, reader);
    try {
      await this.readInto(reader, task, twice?.first ?? source.bytes, options.pace && this.onCaughtUp);
      const again = reader.summary().unsortedFrom && twice?.second();
      if (again) reader = await this.readSorted(task, again);
    } finally {
      twice?.close();
    }
    sources.settle(source, reader.summary());
    if (!options.pace) for (const engine of this.engines.keys()) engine.end();
  }

  /** Nothing is merged until each input has been read to its present end, and so has shown its year and zone. */
  async readSideBySide(
    inputs: readonly Input[],
    open: (input: Input) => AsyncIterable<LogSource>,
  ): Promise<void> {
    const behind = new Set(inputs);
    const caughtUp = (input: Input) => {
      if (!behind.delete(input) || behind.size > 0) return;
      for (const reader of this.readers) reader.pause();
      this.mergeQueues();
      this.onCaughtUp();
    };
    const readOne = async (input: Input) => {
      const watched =
        typeof input === 'string' || 'fetch' in input
          ? input
          : { ...input, bytes: noticingIdle(input.bytes, () => caughtUp(input)) };
      const name = typeof input === 'string' ? input : 'name' in input ? input.name : '';
      this.followed.add(name);
      for await (const source of open(watched)) await this.follow({ ...source, alone: false });
      this.followed.delete(name);
      caughtUp(input);
    };
    await Promise.all(inputs.map(readOne));
  }

  passTime(now: Micros): boolean {
    this.catchUp();
    return Array.from(this.engines.keys(), (engine) => engine.passTime(now)).includes(true);
  }

  /** A followed input has no end at which to find that it gave nothing. */
  unreadSoFar(): Reading[] {
    return [...this.followed].flatMap((source) => {
      const summary = this.readers.map((each) => each.summary()).find((each) => each.source.name === source);
      const unread = summary?.source.lines
        ? summary.unread
        : { read: 'none' as const, reason: `${source} is empty` };
      return unread ? [{ source, node: null, read: unread.read, reason: unread.reason }] : [];
    });
  }

  outlines(window?: Span): Outline[] {
    this.catchUp();
    if (this.caughtUp) this.mergeQueues();
    if (this.engines.size > 0) this.decide();
    const settingOf = this.run.settingOfEach([...this.engines.values()]);
    return Array.from(this.engines, ([engine, machine]) =>
      buildOutline({ ...engine.snapshot(), ...settingOf(machine) }, this.run.text, window),
    );
  }

  private async readInto(
    reader: LoneReader,
    task: SourceTask,
    log: AsyncIterable<Buffer>,
    onPause?: () => void,
  ): Promise<void> {
    const { workers } = this.run;
    const bytes = new ByteReader(log);
    const relay: Relay = (sink) => workers.relay(task, bytes, sink);
    try {
      await reader.read((await workers.paysOffFor(bytes)) ? relay : bytes, onPause);
    } finally {
      await bytes.close();
    }
  }

  /** Starts afresh on a log whose time went back too late to be put right. Its lines are in the store already. */
  private async readSorted(task: SourceTask, log: AsyncIterable<Buffer>): Promise<LoneReader> {
    const { book, spool, text } = this.run;
    const reader = new LoneReader(task, { book, spool, text, store: undefined }, this.judge, true);
    this.engines.clear();
    this.routes.length = this.decided.length = 0;
    this.readers[0] = reader;
    await this.readInto(reader, task, log);
    return reader;
  }

  private readonly judge = (event: LogEvent): void => this.engineOf(event)?.push(event);

  private async follow(source: LogSource): Promise<void> {
    const { run, queues } = this;
    const task = run.taskOf(source, queues.push(this.newQueue()) - 1);
    const reader = new SourceReader(task, run, (event) => queues[task.index]?.push(event));
    this.add(source, reader);
    await reader.read(source.bytes, () => this.pauses++);
    run.sources.settle(source, reader.summary());
  }

  private add(source: LogSource, reader: SourceReader): void {
    const index = this.readers.push(reader) - 1;
    this.run.sources.add(source, () => (this.readers[index] ?? reader).summary());
  }

  private readonly onCaughtUp = (): void => {
    this.caughtUp = true;
    this.pauses++;
  };

  private catchUp(): void {
    for (const reader of this.readers) reader.catchUp();
  }

  private newQueue(): Queue {
    return this.caughtUp ? [] : new SpooledEvents(this.run.spool);
  }

  private mergeQueues(): void {
    if (this.queues.length === 0) return;
    this.decide();
    const { shifts } = this.run.sources.clocks();
    const feeds = new Map<Engine, Feed[]>();
    for (const [source, queue] of this.queues.entries()) {
      this.queues[source] = [];
      for (const [engine, events] of splitBy(queue, this.routes[source] ?? [], () => this.newQueue())) {
        const own = this.steadyTimes.get(engine) ?? [];
        this.steadyTimes.set(engine, own);
        const steady = (own[source] ??= new SteadyTime());
        append(feeds, engine, { events, shift: shifts[source] ?? 0, steady });
      }
    }
    const basisOf = this.run.sources.basisOfEach();
    for (const [engine, machine] of this.engines)
      pushInOrder(feeds.get(engine) ?? [], basisOf(machine), engine);
  }

  private engineOf({ source, origin, fact }: LogEvent): Engine | undefined {
    const known = this.routes[source]?.[origin];
    if (known) return known;
    // An origin that has given only the time may have been left without a machine.
    if (fact.kind !== 'tick' || origin >= (this.decided[source] ?? 0)) this.decide();
    return this.routes[source]?.[origin];
  }

  /** Gives each new origin to its machine's engine, and each engine its machine's latest name. */
  private decide(): void {
    const { book, spool, sources, options } = this.run;
    const [shelf, mostPods] = options.pace === 'follow' ? [null, FOLLOWED_PODS] : [spool, Infinity];
    const unclaimed = new Set(this.engines.keys());
    for (const machine of sources.decideMachines()) {
      const engine =
        machine.origins
          .map(({ source, index }) => this.routes[source]?.[index])
          .findLast((known) => known && unclaimed.has(known)) ??
        [...unclaimed].find((known) => this.engines.get(known)?.name === machine.name) ??
        new Engine(book, new Shelf(shelf), mostPods, options.listsRepeats);
      unclaimed.delete(engine);
      engine.call(machine);
      this.engines.set(engine, machine);
      for (const { source, index } of machine.origins) (this.routes[source] ??= [])[index] ??= engine;
    }
    // Lines that turn out to be one machine's after they were judged apart stay apart, under a name of their own.
    const names = new UniqueNames();
    for (const [engine, { name }] of this.engines) if (!unclaimed.has(engine)) names.take(name ?? 'unnamed');
    for (const engine of unclaimed)
      engine.call({ name: names.take(this.engines.get(engine)?.name ?? 'unnamed'), aliases: [] });
    this.decided = sources.summaries().map(({ origins }) => origins.length);
  }
}
