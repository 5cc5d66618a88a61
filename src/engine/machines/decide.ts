// Decides which origins are one machine, from the strongest evidence to the weakest.
import { append, groupBy, unique } from '../../common/collections.js';
import { type Micros, MINUTE } from '../../common/time.js';
import { ownWordsOf, type Place } from '../../input/select/layouts.js';
import { Origin } from '../../model/origin.js';
import {
  areDeclaredApart,
  areNamedApart,
  type Group,
  isPlaceholder,
  isSameName,
  namesOf,
  type Placed,
  runSideBySide,
  shortName,
} from './group.js';
import { type Label, labelsOf } from './labels.js';

/** Kubelets in containers often share a low pid, so only a higher one marks a process. */
const LOWEST_TELLING_PID = 1000;
const RENAMED_WITHIN = 5 * MINUTE;
/** Programs take up a new host name at different moments. */
const MOST_TURNS_IN_A_RENAME = 3;

export interface SourceOrigins {
  name: string;
  origins: readonly Origin[];
  place: Place;
  /** The node that it was fetched from. */
  node: string | null;
  shift: Micros;
}

export interface Machine extends Label {
  origins: Origin[];
}

/** `listed` are the nodes that a cluster or a bundle says it has. Each is a machine, even if it has no line. */
export function machinesOf(sources: readonly SourceOrigins[], listed: readonly string[]): Machine[] {
  const unplaced = { name: null, folder: null, file: '', shift: 0, isRenamed: false };
  const bySource = sources.map(({ name: file, origins, place, node, shift }) =>
    origins.map((origin): Placed => {
      // A cluster's Events may be kept in one node's folder.
      const isLocal = origin.kind === 'log';
      return { ...unplaced, ...(isLocal && place), origin, node, file, shift };
    }),
  );
  const all = [
    ...listed.map((node, index): Placed => ({ ...unplaced, origin: new Origin(-1, index, null), node })),
    ...bySource.flat(),
  ];
  const groups = new Groups(all);

  groups.joinBy(({ node }) => node);
  // Nodes in containers share their host's boot.
  groups.joinBy(
    ({ origin }) => origin.bootId,
    (a, b) => !areNamedApart(a, b) || isOneStory(a, b),
  );
  for (const earlier of all) {
    const later = bySource[earlier.origin.source]?.[earlier.origin.next?.index ?? -1];
    if (!later) continue;
    if (isRename(earlier, later)) groups.join(earlier, later);
    earlier.isRenamed = earlier.origin.host !== later.origin.host && isOneBoot(earlier, later, groups);
  }
  groups.joinBy(
    ({ name }) => name,
    (a, b) => !areNamedApart(withoutLayout(a), withoutLayout(b)) || isOneStory(a, b),
  );
  // Cloned images share a machine id.
  groups.joinBy(
    ({ origin }) => origin.machineId,
    (a, b) => !areNamedApart(a, b) || isOneStory(a, b),
  );
  groups.joinBy(
    ({ origin: { source, host } }) => (host === null ? null : `${source} ${host}`),
    // A machine that is booting again has only its image's name so far.
    (a, b) => !areNamedApart(a, b) || b.every(({ origin }) => origin.kubelets.size === 0),
  );
  const named = all.flatMap((placed) => unique(namesOf(placed)).map((name) => ({ name, placed })));
  for (const alike of groupBy(named, ({ name }) => shortName(name)).values())
    groups.joinEach(
      alike.map(({ placed }) => placed),
      (a, b) => a.flatMap(namesOf).some((x) => b.flatMap(namesOf).some((y) => isSameName(x, y))),
    );
  placeTheNameless(all, groups, listed.length > 0);

  // A row that gave only its time makes no machine.
  const machines = groups.all.filter((group) =>
    group.some(({ origin }) => origin.kind === 'log' || origin.saysAnything),
  );
  return labelsOf(machines).map((label, index) => ({
    ...label,
    origins: (machines[index] ?? []).map(({ origin }) => origin).filter(({ source }) => source >= 0),
  }));
}

