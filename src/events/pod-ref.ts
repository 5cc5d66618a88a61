// The ways a line names a pod. Claims, CSI handles and controllers have UIDs of the same shape,
// so a UID is only ever accepted from its position.
import type { PodRef } from '../model/event.js';
import type { LogRecord } from '../model/record.js';
import { namedGroups } from '../common/patterns.js';

const NAME = '[a-z0-9][a-z0-9.-]{0,252}';
const NAMESPACE = '[a-z0-9][a-z0-9-]{0,62}';
const UUID = '[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}';
/** A static pod's UID is a hash without dashes. */
const UID = `(?:${UUID}|[0-9a-f]{32})(?![0-9a-f])`;
const ID = '[0-9a-f]{64}';

const pattern = (source: string, flags = '') => new RegExp(source, flags);

const POD_KEY = pattern(` pod="?(${NAMESPACE})/(${NAME})[" ]`);
const UID_KEY = pattern(` (?:podUID|podID|pod-uid)="?(${UID})`);
/** As one pattern they take three times as long. */
const UID_SHAPES = [/[-_][0-9a-f]{4}[-_][0-9a-f]{4}[-_]/, /\b(?:pod)?[0-9a-f]{32}\b/];
const OLD_FORM = `(?<![a-z0-9.-])(?<name>${NAME})_(?<namespace>${NAMESPACE})\\((?<uid>${UID})\\)`;

/** Each form is tried, in order, only if its hint is in the line. */
const FORMS = (
  [
    ['(UID: "', `pod "(?:${UID}|(?<name>${NAME}))" \\(UID: "(?<uid>${UID})"`],
    ['_', OLD_FORM],
    ['ID', `event=&?\\{"?ID"?:"?(?<uid>${UID})`],
    [
      'mirrorPodUID=',
      ` mirrorPod="(?<namespace>${NAMESPACE})/(?<name>${NAME})" mirrorPodUID="?(?<uid>${UID})`,
    ],
    ['podNamespace=', ` podNamespace="(?<namespace>${NAMESPACE})" podName="(?<name>${NAME})"`],
    ['kind="Pod"', ` object="(?:(?<namespace>${NAMESPACE})/)?(?<name>${NAME})"`],
    [
      'Kind:"Pod"',
      `Kind:"Pod", Namespace:"(?<namespace>${NAMESPACE})", Name:"(?<name>${NAME})", UID:"(?<uid>${UID})?`,
    ],
    [
      'Metadata{',
      `PodSandboxMetadata\\{Name:(?<name>${NAME}),Uid:(?<uid>${UID}),Namespace:(?<namespace>${NAMESPACE}),`,
    ],
    ['uid:"', `name:"(?<name>${NAME})" +uid:"(?<uid>${UID})" +namespace:"(?<namespace>${NAMESPACE})"`],
    [
      'pod network',
      `&\\{Name:(?<name>${NAME}) Namespace:(?<namespace>${NAMESPACE}) ID:${ID}(?: UID:(?<uid>${UID}))?`,
    ],
    ['k8s_', `k8s_[\\w-]{1,63}?_(?<name>${NAME})_(?<namespace>${NAMESPACE})_(?<uid>${UID})_\\d`],
    ['/pods/', `/log/pods/(?<namespace>${NAMESPACE})_(?<name>${NAME})_(?<uid>${UID})/`],
    ['podName:', `podName:(?<uid>${UID})`],
    ['pod', `(?:[Oo]rphaned pod|syncing pod|for pod|pod UID|"KillPodSandbox" for) "?(?<uid>${UID})`],
    ['pods', `[/\\\\]pods[/\\\\]+(?<uid>${UID})`],
    // The progress of an ownership change begins its path with the UID.
    ['/volumes/', ` (?<uid>${UID})/volumes/`],
    // cgroups, where the systemd driver turns the dashes into underscores
    ['kubepods', `[-/ ]pod(?<uid>${UUID.replaceAll('}-', '}[-_]')}|[0-9a-f]{32})(?![0-9a-f])`],
    [' pods=', `^"Eviction manager: pods evicted.* pods=\\["?(?<namespace>${NAMESPACE})/(?<name>${NAME})`],
    ['description=', `description=(?<namespace>${NAMESPACE})/(?<name>${NAME})/`],
    [': ', `^"\\w+ (?:pod sandbox|container)[\\w ]{0,100}: (?<namespace>${NAMESPACE})/(?<name>${NAME})/`],
  ] as const
).map(([hint, source]) => ({ hint, shape: pattern(source) }));

const CONTAINER_ID = pattern(
  `(?:[cC]ontainer_?(?:ID|id|StatusID)?|[sS]andbox(?:ID| id)?|Data"?|ID"?|for|://|docker"|containerd|crio|docker|/pod[0-9a-f-]{32,36}/)(?:[-=:]|: | )?"?(${ID})(?![0-9a-f])`,
);
const IN_LIST = pattern(`${OLD_FORM}|(?<namespace2>${NAMESPACE})/(?<name2>${NAME})(?=["\\] ])`, 'g');

export function podIn(text: string): PodRef {
  const named = POD_KEY.exec(text);
  const pod: PodRef = {
    uid: UID_KEY.exec(text)?.[1] ?? null,
    namespace: named?.[1] ?? null,
    name: named?.[2] ?? null,
  };
  if (pod.name !== null && (pod.uid !== null || !UID_SHAPES.some((shape) => shape.test(text)))) return pod;
  for (const { hint, shape } of FORMS) {
    const groups = text.includes(hint) ? shape.exec(text)?.groups : undefined;
    if (!groups) continue;
    const found = toRef(groups);
    // One line can name several pods.
    if (contradicts(pod.uid, found.uid) || contradicts(pod.name, found.name)) continue;
    pod.uid ??= found.uid;
    pod.namespace ??= found.namespace;
    pod.name ??= found.name;
    // A volume's sentence is the last word on its pod, though the unmount side has no name.
    if (pod.uid !== null && (pod.name !== null || hint === FORMS[0]?.hint)) break;
  }
  return pod;
}

const PRINTF_MENTION = /_[a-z0-9-]+\([0-9a-f-]{32,36}\)/;

/** Enough of how a record names its pod to know the same mention again, found without reading all of it. */
export function mentionIn(record: LogRecord): string | null {
  const name = record.hasFields ? record.field('pod') : null;
  if (name === null) return PRINTF_MENTION.exec(record.message)?.[0] ?? null;
  return name + (record.field('podUID') ?? '');
}

/** The pods of a list, in any era's syntax. */
export function podsInList(list: string): PodRef[] {
  return Array.from(list.matchAll(IN_LIST), (match) => toRef(namedGroups(match)));
}

export function containerIdIn(text: string): string {
  return CONTAINER_ID.exec(text)?.[1] ?? '';
}

function toRef({ uid, namespace, name }: Partial<Record<string, string>>): PodRef {
  return { uid: uid?.replaceAll('_', '-') ?? null, namespace: namespace ?? null, name: name ?? null };
}

function contradicts(known: string | null, found: string | null): boolean {
  return known !== null && found !== null && known !== found;
}
