// Origins that have been found to be one machine, and what speaks against joining two such groups.
import { groupBy } from '../../common/collections.js';
import type { Span } from '../../common/spans.js';
import { type Micros, MINUTE, SECOND } from '../../common/time.js';
import type { Origin } from '../../model/origin.js';

/** A kubelet's successor, or its child, may log for a moment while it still does. */
const KUBELETS_OVERLAP = 10 * SECOND;
/** A clock is often wrong early in a boot. */
const BOOTS_OVERLAP = 5 * MINUTE;
const ADDRESS = /^[\d.]+$/;

/** An origin with what is known of its source. */
export interface Placed {
  origin: Origin;
  /** The node that a cluster says it is. */
  node: string | null;
  /** The node that a collector's layout says it is. */
  name: string | null;
  folder: string | null;
  /** For telling apart machines of one name. */
  file: string;
  /** Puts its times on the scale that all sources share. */
  shift: Micros;
  /** Its machine went on under another host name. */
  isRenamed: boolean;
  /** Itself and all that it has been joined with. */
  group: Group;
}

export type Group = Placed[];
export type AreApart = (a: Group, b: Group) => boolean;

/** No evidence joins what a cluster declares to be two nodes, or what ran side by side. */
export function join(one: Placed, other: Placed, areApart?: AreApart): boolean {
  const [a, b] = [one.group, other.group];
  if (a === b) return true;
  if (areDeclaredApart(a, b) || areApart?.(a, b)) return false;
  const isDeclared = one.node !== null && one.node === other.node;
  if (!isDeclared && isLog(one) && isLog(other) && runSideBySide(a, b)) return false;
  const [large, small] = a.length >= b.length ? [a, b] : [b, a];
  for (const placed of small) {
    large.push(placed);
    placed.group = large;
  }
  return true;
}

/** Each joins the first before it that it can. */
export function joinEach(some: readonly Placed[], areApart?: AreApart): void {
  const apart: Placed[] = [];
  for (const placed of some)
    if (!apart.some((earlier) => join(earlier, placed, areApart))) apart.push(placed);
}

export function joinBy(some: Placed[], keyOf: (placed: Placed) => string | null, areApart?: AreApart): void {
  for (const [key, same] of groupBy(some, keyOf)) if (key !== null) joinEach(same, areApart);
}

export function isLog({ origin }: Placed): boolean {
  return origin.kind === 'log';
}

/** What machines are called before DHCP or cloud-init names them. */
export function isPlaceholder(host: string): boolean {
  return /^(?:localhost(?:\.|$)|(?:ubuntu|debian|fedora|linux)$)/.test(host);
}

/** The names by which another source could know it. */
export function namesOf({ origin: { host, registeredAs }, node, name, isRenamed }: Placed): string[] {
  return [node, registeredAs, isRenamed ? null : host, name].filter(
    (each): each is string => each !== null && !isPlaceholder(each),
  );
}

/** Those that are not from a layout alone. */
export function ownNamesOf(placed: Placed): string[] {
  return namesOf({ ...placed, name: null });
}

export function shortName(name: string): string {
  return ADDRESS.test(name) ? name : name.toLowerCase().replace(/\..*/, '');
}

/** `worker-1` and `worker-1.example.com`, either way round. */
function isSameName(a: string, b: string): boolean {
  const [x, y] = [a.toLowerCase(), b.toLowerCase()];
  return x === y || x.startsWith(`${y}.`) || y.startsWith(`${x}.`);
}

/** Both groups have such values, and share none. */
function differIn(valuesOf: (placed: Placed) => string | string[], isSame = Object.is): AreApart {
  return (a, b) => {
    const [ours, theirs] = [a.flatMap(valuesOf), b.flatMap(valuesOf)];
    return ours.length > 0 && theirs.length > 0 && !ours.some((x) => theirs.some((y) => isSame(x, y)));
  };
}

export const differInName = differIn(namesOf, isSameName);
export const differInOwnName = differIn(ownNamesOf, isSameName);
export const differInFolder = differIn(({ folder }) => folder ?? []);

function areDeclaredApart(a: Group, b: Group): boolean {
  const [ours, theirs] = [a, b].map((group) => group.find(({ node }) => node !== null)?.node);
  return ours !== undefined && theirs !== undefined && ours !== theirs;
}

/** One machine is in one boot at a time, and runs one kubelet. */
function runSideBySide(a: Group, b: Group): boolean {
  // Two logs of one machine may be in different zones, so a process or a boot that both know proves nothing.
  const some = (spansOf: (origin: Origin) => Iterable<[unknown, Span]>, least: Micros) => {
    const [ours = [], theirs = []] = [a, b].map((group) =>
      group.flatMap(({ origin, shift }) =>
        Array.from(spansOf(origin), ([id, { from, to }]) => ({ id, from: from + shift, to: to + shift })),
      ),
    );
    const [ourIds, theirIds] = [ours, theirs].map((spans) => new Set(spans.map(({ id }) => id)));
    const onlyTheirs = theirs.filter(({ id }) => !ourIds?.has(id));
    return ours.some(
      (x) =>
        !theirIds?.has(x.id) &&
        onlyTheirs.some((y) => Math.min(x.to, y.to) - Math.max(x.from, y.from) > least),
    );
  };
  // Boots that follow each other in one file are in turn, whatever the clock said.
  const inTurn = [...a, ...b].every(
    ({ origin }) => origin.source === a[0]?.origin.source && origin.turns <= 1,
  );
  return (
    some(({ kubelets }) => kubelets, KUBELETS_OVERLAP) ||
    (!inTurn && some(({ bootId, span }) => (bootId && span ? [[bootId, span]] : []), BOOTS_OVERLAP))
  );
}
