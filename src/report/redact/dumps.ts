// A dumped object holds literal environment values, commands and headers. Go writes them
// unquoted, with any commas, braces and newlines, so no part of a dump can be told to be safe.
import type { SecretKind } from './marks.js';
import { type Finder, secret, upToLast } from './passage.js';

export const DUMPS: Finder[] = [
  dump('container spec', /Container(?:Common)? ?\{Name:"?[\w-]*"?[, ](?!«)/g, goContainer),
  dump(
    'container spec',
    /(?:"(?:container|initContainer)":|container="?)(?=\{"name":)|"env":(?=\[(?!\]))/g,
    json,
  ),
  // What is left of a dump whose start was cut off.
  dump(
    'container spec',
    /EnvVar\{Name:|[ ,]Env:\[(?!\])|HTTPHeader\{Name:/g,
    until(/\} start failed in pod/g),
  ),
  dump(
    'API object',
    /&(?:v1\.)?(?:Pod|Secret|ConfigMap)\{|(?:Request|Response) Body(?:: ?|" body="?)|last-applied-configuration(?:":"|(?!"))|" spec: (?![a-z]+ [a-z])|to parse blob |Probe succeeded for \S{1,500} Response: /g,
  ),
  dump(
    'header',
    /(?:request headers|HTTP-Probe Headers:|HTTP header) map\[(?!\])/g,
    until(/\], response body/g),
  ),
  dump('header', /(?: headers?=|"headers?":|--manifest-url-header=)(?!null|""|\[\]|map\[\]|«)"?/g, json),
  dump('token', /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g, until(/-----END/g)),
];

function dump(kind: SecretKind, lead: RegExp, extent = (rest: string) => rest): Finder {
  return [lead, (passage, from) => secret(kind, from, extent(passage.rest(from)))];
}

function until(end: RegExp): (rest: string) => string {
  return (rest) => upToLast(rest, end) ?? rest;
}

/** Where the end is in doubt, or was cut off, nothing after the start is kept. */
function goContainer(rest: string): string {
  // Every version writes this after the environment.
  const late = upToLast(rest, /TTY:(?:true|false)/g)?.length;
  const known = upToLast(rest, /\} (?:start failed in pod|in pod|is dead, but) /g);
  // A dump that someone shortened by hand has only its end.
  if (known !== null && known.length > (late ?? 0)) return known;
  let depth = 0;
  for (let at = late ?? rest.length; at < rest.length; at++) {
    if (rest[at] === '{') depth++;
    else if (rest[at] === '}' && --depth < 0 && /[,e]/.test(rest[at - 1] ?? '')) return rest.slice(0, at);
  }
  return rest;
}

/** An object or a list ends at its own bracket, where that is followed by what follows a value. */
function json(rest: string): string {
  if (!/^(?:map)?[{[]/.test(rest)) return rest;
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(/"[^]*?(?:"(?=[:,}\]])|$)|[{}[\]]/g)) {
    if (token === '{' || token === '[') depth++;
    else if (token.length === 1 && --depth === 0) return rest.slice(0, index + 1);
  }
  return rest;
}
