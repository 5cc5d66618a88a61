// The two pieces of work that any thread can do: a source's bytes to events, and a machine's events to a report.
// What they take and give is plain data, and what is large goes by way of a spool.
import { interleave } from './interleave.js';
import { SpooledEvents } from './spooled-events.js';
import type { Span } from '../common/spans.js';
import type { Micros, TimeBasis } from '../common/time.js';
import { Shelf } from '../storage/shelf.js';
import { FEW_PENDING_BYTES, Spool, type SpoolBlock } from '../storage/spool.js';
import type { ContainerLog } from '../model/container-log.js';
import type { LogEvent } from '../model/event.js';
import type { Setting } from '../report/build/analysis.js';
import { buildOutline } from '../report/build/report.js';
import { Engine } from './engine.js';
import type { Label } from './machines/labels.js';
import { OutOfOrderBuffer } from './out-of-order-buffer.js';
import type { Bench, SourceTask } from './run.js';
import { SourceReader, type SourceSummary } from './source-reader.js';
import { later, SteadyTime } from './steady-time.js';

export interface ReadSource {
  summary: SourceSummary;
  events: SpoolBlock[];
  /** Whether its time goes back, as where files were joined. */
  isUnsorted?: boolean;
}

export async function readSource(
  task: SourceTask,
  bytes: AsyncIterable<Buffer>,
  bench: Bench,
): Promise<ReadSource> {
  const events = new SpooledEvents(bench.spool);
  const watcher = new OutOfOrderBuffer(events.push, bench.spool);
  watcher.release();
  const reader = new SourceReader(task, bench, watcher.push);
  await reader.read(bytes);
  return { summary: reader.summary(), events: events.flush(), isUnsorted: watcher.unsortedFrom !== null };
}

export interface MachineTask extends Omit<Setting, 'containerLogs'> {
  label: Label;
  feeds: (Omit<ReadSource, 'summary'> & { shift: Micros })[];
  containerLogs: (Omit<ContainerLog, 'lines'> & { lines: string[] })[];
  listsRepeats: boolean | undefined;
  timelines: boolean;
  window: Span | undefined;
}

export interface JudgedMachine {
  /** Its outline, with its node complete. All of these are JSON. */
  report: SpoolBlock;
  /** Each of its pods in full, and what completes each of its findings. */
  pods: SpoolBlock[];
  findings: SpoolBlock[];
}

export function judgeMachine(task: MachineTask, { book, spool, text }: Bench): JudgedMachine {
  const { basis, window } = task;
  const shelved = new Spool(FEW_PENDING_BYTES);
  try {
    const engine = new Engine(book, new Shelf(shelved), Infinity, task.listsRepeats);
    engine.call(task.label);
    const feeds = task.feeds.map(({ events, shift, isUnsorted }) => ({
      events: new SpooledEvents(spool, events),
      shift,
      sortOn: isUnsorted ? shelved : undefined,
    }));
    pushInOrder(feeds, basis, engine);
    engine.end();
    const containerLogs = task.containerLogs.map((log) => ({ ...log, lines: () => log.lines }));
    const { report, complete } = buildOutline({ ...task, ...engine.snapshot(), containerLogs }, text, window);
    const put = (value: object) => spool.write(JSON.stringify(value));
    return {
      report: put({ ...report, nodes: report.nodes.map(complete.node) }),
      pods: report.pods.map((pod) => put(complete.pod(pod, task.timelines ? new WeakMap() : null))),
      findings: report.findings.map((outline) => {
        const { precededBy, references, knownBugs, evidence } = complete.finding(outline);
        return put({ precededBy, references, knownBugs, evidence });
      }),
    };
  } finally {
    shelved.close();
  }
}

/** What one source holds of one machine. */
export interface Feed {
  events: Iterable<LogEvent>;
  shift: Micros;
  /** Where more of the source's events have come before. */
  steady?: SteadyTime;
  /** Set if they are out of order. */
  sortOn?: Spool | undefined;
}

/** Merges one machine's sources by time. */
export function pushInOrder(feeds: readonly Feed[], { steps = [] }: TimeBasis, engine: Engine): void {
  function* restored({ events, shift, steady = new SteadyTime() }: Feed): Generator<LogEvent> {
    for (const event of events) yield steady.place(later(event, shift), steps);
  }
  const inOrder = (feed: Feed) => (feed.sortOn ? sorted(restored(feed), feed.sortOn) : restored(feed));
  for (const event of interleave(feeds.map(inOrder), true)) engine.push(event);
}

function sorted(events: Iterable<LogEvent>, spool: Spool): Iterable<LogEvent> {
  const result = new SpooledEvents(spool);
  const buffer = new OutOfOrderBuffer(result.push, spool, true);
  for (const event of events) buffer.push(event);
  buffer.release();
  return result;
}

/** Sorts one source's events by the owner of their origin. Those that have none are left out. */
export function splitBy<Owner, List extends { push: (event: LogEvent) => unknown }>(
  events: Iterable<LogEvent>,
  owners: readonly (Owner | undefined)[],
  newList: () => List,
): Map<Owner, List> {
  const lists = new Map<Owner, List>();
  for (const event of events) {
    const owner = owners[event.origin];
    if (owner === undefined) continue;
    if (!lists.has(owner)) lists.set(owner, newList());
    lists.get(owner)?.push(event);
  }
  return lists;
}
