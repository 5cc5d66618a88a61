// Finds the names of a site in a text: by their shape, or by the words before them.
import { isIPv4 } from 'node:net';
import { NAME_KINDS, type NameKind } from '../marks.js';
import { regex } from '../patterns.js';
import { isFile, isVendors, looksLikeHost } from './domains.js';
import { ESCAPE, ESCAPED_HYPHEN, IPV4, WITH_COLONS } from './spelling.js';

export interface Name {
  kind: NameKind;
  name: string;
}

const LABEL = '[a-z0-9][a-z0-9-]{0,62}';
const HOST = String.raw`${LABEL}(?:\.${LABEL}){0,12}`;
const DOTTED = String.raw`${LABEL}\.${HOST}`;
const START = String.raw`(?<![a-z0-9.-])`;
const GUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const ONLY_GUID = regex`^${GUID}$`;
const PERSON = String.raw`[a-z][\w.-]{0,62}[a-z0-9]`;
/** Between a key and its value: `k=v`, `k:v`, `"k": "v"` or `k "v"`, but not the `k: v` or `k v` of a sentence. */
const IS = String.raw`(?:"?[=:]"?|"?:? ["'])`;
/** A word of a sentence has neither a digit nor a hyphen. */
const NO_WORD = String.raw`(?=[a-z]+[\d-])`;

