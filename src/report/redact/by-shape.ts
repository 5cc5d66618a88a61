// Secrets by how they look: chosen by a person or generated, and like no id that a diagnosis needs.
import { remembering } from '../../common/remember.js';
import { anyOf, regex } from './patterns.js';
import { type Finder, type Passage, type Secret, secret, upTo } from './passage.js';
import { isErrorCode, isProse, isSetting } from './words.js';

/** Tokens that say what they are, wherever they stand. */
const ISSUED =
  /\b(?:eyJ[\w-]{8,}(?:\.[\w-]*){0,2}|(?:AKIA|ASIA)[A-Z\d]{16}(?::[\w+/]+)?|(?:gh[pousr]|github_pat|npm|dckr_pat|[sr]k_(?:live|test)|whsec|hf|do[por]_v1|shpat)_\w{16,}|(?:glpat|xox[abprs]|sk|SWMTKN)-[\w-]{20,}|(?:ya29|hv[sbr])\.[\w.-]{20,}|K10[\da-f]{64}::[^\s"]+|sha256~[\w-]{30,}|LS0tLS1CRUdJTi[\w+/=]+)|\$(?:2[aby]|[156y]|apr1|argon2\w{1,2})\$[^\s"']{8,}/;
/** A bootstrap token has six characters before this. */
const BOOTSTRAP_END = /\.(?=[a-z]{0,15}\d)(?![\da-f]{16})[a-z\d]{16}(?![\w.-])/;
const BEFORE_TOKEN =
  /hooks\.slack\.com\/services\/|\/api\/webhooks\/|\bBasic (?=[\w+/]{7}[\w+/]{0,200}[\dA-Z=])/;
const TOKEN = String.raw`${ISSUED.source}|\b[a-z\d]{6}${BOOTSTRAP_END.source}|(?<=${BEFORE_TOKEN.source})[\w+/=-]+`;

/** A word after one of these is an id or a name, whatever it looks like. */
const LABELLED = regex.i`(?:(?:\b|_)${anyOf(`
  u?u?ids? names? nodes? host hostname server lookup pods? containers? sandbox volumes? pvc? claim image namespace
  device dev disk interface link serial sha\\d* md5 digest hash checksum commit revision version build fingerprint
  etag request trace task instance cluster bucket group unit cgroup user username role database table file type kind
  reason code snapshot lease policy driver handle wwn wwid configmap secrets? layer ref member peer service model
`)}|(?:request|trace|host|node|pod|container|volume|sandbox|boot|machine|system|correlation|client|tenant|object|operation|git)-?(?:u?u?id|name|commit))["']?(?: ?[:=] ?| )[["'({]{0,2}$`;
/** Go prints a container's id after its runtime, with no field names: `{"docker" "ID"}`, `{containerd ID}`. */
const AFTER_RUNTIME = /\{"?(?:docker|containerd|cri-o)"? "?$/;
/** Where a login is spoken of, less is needed to take a word for a password. */
const ABOUT_LOGIN =
  /\bauth|unauth|log(?:ged|ging)? ?[io]n\b|sign.?in|passw|cred(?:ential|s)|\btoken\b|\bkey\b|access denied|rejected|\buser\b|\badmin\b|decrypt|unlock|unseal|\bbind\b|sasl|\bchap\b|wrongpass|keystore|\b40[13]\b/i;
/** The digits that names of types, errors and units have in them. */
const TECHNICAL =
  /[vV]\d{1,2}(?:(?:alpha|beta)\d)?|[xX]509|[kK][38]s|S3|^[lL][23]|E[cC]2|(?:[sS]ha|SHA|[mM][dD]|[iI]nt|[fF]loat|[bB]ase|[uU]tf|UTF|[hH]ttp|HTTP|[aA]uth|[eE]xt|[wW]in|func|[aA]md|[aA]rm|AES|RSA|[rR]oute|[tT]ls|TLS|[nN]fs|NFS|[lL]ayer|IP|[cC]group|[dD]ocker|[oO]verlay|[lL]og|PKCS|[kK]rb)\d{1,4}|^\d+(?:[KMGTP]i?B?|[kmun][A-Za-z]{0,2})$|%[\dA-F]{2}/g;
const DEVICE =
  /^(?:nvme|en[opsx]|eth|veth|cali|lxc|tap|tun|br|bond|vlan|loop|mmcblk|mpath|md|dm|rbd|nbd|sd|xvd|vd|azv|eni|gke|wl|ib|0x|x86|i[36]86)/;

/** Most words: those of a sentence, numbers, and the likes of a file, a pod's name or a UID. */
const ORDINARY = /^(?:[A-Z]?[a-z]{0,15}\.?|[^A-Za-z]*|(?!\/\/)[a-z\d_./-]*[./-][a-z\d]{1,15})$/;

/** How klf names a log that came from a node: `worker-1!journal`. */
const FETCHED_LOG = /^[a-z\d-]+![a-z-]+$/;

/** A static pod's cgroup. It is as likely to be a secret as the bare hash in it is. */
const POD_CGROUP = /^pod[\da-f]{32}$/;

/** Mixed case with digits, signs among letters, or a case that changes as in no word. */
function looksChosen(word: string): boolean {
  if (word.length < 7 || FETCHED_LOG.test(word)) return false;
  if (
    !/[./]/.test(word) &&
    /[A-Za-z]{2}/.test(word) &&
    /[A-Za-z\d](?:[!#$*&]+[A-Za-z\d]|\d[!#$*?@%]+$)|^[^@]*[a-z]@[a-z]*\d\w*$|[a-z]@\d/i.test(word)
  )
    return !/%!|^(?:[A-Za-z_]+#\d{1,2}_?){2,}$|^\w+#\d$/.test(word);
  if (!/[A-Z]/.test(word)) return false;
  // Capitalised words and a number, whatever joins them.
  if (/^[A-Z][a-z]{2,}(?:[_.-][A-Z][a-z]{2,})+\d+$/.test(word.replace(TECHNICAL, ''))) return true;
  return word.split(/[./_+@~^-]/).some((piece) => {
    const rest = piece.replace(TECHNICAL, '');
    if (piece.length < 7 || !/[a-z]/.test(rest) || !/[A-Z]/.test(rest) || /^0x/.test(piece)) return false;
    return /\d/.test(rest) || (piece.length >= 12 && hasNoWords(piece));
  });
}

function hasNoWords(letters: string): boolean {
  const humps = letters.match(/[A-Z]?[a-z]+/g) ?? [];
  const odd = humps.filter((hump) => hump.length < 3 || !/[aeiouy]/i.test(hump)).length;
  return odd >= 3 && odd * 2 >= humps.length;
}

/** In one case, and too long for a name that someone gave. */
function looksGenerated(word: string): boolean {
  if (/^[\da-f-]+$/i.test(word)) return false;
  const run = /^(?:[a-z]{2,8}[_-]){0,2}([A-Za-z\d+]{16,})$/.exec(word)?.[1] ?? '';
  const isRandom =
    (run.match(/\d[a-z]/gi)?.length ?? 0) >= 2 && !(word.includes('-') && /^[\da-f]+$/.test(run));
  return isRandom || /^(?=.*\d)[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,}$/.test(word);
}

/** A word with a year or a count after it, with digits for letters, or several words in one. */
function couldBeChosen(word: string): boolean {
  const rest = word.replace(TECHNICAL, '');
  return (
    /^[a-z]{4,}_?\d{2,}[a-z]{0,2}$|^[a-z]{6,}\d$|^(?=.{7})[a-z]+\d+[a-z]+[a-z\d]*$|^[A-Z][a-z]+(?:[_.-][A-Za-z][a-z]+)*[_.-]\d{2,4}$/.test(
      rest,
    ) ||
    /^(?:[\da-f]{20,63}|[A-Z2-7]{16,})$/.test(word) ||
    (/^[a-z]{16,}$/.test(word) &&
      !isProse(word) &&
      !/s$|name|account|config|volume|container|kube/.test(word))
  );
}

/** The further down, the more it takes of the words around one to make it a secret. */
const shapeOf = remembering((word) => {
  if (POD_CGROUP.test(word)) return 'guessable';
  if (looksChosen(word)) return 'chosen';
  const shape = looksGenerated(word) ? 'generated' : couldBeChosen(word) && 'guessable';
  if (shape) return DEVICE.test(word) || isSetting(word) ? 'plain' : shape;
  return /^(?:[A-Z][a-z]{2,}){2,}$/.test(word) ? 'words' : 'plain';
});

/** At the end of a clause about a password. After a colon it would be its reason. */
function endsTalkOfPassword(before: string, after: string): boolean {
  return /\bpass(?:word|phrase) [\w ,]{0,60}$/i.test(before) && !/^:|^ \w/.test(after);
}

function standsNearLogin(before: string, after: string): boolean {
  return !/\w\($|\b\w=$/.test(before) && !/^:\d/.test(after) && ABOUT_LOGIN.test(before + after);
}

/** A webhook's address is its own password. The paths of registries, Azure and Kubernetes hold only names. */
function tokenInPath(url: string, index: number): Secret | null {
  const start = url.indexOf('/', 2) + 1;
  if (start === 0 || /\/subscriptions\/|\/v2\/|\/(?:namespaces|nodes)\//.test(url)) return null;
  const path = upTo(url.slice(start), /\?/);
  const isToken = (part: string) => part.length >= 16 && (looksChosen(part) || looksGenerated(part));
  return path.split('/').some(isToken) ? secret('token', index + start, path) : null;
}

function readWord(passage: Passage, _: number, { 0: whole, index }: RegExpExecArray): Secret | null {
  if (ORDINARY.test(whole)) return null;
  const word = whole.replace(/^[*&$]|\.{1,3}$/g, '');
  if (word.startsWith('//'))
    return /https?:$/.test(passage.before(index, 6)) ? tokenInPath(whole, index) : null;
  const shape = shapeOf(word);
  if (shape === 'plain') return null;
  const before = passage.before(index, 80);
  const after = passage.plain.slice(index + whole.length, index + whole.length + 60);
  // A path, a function, a key, or the host in a line's header. An `=` before a closing quote is base64's padding.
  const isPath =
    /^[.~]{0,2}\/(?!\/)[a-z\d._-]*(?:\/|$)|^[a-z\d.-]+\.[a-z]+[/~]/.test(word) || /[\w:]\\$/.test(before);
  if (
    isPath ||
    /^(?:\(|\{|=(?!['`](?:[\s",.:)]|$))[^=\s"]|":(?! [a-z])| [\w.-]+(?:\[\d+\]:|: (?:[IEWF]\d|\[)))/.test(
      after,
    ) ||
    (/^\S+(?: +\d+ \S+)? $/.test(before) && / kernel:/.test(after))
  )
    return null;
  if (
    isErrorCode(word.slice(0, 100)) ||
    LABELLED.test(before.slice(-40)) ||
    AFTER_RUNTIME.test(before) ||
    /[a-z](?:I[Dd]|UID|Name)"?(?:[:=] ?| )"?$/.test(before)
  )
    return null;
  const isAlone = word.length === passage.plain.length;
  if (isAlone && /[./]/.test(word) && word.length < 40) return null;
  const isSecret =
    shape === 'chosen' ||
    (shape === 'words' && endsTalkOfPassword(before, after)) ||
    (!isAlone && (shape === 'generated' || (shape === 'guessable' && standsNearLogin(before, after))));
  return isSecret ? secret('token', index, whole.replace(/\.$/, '') + (/^=*/.exec(after)?.[0] ?? '')) : null;
}

export const BY_SHAPE: Finder[] = [
  [
    new RegExp(TOKEN, 'g'),
    (_, __, { 0: token, index }) => secret('token', index, token),
    [ISSUED, BOOTSTRAP_END, BEFORE_TOKEN],
  ],
  [/[^\s"'`,;:=()[\]{}<>|\\«]{6,512}/g, readWord],
];
