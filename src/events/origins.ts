// Gathers what one source's lines tell of the machines that wrote them. It decides nothing.
import type { Span } from '../common/spans.js';
import { copy } from '../common/strings.js';
import type { Micros } from '../common/time.js';
import type { Fact, PodRef } from '../model/event.js';
import { Origin } from '../model/origin.js';
import type { LogRecord } from '../model/record.js';

/** The latest of each are enough to know a machine by, and a followed log never ends. */
const MOST_PODS = 10_000;
const MOST_KUBELETS = 200;
const KERNEL_BANNER = 'Linux version ';

export class Origins {
  readonly all: Origin[] = [];

  private readonly byKey = new Map<string, Origin>();
  private latest: Origin | undefined;
  private latestTime: Micros = 0;

  constructor(private readonly source: number) {}

  /** Gives the index of the record's origin. */
  note(record: LogRecord, fact: Fact): number {
    const origin = record.speaker === 'event' ? this.ofRow(record) : this.ofLine(record, fact);
    const { time, pid, machineId } = record;
    if (machineId && machineId !== origin.machineId) origin.machineId = copy(machineId);
    if (record.timed) origin.span = stretched(origin.span, time);
    if (record.timed && record.speaker === 'kubelet' && record.level !== '' && pid > 0)
      keep(origin.kubelets, pid, stretched(origin.kubelets.get(pid), time), MOST_KUBELETS);
    if (fact.kind !== 'tick') origin.saysAnything = true;
    if (fact.kind === 'node-named' && fact.node !== '') origin.registeredAs = fact.node;
    if ('pod' in fact) {
      notePod(origin, nameOf(fact.pod), time);
      notePod(origin, fact.pod.uid, time);
    }
    return origin.index;
  }

  /** Rows that name no node may each be of another, so every object has an origin of its own. */
  private ofRow(record: LogRecord): Origin {
    const { host, site } = record;
    const kind = site === 'listing' || site === 'api' ? 'listing' : 'description';
    const key = `${kind} ${host ?? `of ${record.field('object') ?? ''}`}`;
    return this.byKey.get(key) ?? Object.assign(this.add(key, host), { kind });
  }

  private ofLine(record: LogRecord, fact: Fact): Origin {
    const { latest } = this;
    const origin = this.find(record, fact);
    if (origin !== latest) {
      const after = record.time - this.latestTime;
      if (latest) latest.next = { index: origin.index, after, isNew: origin.turns === 0 };
      origin.turns++;
      origin.next = null;
    }
    this.latest = origin;
    this.latestTime = record.time;
    return origin;
  }

  private find(record: LogRecord, fact: Fact): Origin {
    const { host, bootId = null } = record;
    const { latest } = this;
    if (latest && host === null && bootId === null) return this.ownerOfPod(fact, latest) ?? latest;
    const isAsBefore = latest?.host === host && (bootId === null || bootId === latest.bootId);
    // A line's tick comes before what it says, and must go to the same origin.
    const isBoot =
      fact.kind === 'boot' || (record.speaker === 'kernel' && record.message.startsWith(KERNEL_BANNER));
    if (isAsBefore && !isBoot) return latest;
    const key = `${bootId ?? ''} ${host ?? ''}`;
    const known = isAsBefore ? latest : this.byKey.get(key);
    // Without ids, a name that comes back with a boot may be that of another machine from the same image.
    const isAnotherBoot = isBoot && bootId === null && known?.next;
    const origin = known && !isAnotherBoot ? known : this.add(key, host);
    origin.bootId ??= bootId && copy(bootId);
    origin.beginsWithBoot ||= isBoot && origin.kubelets.size === 0;
    return origin;
  }

  /** A line that has lost its prefix is of the machine before it, unless only another knows its pod. */
  private ownerOfPod(fact: Fact, latest: Origin): Origin | undefined {
    const pod = 'pod' in fact ? (fact.pod.uid ?? nameOf(fact.pod)) : null;
    if (pod === null || latest.host === null || latest.pods.has(pod)) return undefined;
    return this.all.find(({ kind, pods }) => kind === 'log' && pods.has(pod));
  }

  private add(key: string, host: string | null): Origin {
    const origin = new Origin(this.source, this.all.length, host && copy(host));
    this.all.push(origin);
    this.byKey.set(copy(key), origin);
    return origin;
  }
}

function stretched(span: Span | null | undefined, time: Micros): Span {
  if (!span) return { from: time, to: time };
  if (time < span.from) span.from = time;
  if (time > span.to) span.to = time;
  return span;
}

function nameOf({ namespace, name }: PodRef): string | null {
  return name && `${namespace ?? ''}/${name}`;
}

function notePod({ pods }: Origin, pod: string | null, time: Micros): void {
  if (pod === null) return;
  const known = pods.size;
  if (pods.set(pod, time).size === known) return;
  // A new key must not hold on to its line.
  pods.delete(pod);
  keep(pods, copy(pod), time, MOST_PODS);
}

function keep<Key, Value>(map: Map<Key, Value>, key: Key, value: Value, most: number): void {
  if (map.set(key, value).size <= most) return;
  for (const old of [...map.keys()].slice(0, most / 2)) map.delete(old);
}