/** A group is a name, and is called as its stand-in will be. A second one of the kind has a 2. */
const MENTIONS = [
  regex.gi`(?:pod|object)="(?<ns>${LABEL})/(?<pod>${HOST})`,
  regex.gi`${START}(?<pod>${HOST})_(?<ns>${LABEL})\([0-9a-f]{8}`,
  regex.gi`/pods/(?<ns>${LABEL})_(?<pod>${HOST})_[0-9a-f]{8}`,
  regex.gi`\bpod "(?<ns>${LABEL})"?/"?(?<pod>${HOST})"`,
  regex.gi`(?:\bpods "|pod[._]?name${IS}|/namespaces/${LABEL}/pods/)(?<pod>${HOST})(?![\w/-]*_)`,

  regex.gi`(?<!(?:network|net|mount|user|pid|ipc|uts) )namespaces?${IS}(?<ns>${LABEL})(?![\w/-]|\.\w)`,
  regex.gi`(?:\b(?:in|from) (?:the )?namespace ${NO_WORD}|/namespaces/|serviceaccount:|object-")(?<ns>${LABEL})`,
  regex.gi`\bin namespace (?<ns>[a-z]+)(?=[:,"]|$| because| not found)`,
  regex.gi`\b(?:secret|configmap|pvc|claim)[ =]"?${NO_WORD}(?<ns>${LABEL})/[a-z]`,
  regex.gi`\b(?<ns>${LABEL})\.svc\b`,

  regex.gi`(?:\bnodes?|node_?name)${IS}(?<node>${HOST})(?![\w/{-])`,
  regex.gi`(?:/(?:csi)?nodes/|kube-node-lease/leases/|\bnode:? (?=[a-z][a-z.-]*\d))(?<node>${HOST})`,
  regex.gi`\b(?<node>ip(?:-\d{1,3}){4}(?:\.[a-z0-9.-]*internal)?)`,

  regex.gi`(?:(?:https?|docker|tcp|nfs|ldaps?)://(?:[^\s/@"]*@)?|wanted to match |hostname(?:-override)?${IS})(?<host>${HOST})(?![\w-]|:«)`,
  regex.gi`\blookup (?<host>${HOST})(?=\.?:| on )`,
  regex.gi`(?:@|[\s"=]//|\bresolve (?:server|host) )(?<host>${DOTTED})(?=[:/\s",]|$)`,
  regex.gi`(?<![\w./-])(?<host>${DOTTED})(?=:\d{2,5}\b|:/\w)`,
  regex.gi`image[= :]"?(?<host>${DOTTED}(?=/)|${LABEL}(?=:\d{2,5}/))`,

  regex.gi`\barn:aws[\w-]*:[\w-]*:[\w-]*:(?<cloud>\d{12})`,
  regex.gi`(?:account|owner)[ _-]?(?:id)?\W{1,4}(?<cloud>\d{12})\b|\b(?<cloud2>\d{12})\.dkr\.`,
  regex.gi`(?<![a-z0-9])(?<cloud>(?:i|vol|snap|eni|sg|subnet|vpc|fs|fsap|ami)-(?:[0-9a-f]{17}|[0-9a-f]{8}(?!-)))(?![a-z0-9])`,
  regex.gi`(?:\bprojects/|gce://|(?<!k8s\.)gcr\.io/|pkg\.dev/|\bproject[_-]?(?:id)?${IS})(?<cloud>${LABEL})(?![\w-])`,
  regex.gi`[.@](?<cloud>${LABEL})\.iam\.gserviceaccount|\bc\.(?<cloud2>${LABEL})\.internal`,
  regex.gi`(?:subscriptions?|tenant|client|object|principal)[ _-]?(?:id)?\W{1,4}(?<cloud>${GUID})`,
  regex.gi`\bcluster[_-]?(?:id|name)(?:${IS}|: )(?<cloud>${LABEL})(?![\w-])`,
  regex.gi`(?:kubernetes\.io/cluster/|/global/networks/|retrieve network ")(?<cloud>${LABEL})`,
  regex.gi`\b(?:storage_?)?account_?name${IS}(?<cloud>[a-z0-9]{3,24})(?![\w-])`,
  regex.gi`microsoftonline\.com/(?<cloud>${GUID})`,
  regex.gi`resource[ _-]?groups?(?:[/~(]|${IS})(?<cloud>[a-z0-9][\w.-]*[a-z0-9])`,

  // People: in an address, a home folder, a login, or after a word that says so.
  regex.gi`(?<![\w.+/-])(?<user>${PERSON})@(?=${HOST}\.[a-z]{2,}\b)(?!\S{1,200}\.(?:service|slice|socket)\b)`,
  regex.gi`(?:(?<![\w.-])/(?:var/|export/)?home/|\b[a-z]:[\\/]+Users[\\/]+|(?<![\w.-])/Users/|://(?=[\w.-]+(?::«[^»]*»)?@))(?<user>${PERSON})`,
  regex.gi`(?:\b(?:user(?:_?name)?|login|owner|cn(?==))(?:${IS}|=')|\bfor user (?=[a-z]+[\d._]))(?:(?<user>${PERSON})\\+)?(?<user2>${PERSON})(?![\w:-])`,
  regex.gi`\b(?:domain|dom|workgroup|realm)=(?<user>${PERSON})`,

  regex.gi`\b(?:(?:s3a?|gs|gcs|oss|cos|abfss?|wasbs?)://|bucket(?:[_-]?name)?(?:${IS}|:? (?!\w+://)${NO_WORD})|/storage/v1/b/)(?<store>${HOST})`,
  regex.gi`(?<![\w./:-])(?<host>${NO_WORD}${LABEL}):/[a-z]`,
  regex.gi`(?:^|[\s"=])//(?<host>${LABEL})/`,
  regex.gi`\biqn\.\d{4}-\d\d\.(?<store>${HOST})(?::(?<store2>[\w.-]*\w))?`,
];
const KINDS = new Map(Object.entries(NAME_KINDS).map(([kind, word]) => [word, kind as NameKind]));

