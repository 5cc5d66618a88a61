import { formatCount } from '../common/strings.js';
import { DAY, type Micros, type Provenance, type SetBack, type TimeBasis } from '../common/time.js';
import type { Account } from '../input/account.js';
import type { LogSource } from '../input/source.js';
import type { LogText } from '../report/log-text.js';
import { machinesOf } from './machines/decide.js';
import type { Machine } from './machines/labels.js';
import type { SourceSummary } from './source-reader.js';
import { maxBy } from '../common/collections.js';

const TRUST: Provenance[] = ['assumed', 'option', 'log'];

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

/**
 * Puts every source on UTC. One that shows no zone or year borrows them from one that does, as a
 * bare kubelet log does from the runtime's log beside it.
 */
export function alignClocks(bases: readonly TimeBasis[]): { shifts: Micros[]; basis: TimeBasis } {
  const dated = bases.filter(({ offsets }) => offsets.length > 0);
  // The node's own zone says more than a runtime's habit of logging in UTC.
  const zoned = maxBy(dated, ({ zone, offsets }) => TRUST.indexOf(zone) + (offsets[0]?.offset ? 0.5 : 0));
  const yeared = maxBy(dated, (basis) => TRUST.indexOf(basis.year));
  const zoneOffset = zoned?.offsets[0]?.offset ?? 0;
  const shifts = bases.map((basis) => {
    const borrowedZone = basis.zone === 'assumed' ? (basis.offsets[0]?.offset ?? 0) - zoneOffset : 0;
    const borrowedYear =
      basis.year === 'assumed' && yeared ? yearsBetween(startOf(basis), startOf(yeared)) : 0;
    return basis.shift + borrowedZone + borrowedYear;
  });
  const zoneShift = zoned ? (shifts[bases.indexOf(zoned)] ?? 0) : 0;
  const offsets = zoned?.offsets.map(({ from, offset }) => ({ from: from + zoneShift, offset })) ?? [];
  const zoneless = bases.flatMap(({ zone }, source) => (zone === 'assumed' ? [source] : []));
  return {
    shifts,
    basis: { shift: 0, offsets, year: yeared?.year ?? 'assumed', zone: zoned?.zone ?? 'assumed', zoneless },
  };
}

/** One machine's sources share a clock, and the one that shows most of its steps speaks for all. */
export function stepsOf(sources: readonly { basis: TimeBasis; shift: Micros }[]): SetBack[] {
  const { basis, shift = 0 } = maxBy(sources, (source) => source.basis.steps?.length ?? 0) ?? {};
  return (basis?.steps ?? []).map(({ from, to, lastBefore }) => ({
    from: from + shift,
    to: to + shift,
    lastBefore: lastBefore + shift,
  }));
}

function startOf({ offsets, shift }: TimeBasis): Micros {
  return (offsets[0]?.from ?? 0) + shift;
}

/** The whole years that bring one time closest to another. */
function yearsBetween(from: Micros, to: Micros): Micros {
  const date = new Date(from / 1000);
  const before = date.getTime();
  date.setUTCFullYear(date.getUTCFullYear() + Math.round((to - from) / (365.25 * DAY)));
  return (date.getTime() - before) * 1000;
}
