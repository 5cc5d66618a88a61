// How names and addresses are written in a line. Finding and replacing must agree on it.
import { regex } from '../patterns.js';

/** A name can follow one with nothing in between. `#012` is syslog's line break. */
export const ESCAPE = /%[0-9A-F]{2}|\\[nrt]|\\u00[0-9a-f]{2}|\\x(?!2d)[0-9a-f]{2}|#01[125]/g;
/** How systemd writes a hyphen in the name of a unit. */
export const ESCAPED_HYPHEN = /(?<!\\)\\+x2d/g;

export const IPV4 = /(?<![a-z\d]|\d\.)(?:\d{1,3}\.){3}\d{1,3}(?![a-z\d]|\.\d)/gi;
/** Every routable, private or link-local address begins with 2, 3 or f. */
const IPV6 =
  /[23f][\da-f]{3}(?:(?::[\da-f]{1,4}){7}|(?::[\da-f]{1,4}){0,6}::(?:[\da-f]{1,4}(?::[\da-f]{1,4}){0,5})?)/;
const MAC = /(?:[\da-f]{2}:){5}[\da-f]{2}/;
/** The opening look ahead only saves time. */
export const WITH_COLONS = regex.gi`(?=[\da-f]{2,4}:)(?:(?<![a-z\d])|(?<=${ESCAPE.source}))(?:${IPV6.source}|${MAC.source})(?![a-z\d])`;
