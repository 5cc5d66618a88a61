import { formatCount } from '../common/strings.js';
import type { Micros, TimeBasis } from '../common/time.js';
import type { Account } from '../input/account.js';
import type { LogSource } from '../input/source.js';
import type { LogText } from '../report/log-text.js';
import { alignClocks, stepsOf } from './align-clocks.js';
import { machinesOf } from './machines/decide.js';
import type { Machine } from './machines/labels.js';
import type { SourceSummary } from './source-reader.js';

export type SourceInfo = Omit<LogSource, 'bytes'>;

/** What is known of a run's sources, and of the machines that they are from. */
export class Sources {
  private readonly all: { info: SourceInfo; summary: () => SourceSummary }[] = [];
  private machines: readonly Machine[] = [];

  constructor(private readonly account: Account) {}

  add(info: SourceInfo, summary: () => SourceSummary): void {
    this.all.push({ info, summary });
  }

  summaries(): SourceSummary[] {
    return this.all.map(({ summary }) => summary());
  }

  names(text: LogText): string[] {
    return this.all.map(({ info }) => text.quote(info.name));
  }

  /** `shifts` put each source's times on the scale that all share. A lone source keeps its own. */
  clocks(): { shifts: Micros[]; basis: TimeBasis } {
    const bases = this.summaries().map(({ basis }) => basis);
    return bases[0] && this.all[0]?.info.alone ? { shifts: [0], basis: bases[0] } : alignClocks(bases);
  }

  /** Machines share a year and a zone, but each has a clock of its own. */
  basisOfEach(): (machine: Machine) => TimeBasis {
    const [{ basis }, sources] = [this.clocks(), this.known()];
    if (sources[0]?.alone) return () => basis;
    return ({ origins }) => ({
      ...basis,
      steps: stepsOf(origins.flatMap(({ source }) => sources[source] ?? [])),
    });
  }

  /** By all that has been read so far. */
  decideMachines(): readonly Machine[] {
    return (this.machines = machinesOf(this.known(), this.account.listedNodes));
  }

  /** All that is known of each, with its `shift`. */
  known() {
    const { shifts } = this.clocks();
    return this.all.map(({ info, summary }, index) => ({ ...info, ...summary(), shift: shifts[index] ?? 0 }));
  }

  /** The machine of each origin of each source, as last decided. An origin that made none leaves a hole. */
  machinesOfOrigins(): Machine[][] {
    const owners = this.all.map((): Machine[] => []);
    for (const machine of this.machines)
      for (const { source, index } of machine.origins) (owners[source] ??= [])[index] = machine;
    return owners;
  }

  onlyListed(): string[] {
    return this.machines.flatMap(({ name, origins }) => (origins.length === 0 ? (name ?? []) : []));
  }

  /** Enters in the account what a source that has ended did not give. */
  settle({ name, alone, isIncidental }: SourceInfo, { cutLines, unsortedFrom, unread }: SourceSummary): void {
    const { account } = this;
    if (unsortedFrom)
      account.warn(
        `time goes backwards at line ${unsortedFrom} of ${name}, so results may be wrong. If files were joined, give them one by one`,
      );
    for (const line of cutLines)
      account.notRead(name, `line ${formatCount(line)} of ${name} is longer than 64 MB, and was cut`, 'part');
    if (!unread || (alone && unread.mayBeProse)) return;
    if (isIncidental) account.warn(unread.reason);
    else account.notRead(name, unread.reason, unread.read);
  }
}
