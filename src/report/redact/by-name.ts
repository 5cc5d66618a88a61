// Secrets by what they are called: a telling key or an environment variable, any separator, and a value in any quoting.
import { anyOf, regex } from './patterns.js';
import { type Finder, type Passage, type Secret, secret, upTo } from './passage.js';
import { isErrorCode, isPlaceholder, isProse, isSetting } from './words.js';

/** A `password` may be any word. A `token` and its like also occur in plain sentences and in the names of objects. */
type KeyKind = 'password' | 'token' | 'variable';

const STEM =
  /pass|pw|psk|pin|secret|token|key|cred|auth|sig|cookie|salt|pepper|seed|otp|bearer|basic|session|licen|community|phrase|mnemonic/i;
const VARIABLE = /^[A-Z][A-Z\d_]+$/;
/** Most lines have a `podUID=` or a `containerID=`, which is none. */
const ASSIGNS_VARIABLE = /[A-Z\d_]{2}=(?<! [a-zA-Z]{0,20}[a-z]U?ID=)|[vV]alue["']?[:=]|-v /;
const PASSWORD =
  /passw(?:or)?ds?$|phrase$|passcode$|(?<!by|com|sur|first|second)pass$|pwd?$|^(?:psk|pin|t?otp|mnemonic|community)$/;
const TOKEN =
  /(?:secrets?|tokens?|(?:api|access|account|secret|private|auth|master|enc|app)keys?|masterauth)$|^(?:credentials?|creds?|auth|authorization|signature|sig|cookie|salt|pepper|seed|bearer|licen[cs]e|sessionid)$/;
/** After a telling word, these make the key something about the secret: `secretName`, `tokenFile`. */
const ABOUT = regex`^${anyOf(`
  names? namespace files? path dir ref type kind url uri endpoint host port server service mode method ttl time timeout
  expiry expiration length size count policy providers? version enabled config webhook cache manager controller
  user username error err status volume store source format algorithm usage audience request review helper plugin
`)}$`;
/** Before `key` or `secret`, these make it the name of something: `imagePullSecret`, `topologyKey`. */
const NAMES_A_THING = regex`^${anyOf(`
  \\w pull pub public host label annotation taint toleration topology cache config map queue lock index foreign
  partition sort routing object resource volume pod node container image snapshot parent unique
`)}$`;
/** What the kernel, systemd and CNI write in capitals, and the variables that say where and who. */
const KNOWN_VARIABLE =
  /^(?:K8S_|CNI_|SYSLOG_|_)|(?:^|_)(?:PATH|HOME|HOST(?:NAME)?|NAME(?:SPACE)?|USER(?:NAME)?|REGION|LANG|TERM|TZ|LEVEL|MODE|ENV|VERSION|ARCH|UUID|LABEL|TYPE|[UGP]ID|IN|OUT|MAC|PROTO|TTY|UNIT|MESSAGE|RESULT|STATUS|REASON|DEVICE)$/;

/** What makes the word `key` in a sentence a secret's name. */
const BEFORE_KEY =
  /\b(?:api|access|account|secret|private|master|encryption|signing|shared|licen[cs]e|recovery|unseal|with|using) $/i;

function kindOfKey(key: string, isOption: boolean): KeyKind | null {
  const words = STEM.test(key)
    ? (key.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase())
    : [];
  for (let at = words.length - 1; at >= 0 && !ABOUT.test(words[at] ?? ''); at--) {
    const [word = '', before = ''] = [words[at], words[at - 1]];
    if (PASSWORD.test(word) || (word === 'word' && before === 'pass')) return 'password';
    // A bare `key` is a map's or a queue's, except as a command's option.
    const isSecretKey = word === 'key' && (before ? !NAMES_A_THING.test(before) : isOption);
    if (isSecretKey || (TOKEN.test(word) && before !== 'pull')) return 'token';
  }
  return VARIABLE.test(key) && !KNOWN_VARIABLE.test(key) ? 'variable' : null;
}

const SEPARATORS = {
  /** The key is itself the value of a `name`. */
  pair: String.raw`["']?[,\s]{1,40}(?:["']?[vV]alue["']?[:=]|-v )[ \t]{0,40}`,
  list: String.raw`["'], ?(?=["'])`,
  assigned: String.raw`["']?\]?(?:=(?![=>])|[ \t]{0,40}(?:=>|:=|->|!?={1,3}|%3[dD])[ \t]{0,40})`,
  block: String.raw`: ?[|>]?-?\n[ \t]{1,40}(?![\w-]{1,40}:\s)`,
  colon: String.raw`["']?[ \t]{0,40}:(?![:/])[ \t]{0,40}`,
  tag: '"?>',
  /** `password for user app is`, `key provided:` */
  told: String.raw`(?: (?:provided|given|supplied|used|value|entered|received|(?:for|of) (?:user |the )?[^\s:]{1,64}|\([^()]{1,40}\))){0,2}(?::| is:?| was:?| (?:(?:re)?set|changed|rotated|updated) to:?) `,
  space: String.raw`[ \t]{1,40}\(?`,
};
type Separator = keyof typeof SEPARATORS;
const SEPARATOR = new RegExp(`(${Object.values(SEPARATORS).join(')|(')})`, 'y');
const SEPARATOR_NAMES = Object.keys(SEPARATORS) as Separator[];
/** Enough of a value to judge it by. */
const GLIMPSE = 300;

type Pair = NonNullable<ReturnType<typeof pairAt>>;

/** A telling key with its value, which begins at `start`. `before` and `after` are the text around the two. */
function pairAt(passage: Passage, keyEnd: number, { 1: dashes, 2: key = '', index }: RegExpExecArray) {
  if (!STEM.test(key) && !VARIABLE.test(key)) return null;
  const before = passage.before(index, 40);
  const isOption = dashes !== undefined;
  const kind = kindOfKey(/^key$/i.test(key) ? (BEFORE_KEY.exec(before)?.[0] ?? '') + key : key, isOption);
  SEPARATOR.lastIndex = keyEnd;
  const match = kind && SEPARATOR.exec(passage.plain);
  if (!match) return null;
  const [separator] = match;
  const by = SEPARATOR_NAMES[match.indexOf(separator, 1) - 1] ?? 'space';
  const from = keyEnd + separator.length;
  const glimpse = passage.rest(from).slice(0, GLIMPSE);
  const opening = /^(?:\[|[bu])?["'`]/.exec(glimpse)?.[0] ?? '';
  const start = from + opening.length;
  const value = opening ? upTo(glimpse.slice(opening.length), /["'`]/) : bare(glimpse, before, by);
  const after = glimpse.slice(opening.length + value.length);
  return { before, after, key, kind, isOption, by, separator, value, start, isQuoted: opening !== '' };
}

function readPair(passage: Passage, keyEnd: number, lead: RegExpExecArray): Secret | null {
  const pair = pairAt(passage, keyEnd, lead);
  if (!pair || !isSecret(pair)) return null;
  const { before, by, start, isQuoted } = pair;
  if (isQuoted) return secret('password', start, passage.quoted(start - 1) ?? '');
  const rest = passage.rest(start);
  const whole = takesItsLine(pair) ? upTo(rest, /\n| [\w.-]{1,64}[=:]| -/) : bare(rest, before, by);
  return secret('password', start, whole);
}

/** Punctuation is part of a value, unless it parts the list that the key is in, or closes something. */
function bare(rest: string, before: string, by: Separator): string {
  const listed = /[,;&?{]$/.test(before) ? /\s|[,;&][\w.-]{1,64}(?: \w{1,20})?[=:]|,\}/ : /\s/;
  return upTo(rest, by === 'tag' ? /<\/|\n/ : listed).replace(/(?<=.)[,;)\]}']{1,9}$/, '');
}

/** In a listing of variables or settings, a value may have spaces in it. */
function takesItsLine({ before, key, by }: Pair): boolean {
  if (by === 'tag' || by === 'space') return false;
  return /phrase|mnemonic/i.test(key) || (!isErrorCode(key) && /(?:^|\n|=")[ \t]*$/.test(before));
}

function isSecret(pair: Pair): boolean {
  const { before, key, kind, isOption, by, separator, value, isQuoted } = pair;
  if (value === '' || isPlaceholder(value)) return false;
  if (kind === 'variable')
    return (
      (by === 'pair' || separator === '=') &&
      !isSetting(value) &&
      !statesAnError(pair) &&
      !/[/.-]$/.test(before)
    );
  if (/^secrets?$/i.test(key) && /^[a-z0-9-]+\/[a-z0-9.-]+:?$/.test(value)) return false;
  // The field is empty, and this is the next one.
  if (separator.endsWith(' ') && !isQuoted && /^[a-z]*[A-Z][A-Za-z]+:(?!$)/.test(value)) return false;
  switch (by) {
    case 'list':
      return isOption || (/\(["']$/.test(before) && !isProse(value));
    case 'tag':
      return /(?:<|(?:name|key)=")$/.test(before);
    case 'space':
    case 'told':
      return isOption ? !value.startsWith('-') && !isProse(value) : followsItsName(pair);
    case 'colon':
      if (isQuoted) return true;
      // `container "auth": Error…` names something.
      if (/["']/.test(separator)) return kind === 'password' && /^\d+$/.test(value);
      return separator === ':' ? !isImageOrHost(pair) : !continuesAnError(pair);
    default:
      return true;
  }
}

/** A chosen word can look like an error code, so it must also be a constant, or be called an error. */
function statesAnError({ key, value }: Pair): boolean {
  return (
    isErrorCode(value) && (/^[A-Z]+(?:_[A-Z]+)+$/.test(value) || /(?:^|_)ERR(?:OR|NO)?(?:_|$)/.test(key))
  );
}

/** With only a space between them, it is most often a sentence: `secret db-1 not found`. */
function followsItsName({ before, after, key, kind, value, isQuoted, by }: Pair): boolean {
  if (/[/[=]$/.test(before) || (/^[a-z\d]+-/.test(key) && kind !== 'password' && /-\w{5}$/.test(key)))
    return false;
  if ((isProse(value) && !isQuoted) || isErrorCode(value) || /^[\w.-]{1,40}=(?!=|$)|^\W*$/.test(value))
    return false;
  if (kind === 'password') return isQuoted || value.length > 3;
  if (
    isSetting(value) ||
    (/^(?:auth|authorization|sig|signature|licen[cs]e|seed)$/i.test(key) && !/\d/.test(value))
  )
    return false;
  const namesAnObject =
    /secrets?$|credentials?$/i.test(key) &&
    !/_|[a-z]S/.test(key) &&
    !/(?:client|shared|with|using|chap|webhook|signing|bad|wrong) $/i.test(before);
  if (namesAnObject) return /[^a-z\d./:-]/.test(value) && /\d/.test(value);
  if (/^["'] not found/.test(after)) return false;
  return (
    value.length > 5 &&
    (isQuoted ||
      by === 'told' ||
      /\d/.test(value) ||
      /^(?:$|[\n,)]| (?:is|was|for|has|rejected|expired)\b)/.test(after))
  );
}

/** Or the name at the end of an ARN. */
function isImageOrHost({ before, kind, value }: Pair): boolean {
  return (
    /(?:[/@]|\d:)$/.test(before) ||
    (kind !== 'password' && /^(?:\d{1,5}(?:[/:].*)?|v?\d+\.\d.*|v\d+|latest)$/.test(value))
  );
}

/** `failed to fetch token: pod "web-0" not found` */
function continuesAnError({ before, after, key, kind, value }: Pair): boolean {
  if (isProse(value) || isErrorCode(value) || (isSetting(value) && kind !== 'password')) return true;
  // A phrase is several words, and none of those that errors are made of.
  if (/phrase|mnemonic/i.test(key) && /^(?: [a-z]+){3}/.test(after) && !after.split(/\s/, 4).some(isProse))
    return false;
  const goesOn = /^ [\w"/[(]/.test(after);
  const endsASentence = /\w $|\/$/.test(before) || isErrorCode(key);
  if (/existent secret $/.test(before) || (goesOn && endsASentence && value.endsWith(':'))) return true;
  return (
    goesOn &&
    /^[A-Za-z][a-z]+(?:[A-Z][a-z]+)*$/.test(value) &&
    endsASentence &&
    (kind !== 'password' || !/ (?:for|was|is|\()/.test(after.slice(0, 4)))
  );
}

export const BY_NAME: Finder[] = [
  [
    /(?:Authorization|Cookie|\bX-[\w-]{0,30}(?:Token|Key|Secret|Auth))"?: ?\[?["']?(?=([^\s"']{0,40}))/gi,
    (passage, from, { 1: first = '' }) =>
      (isProse(first) && !/^token$/i.test(first)) || isErrorCode(first) || first === '<nil>'
        ? null
        : secret('header', from, upTo(passage.rest(from), /["'\]\n]/)),
  ],
  [/%[\dA-F]{2}|(-{1,2})?([A-Za-z_][\w.-]{0,120})/g, readPair, [STEM, ASSIGNS_VARIABLE]],
];
