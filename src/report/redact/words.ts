// The words and values that are no secret wherever they stand, since a diagnosis is made of them.
import { anyOf, regex } from './patterns.js';

const PROSE = regex.i`^(?:${anyOf(`
  a an the this that these it its is are was were be been has have had does do did not no nor and or but if as at by
  for from in into of on to too via with without when while which will would can cannot can't could couldn't may must
  should you your any all one only also again after before because than then there please use try see get set put
  read open write find load fetch parse create update verify check change reset retry dial exec exit stat lookup
  post unable unknown invalid valid wrong bad empty blank null nil none error errors err eof failure fails timeout
  denied forbidden incorrect mismatch match matches found given sent new old long short weak absent present ok
  success successful needs requires contains expires exists file files path name value data type field flag option
  string format length hash prompt policy input user users username account login auth password token secret secrets
  key keys credentials header request response server client service host node pod volume namespace context cache
  manager provider helper plugin store source endpoint method mode scheme rpc http https tls x509 ssl status code
  unexpected illegal internal access signature certificate permission resource object refresh review exchange realm
  anonymous default unset unsupported malformed corrupt stale busy deadline support container executable config database directory
`)}|[a-z]{2,15}(?:ed|ing|[ts]ions?|ly|ment|ility|[ai]ble))$`;

/** A word of the sentences that programs write. */
export function isProse(word: string): boolean {
  return PROSE.test(word.replace(/[.,:;!?)]{1,3}$/, ''));
}

const FAULT =
  /invalid|expired|denied|error|exception|fail|not_?[a-z]|^no[_A-Z]|^un|missing|mismatch|forbidden|timeout|exceeded|required|revoked|throttl|insufficient|malformed|^bad|disabled|incomplete/i;

/** `ExpiredToken`, `invalid_grant`, `AADSTS700016`, `401` */
export function isErrorCode(word: string): boolean {
  return (
    /^(?:[1-5]\d\d|E[A-Z]{2,12}|(?:AADSTS|ORA-|NT_STATUS_)\w+)[.:,]?$/.test(word) ||
    (/^(?:(?:[A-Z][a-z]*){2,}|[A-Za-z]+(?:[_.][A-Za-z]+)+)[.:,]?$/.test(word) && FAULT.test(word))
  );
}

/** A switch, a mask, a variable, a file or a nested object. */
export function isPlaceholder(value: string): boolean {
  return /^(?:(?:yes|no|on|off|true|false|true\|false|null|nil|none|<[a-z ]+>?|\*+|x{3,}|\[?(?:redacted|masked|hidden|filtered)\]?|\$\{?\(?[A-Z_]+[})]?|%[sqv]|[{[(|>-]*)[.,;)\]}]*$|map\[|&[\w.]*\{|\{["\s]|«|\.{0,2}\/(?:var|etc|run|home|root|tmp|opt|usr|proc|mnt|dev|sys)\b)/i.test(
    value,
  );
}

/** A number, a quantity, a version, a path or an address. */
export function isSetting(value: string): boolean {
  return /^(?:-?v?\d{1,5}(?:[.:/-]\d+)*[A-Za-z%]{0,3}|0x[\da-f]+|(?:\d+[hms]){1,3}|[.~]{0,2}\/[a-z\d_.@:/-]*|[A-Z]:\\.*|[a-z+]+:\/\/.*|localhost\b.*|[a-z][\w.-]*:\d{2,5}|[a-z\d.-]+\.(?:com|net|org|io|svc|local|internal|example|test|corp|service)\b.*|\[?[\da-f]*:[\da-f]*:[\da-f:\]]*)$/.test(
    value,
  );
}
