// Decides which origins are one machine, from the strongest evidence to the weakest.
import { append, unique } from '../../common/collections.js';
import { type Micros, MINUTE } from '../../common/time.js';
import type { LogSource } from '../../input/source.js';
import { Origin } from '../../model/origin.js';
import {
  type AreApart,
  differInName,
  differInOwnName,
  type Group,
  isLog,
  isPlaceholder,
  join,
  joinBy,
  joinEach,
  namesOf,
  type Placed,
  shortName,
} from './group.js';
import { type Machine, machinesFrom } from './labels.js';
import { placeTheNameless } from './nameless.js';

/** Kubelets in containers often share a low pid, so only a higher one marks a process. */
const LOWEST_TELLING_PID = 1000;
const RENAMED_WITHIN = 5 * MINUTE;
/** Programs take up a new host name at different moments. */
const MOST_TURNS_IN_A_RENAME = 3;

interface SourceOrigins extends Pick<LogSource, 'name' | 'place' | 'node'> {
  origins: readonly Origin[];
  shift: Micros;
}

/** `listed` are the nodes that a cluster or a bundle says it has. Each is a machine, even if it has no line. */
export function machinesOf(sources: readonly SourceOrigins[], listed: readonly string[]): Machine[] {
  const bySource = sources.map(({ name: file, origins, place, node = null, shift }) =>
    // A cluster's Events may be kept in one node's folder.
    origins.map((origin) => alone(origin, { ...(origin.kind === 'log' && place), node, file, shift })),
  );
  const all = [...listed.map((node, at) => alone(new Origin(-1, at, null), { node })), ...bySource.flat()];

  joinBy(all, ({ node }) => node);
  // Nodes in containers share their host's boot.
  joinBy(all, ({ origin }) => origin.bootId, unlessOneStory(differInName));
  for (const earlier of all) {
    const later = bySource[earlier.origin.source]?.[earlier.origin.next?.index ?? -1];
    if (!later) continue;
    if (isRename(earlier, later)) join(earlier, later);
    const isOneBoot = earlier.origin.bootId === later.origin.bootId && earlier.group === later.group;
    earlier.isRenamed = isOneBoot && earlier.origin.host !== later.origin.host;
  }
  joinBy(all, ({ name }) => name, unlessOneStory(differInOwnName));
  // Cloned images share a machine id.
  joinBy(all, ({ origin }) => origin.machineId, unlessOneStory(differInName));
  joinBy(
    all,
    ({ origin: { source, host } }) => (host === null ? null : `${source} ${host}`),
    // A machine that is booting again has only its image's name so far.
    (a, b) => differInName(a, b) && b.some(({ origin }) => origin.kubelets.size > 0),
  );
  const byName = new Map<string, Placed[]>();
  for (const placed of all)
    for (const name of unique(namesOf(placed))) append(byName, shortName(name), placed);
  for (const alike of byName.values()) joinEach(alike, differInName);
  placeTheNameless(all, listed.length > 0);

  // A row that gave only its time makes no machine.
  const saysAnything = (placed: Placed) => isLog(placed) || placed.origin.saysAnything;
  return machinesFrom(unique(all.map(({ group }) => group)).filter((group) => group.some(saysAnything)));
}

function alone(origin: Origin, known: Partial<Placed>): Placed {
  const unknown = { node: null, name: null, folder: null, file: '', shift: 0, isRenamed: false };
  const placed: Placed = { ...unknown, ...known, origin, group: [] };
  placed.group.push(placed);
  return placed;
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

/** Other names do not part groups that one file has one after the other, and not by turns. */
function unlessOneStory(areApart: AreApart): AreApart {
  const follow = (x: Group, y: Group) =>
    x.some(
      ({ origin: { source, next, turns, kubelets } }) =>
        (turns <= MOST_TURNS_IN_A_RENAME || kubelets.size === 0) &&
        y.some(({ origin }) => origin.source === source && origin.index === next?.index),
    );
  return (a, b) => areApart(a, b) && !follow(a, b) && !follow(b, a);
}
