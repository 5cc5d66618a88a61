import { append, maxBy } from '../common/collections.js';
import { copy, formatCount } from '../common/strings.js';
import type { Account } from '../input/account.js';
import { MAX_CONTAINER_LOGS } from '../input/limits.js';
import type { Shelf } from '../storage/shelf.js';
import type { ContainerLog, LogOwner } from '../model/container-log.js';
import { lastWordsOf } from '../parsers/last-words.js';
import type { Machine } from './machines/labels.js';

/** `kubectl cluster-info dump` puts all of a pod's containers in one file. */
const SECTION_START = /==== START logs for container \S+ of pod \S+ ====\n/;
const SECTION_END = /==== END logs for container (\S+) of pod \S+ ====$/gm;

/** Keeps a few lines of each container's log, since any of them may turn out to have crashed. */
export class ContainerLogs {
  private readonly all: ContainerLog[] = [];
  private skipped = 0;

  constructor(
    private readonly shelf: Shelf,
    private readonly account: Account,
  ) {}

  readonly add = (source: string, owner: LogOwner, ending: string): void => {
    if (owner.container ?? owner.containerId) return this.keep(source, owner, ending);
    let from = 0;
    for (const { 0: marker, 1: container = '', index } of ending.matchAll(SECTION_END)) {
      const section = ending.slice(from, index).split(SECTION_START).at(-1) ?? '';
      this.keep(source, { ...owner, container: copy(container) }, section);
      from = index + marker.length;
    }
  };

  /** The logs that could be of each machine's pods. A bare name stands for the pod that had it last. */
  shareOut(machines: readonly Machine[]): (machine: Machine) => ContainerLog[] {
    const holders = new Map<string, { machine: Machine; time: number }[]>();
    for (const machine of this.all.length > 0 && machines.length > 1 ? machines : [])
      for (const { pods } of machine.origins)
        for (const [pod, time] of pods) append(holders, pod, { machine, time });
    const mayBeOf = (machine: Machine, { namespace, pod, uid, node, containerId }: ContainerLog) => {
      const known = holders.get(`${namespace ?? ''}/${pod ?? ''}`);
      if (!known) return true;
      if ((uid ?? node ?? containerId) !== null) return known.some((each) => each.machine === machine);
      return maxBy(known, ({ time }) => time)?.machine === machine;
    };
    return (machine) => this.all.filter((log) => mayBeOf(machine, log));
  }

  private keep(source: string, owner: LogOwner, ending: string): void {
    if (this.all.length < MAX_CONTAINER_LOGS) {
      const { lines, end } = lastWordsOf(ending);
      const shelved = lines.length > 0 && this.shelf.put(lines);
      if (shelved) this.all.push({ ...owner, source, end, lines: () => shelved.get() });
    } else if (this.skipped++ === 0) {
      this.account.notRead(
        source,
        `stopped at ${source}: there are more than ${formatCount(MAX_CONTAINER_LOGS)} container logs`,
      );
    }
  }
}
