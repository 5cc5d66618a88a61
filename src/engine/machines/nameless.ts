// What names no host goes to the one machine that its folder, its pods or its company point to.
import { append, groupBy, unique } from '../../common/collections.js';
import { ownWordsOf } from '../../input/select/layouts.js';
import { differInFolder, isLog, join, joinBy, joinEach, namesOf, ownNamesOf, type Placed } from './group.js';

const hasOwnName = ({ group }: Placed) => group.some((each) => ownNamesOf(each).length > 0);
const isNamed = ({ group }: Placed) => group.some((each) => namesOf(each).length > 0);
const hasLog = (placed: Placed) => placed.group.some(isLog) || isNamed(placed);

/** One origin of each group. */
const leadersOf = (some: readonly Placed[]) => unique(some.flatMap(({ group }) => group[0] ?? []));

export function placeTheNameless(all: readonly Placed[], hasList: boolean): void {
  const settle = (candidatesOf: (placed: Placed) => readonly Placed[], isSettled = isNamed) => {
    for (const placed of all) {
      const [only, another] = isSettled(placed) ? [] : leadersOf(candidatesOf(placed)).filter(isSettled);
      if (only && !another) join(placed, only);
    }
  };
  const logs = all.filter(isLog);
  // Where several machines share a folder, `ash-dmesg.log` is of the same one as `ash-kubelet.log`.
  for (const [key, alike] of groupBy(logs, stemOf)) {
    const named = leadersOf(alike).filter(hasOwnName);
    if (key !== null && named.length <= 1) joinEach([...named, ...alike.filter((each) => !hasOwnName(each))]);
  }
  const byFolder = groupBy(logs, ({ folder }) => folder);
  settle(({ folder }) => (folder === null ? [] : (byFolder.get(folder) ?? [])), hasOwnName);
  const stillNameless = all.filter((placed) => !isNamed(placed));
  joinBy(stillNameless, ({ folder }) => folder);
  if (leadersOf(all).length === 1 || stillNameless.length === 0) return;

  const byPod = new Map<string, Placed[]>();
  for (const placed of all) for (const pod of placed.origin.pods.keys()) append(byPod, pod, placed);
  // A pod's name comes back on other nodes, so between two logs it shows nothing unless one has no kubelet.
  const sharingPods = ({ origin }: Placed) =>
    [...origin.pods.keys()]
      .flatMap((pod) => byPod.get(pod) ?? [])
      .filter((other) => origin.kubelets.size === 0 || other.origin.kubelets.size === 0);
  settle(sharingPods);

  // What is pasted with the description of one pod or node is taken to be from that node.
  const descriptions = all.filter(({ origin }) => origin.kind === 'description');
  const described = groupBy(descriptions, ({ origin }) => origin.source);
  settle(({ origin }) => (origin.kind === 'listing' ? [] : (described.get(origin.source) ?? [])));

  const mayBeOf = (placed: Placed, log: Placed) =>
    (placed.origin.host ?? log.origin.host) === log.origin.host && !differInFolder([placed], [log]);
  // Once a cluster has listed its nodes, an Event that names none of them is not blamed on any.
  settle((placed) => (hasList && !isLog(placed) ? [] : logs.filter((log) => mayBeOf(placed, log))));
  const namelessLogs = logs.filter((log) => !isNamed(log));
  joinEach(namelessLogs, differInFolder);
  settle(sharingPods, hasLog);
  if (!hasList) settle(() => logs, hasLog);
  joinEach(all.filter((placed) => !hasLog(placed)));
}

function stemOf({ folder, file }: Placed): string | null {
  const words = ownWordsOf(file);
  return folder === null || words === '' ? null : `${folder}/${words}`;
}
