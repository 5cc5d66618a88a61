import { maxBy } from '../common/collections.js';
import { DAY, type Micros, type Provenance, type SetBack, type TimeBasis } from '../common/time.js';

const TRUST: Provenance[] = ['assumed', 'option', 'log'];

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