/** What names no host goes to the one machine that its folder, its pods or its company point to. */
function placeTheNameless(all: readonly Placed[], groups: Groups, hasList: boolean): void {
  const hasOwnName = (group: Group) => withoutLayout(group).some((each) => namesOf(each).length > 0);
  const isNamed = (group: Group) => group.some((each) => namesOf(each).length > 0);
  const settle = (candidatesOf: (placed: Placed) => readonly Placed[], isSettled = isNamed) => {
    for (const placed of all) {
      const own = groups.of(placed);
      if (isSettled(own)) continue;
      const [only, another] = unique(candidatesOf(placed).map((each) => groups.of(each))).filter(
        (group) => group !== own && isSettled(group),
      );
      if (only?.[0] && !another) groups.join(placed, only[0]);
    }
  };
  const logs = all.filter(({ origin }) => origin.kind === 'log');
  // Where several machines share a folder, `ash-dmesg.log` is of the same one as `ash-kubelet.log`.
  for (const [key, alike] of groupBy(logs, ownNameOf)) {
    if (key === null) continue;
    const nameless = alike.filter((placed) => !hasOwnName(groups.of(placed)));
    const [only, another] = unique(alike.map((placed) => groups.of(placed))).filter(hasOwnName);
    if (!another) groups.joinEach([...(only?.slice(0, 1) ?? []), ...nameless]);
  }
  const byFolder = groupBy(logs, ({ folder }) => folder);
  settle(({ folder }) => (folder === null ? [] : (byFolder.get(folder) ?? [])), hasOwnName);
  groups.joinBy(
    (placed) => (isNamed(groups.of(placed)) ? null : placed.folder),
    (a, b) => !areNamedApart(a, b),
  );
  if (groups.all.length === 1 || groups.all.every(isNamed)) return;

  const byPod = new Map<string, Placed[]>();
  for (const placed of all) for (const pod of placed.origin.pods.keys()) append(byPod, pod, placed);
  // A pod's name comes back on other nodes, so between two logs it shows nothing unless one has no kubelet.
  const sharingPods = ({ origin }: Placed) =>
    [...origin.pods.keys()]
      .flatMap((pod) => byPod.get(pod) ?? [])
      .filter((other) => origin.kubelets.size === 0 || other.origin.kubelets.size === 0);
  settle(sharingPods);

  // What is pasted with the description of one pod or node is taken to be from that node.
  const described = groupBy(
    all.filter(({ origin }) => origin.kind === 'description'),
    ({ origin }) => origin.source,
  );
  settle(({ origin }) => (origin.kind === 'listing' ? [] : (described.get(origin.source) ?? [])));

  const inOtherFolders = (a: Group, b: Group) => {
    const [ours = [], theirs = []] = [a, b].map((group) => group.flatMap(({ folder }) => folder ?? []));
    return ours.length > 0 && theirs.length > 0 && !ours.some((folder) => theirs.includes(folder));
  };
  const nameless = () => all.filter((placed) => !isNamed(groups.of(placed)));
  // Once a cluster has listed its nodes, an Event that names none of them is not blamed on any.
  settle((placed) =>
    hasList && placed.origin.kind !== 'log'
      ? []
      : logs.filter(
          (log) =>
            (placed.origin.host ?? log.origin.host) === log.origin.host && !inOtherFolders([placed], [log]),
        ),
  );
  const namelessLogs = nameless().filter(({ origin }) => origin.kind === 'log');
  groups.joinEach(namelessLogs, (a, b) => !inOtherFolders(a, b));
  const hasLog = (group: Group) => group.some(({ origin }) => origin.kind === 'log') || isNamed(group);
  settle(sharingPods, hasLog);
  if (!hasList) settle(() => logs, hasLog);
  groups.joinEach(all.filter((placed) => !hasLog(groups.of(placed))));
}