/** Where several names follow each other: their kind, the list, and one of its items. */
const LISTS: [NameKind, RegExp, RegExp][] = [
  ['host name', /is valid for ((?:[\w*.:-]+, )*(?:not )?[\w*.-]+)/g, /\b(?!not )\w[\w.-]*\w/g],
  ['host name', /search line is: ([\w. -]+)(?="|$)/g, /\w[\w.-]*\w/g],
  ['namespace', /\bpods=\[([^\]]*)/g, /(?<![a-z0-9-])[a-z0-9-]+(?=\/)/g],
  ['pod name', /\bpods=\[([^\]]*)/g, /(?<=\/)[a-z0-9.-]+/g],
  // The path of an NFS export, an SMB share or a bucket.
  [
    'storage name',
    /(?:(?<![\w./-])[a-z\d][\w.-]{0,200}[\d.][\w.-]{0,200}:(?=\/\w)|(?:^|[\s"=])\/\/[\w.-]+|\b(?:s3a?|gs):\/\/[\w.-]+)(\/[\w./-]+)/g,
    /\w[\w.-]*\w/g,
  ],
  // After an ARN's account come the type of a resource and its path.
  ['cloud id', /\barn:aws[\w-]*:[\w-]*:[\w-]*:\d*:(?:[\w-]+[/:])?([\w./-]+)/g, /(?<![\w.-])[\w.-]*\w/g],
];
/** An image or a Git repository: its host, and its path up to a tag or a digest. */
const REPOSITORY = regex.g`(?<![\w.-])(${DOTTED})(?::\d{2,5})?(?:/v2/([\w./-]{1,200}?)/(?:manifests|blobs)/|/([\w./-]{1,200})(?=:[\w.-]+(?:["\s@,]|$)|@sha256)|[:/]([\w./-]{1,200})\.git\b)`;
/** Anyone can publish under these, so the first part of a path is somebody's account. */
const OPEN_TO_ALL =
  /^(?:(?:registry-1\.)?docker\.io|quay\.io|ghcr\.io|github\.com|(?:registry\.)?gitlab\.com)$/;
const PUBLIC_ACCOUNT =
  /^(?:library|openshift[\w-]*|kube[\w-]*|k8s[\w-]*|calico|cilium|coreos|rancher|bitnami|prometheus|grafana|istio|flannel[\w-]*|siderolabs|kindest|coredns)\//;

function repositoryNames(text: string): string[] {
  return [...text.matchAll(REPOSITORY)].flatMap(([, host = '', ...paths]) => {
    const path = paths.join('');
    const isPublic = OPEN_TO_ALL.test(host)
      ? PUBLIC_ACCOUNT.test(path)
      : (isVendors(host) && !/^(?:\w+\.)?gcr\.io$/.test(host)) || /^k8s\./.test(host);
    return isPublic || isFile(path) || !looksLikeHost(host) ? [] : path.split('/');
  });
}
/** A bracket follows a function. */
const DOTTED_NAME = regex.gi`(?<![a-z0-9-])${DOTTED}(?<!-)(?![a-z0-9(])`;

export function findNames(escaped: string): Name[] {
  const text = unescape(escaped);
  const found: Name[] = [];
  for (const { groups = {} } of MENTIONS.flatMap((pattern) => [...text.matchAll(pattern)]))
    for (const [group, name = ''] of Object.entries<string | undefined>(groups))
      found.push({ kind: KINDS.get(group.replace('2', '')) ?? 'host name', name });
  for (const [kind, list, item] of LISTS)
    for (const [, items = ''] of text.matchAll(list))
      for (const [name] of items.matchAll(item)) found.push({ kind, name });
  for (const [name] of text.matchAll(DOTTED_NAME))
    if (looksLikeHost(name)) found.push({ kind: 'host name', name });
  for (const name of repositoryNames(text)) found.push({ kind: 'repository name', name });
  for (const [name] of text.matchAll(IPV4)) if (isIPv4(name)) found.push({ kind: 'address', name });
  for (const [name] of text.matchAll(WITH_COLONS)) found.push({ kind: 'address', name });
  return found.filter(couldBeName);
}

/** The text as it was before it was quoted, however many times, or put into a URL. */
function unescape(text: string): string {
  return text
    .replace(ESCAPED_HYPHEN, '-')
    .replace(ESCAPE, (escape) =>
      escape.startsWith('%') ? String.fromCharCode(parseInt(escape.slice(1), 16)) : '\n',
    )
    .replace(/(?<!\\)\\+(?=["\n])/g, '');
}

function couldBeName({ kind, name }: Name): boolean {
  if (kind === 'address' || kind === 'cloud id') return name !== '';
  // A volume operation's `podName` is the pod's UID.
  if (kind === 'pod name' && ONLY_GUID.test(name)) return false;
  return /[a-z]/i.test(name) && !/^[0-9a-f]{12,}$|^sha\d+$|^v\d+\.\d|-$/.test(name) && !isFile(name);
}