function ownNameOf({ folder, file }: Placed): string | null {
  const words = ownWordsOf(file);
  return folder === null || words === '' ? null : `${folder}/${words}`;
}

/** Where there is no boot id to tell. */
function isRename({ origin: earlier, name }: Placed, { origin: later }: Placed): boolean {
  if (!earlier.next || (earlier.bootId !== null && later.bootId !== null)) return false;
  if (earlier.host === null) return true;
  const isNextLine = Math.abs(earlier.next.after) < RENAMED_WITHIN;
  const hasPlaceholder = isPlaceholder(earlier.host) || isPlaceholder(later.host ?? '');
  if (later.beginsWithBoot && earlier.next.isNew) return false;
  if (earlier.beginsWithBoot && earlier.kubelets.size === 0)
    return earlier.turns <= MOST_TURNS_IN_A_RENAME && (isNextLine || hasPlaceholder);
  if (!isNextLine || earlier.turns > (hasPlaceholder ? MOST_TURNS_IN_A_RENAME : 1)) return false;
  const sharesKubelet = [...earlier.kubelets.keys()].some(
    (pid) => pid >= LOWEST_TELLING_PID && later.kubelets.has(pid),
  );
  const follows = earlier.next.isNew && earlier.next.after >= 0;
  return hasPlaceholder || (follows && (sharesKubelet || earlier.beginsWithBoot || name !== null));
}

function isOneBoot(earlier: Placed, later: Placed, groups: Groups): boolean {
  return earlier.origin.bootId === later.origin.bootId && groups.of(earlier) === groups.of(later);
}

/** One file has them one after the other, and not by turns. */
function isOneStory(a: Group, b: Group): boolean {
  const follow = (x: Group, y: Group) =>
    x.some(
      ({ origin: { source, next, turns, kubelets } }) =>
        (turns <= MOST_TURNS_IN_A_RENAME || kubelets.size === 0) &&
        y.some(({ origin }) => origin.source === source && origin.index === next?.index),
    );
  return follow(a, b) || follow(b, a);
}

function withoutLayout(group: Group): Group {
  return group.map((placed) => ({ ...placed, name: null }));
}

type Condition = (a: Group, b: Group) => boolean;

/** No evidence joins what a cluster declares to be two nodes, or what ran side by side. */
class Groups {
  private readonly groups: Map<Placed, Group>;

  constructor(all: readonly Placed[]) {
    this.groups = new Map(all.map((placed) => [placed, [placed]]));
  }

  /** In the order of their first origins. */
  get all(): Group[] {
    return unique([...this.groups.values()]);
  }

  of(placed: Placed): Group {
    return this.groups.get(placed) ?? [];
  }

  join(one: Placed, other: Placed, mayJoin?: Condition): boolean {
    const [a, b] = [this.of(one), this.of(other)];
    if (a === b) return true;
    if (areDeclaredApart(a, b) || mayJoin?.(a, b) === false) return false;
    const isDeclared = one.node !== null && one.node === other.node;
    const hasLogs = one.origin.kind === 'log' && other.origin.kind === 'log';
    if (!isDeclared && hasLogs && runSideBySide(a, b)) return false;
    const [large, small] = a.length >= b.length ? [a, b] : [b, a];
    for (const placed of small) {
      large.push(placed);
      this.groups.set(placed, large);
    }
    return true;
  }

  /** Each joins the first before it that it can. */
  joinEach(some: readonly Placed[], mayJoin?: Condition): void {
    const apart: Placed[] = [];
    for (const placed of some)
      if (!apart.some((earlier) => this.join(earlier, placed, mayJoin))) apart.push(placed);
  }

  joinBy(keyOf: (placed: Placed) => string | null, mayJoin?: Condition): void {
    for (const [key, same] of groupBy(this.groups.keys(), keyOf))
      if (key !== null) this.joinEach(same, mayJoin);
  }
}
