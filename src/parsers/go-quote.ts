// Go's quoting is not JSON: it has \a, \v, \x and \U.
const BACKSLASH = 92;
const ESCAPE =
  /(?:\\x[0-9a-fA-F]{2})+|\\(?:u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|[abfnrtv\\"])/g;
const SIMPLE: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** The position of the quote that closes the one at `opening`, or -1. */
export function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return -1;
}

/** The position just past the bracket that closes the one at `opening`. One that never closes takes the rest. */
export function endOfBrackets(text: string, opening: number): number {
  const opener = text[opening];
  const closer = opener === '{' ? '}' : ']';
  for (let at = opening, depth = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = closingQuote(text, at);
    else if (character === opener) depth++;
    else if (character === closer && --depth === 0) return at + 1;
    if (at < 0) break;
  }
  return text.length;
}

/** Undoes one level of escapes in what stood between the quotes. */
export function unescape(quoted: string): string {
  if (!quoted.includes('\\')) return quoted;
  // Escaped quotes are nearly always the only escapes, and need no pattern.
  const plain = quoted.replaceAll('\\"', '"');
  if (!plain.includes('\\')) return plain;
  return quoted.replace(ESCAPE, (escape) => {
    const letter = escape.charAt(1);
    if (letter === 'x') return Buffer.from(escape.replaceAll('\\x', ''), 'hex').toString();
    if (letter === 'u' || letter === 'U') return String.fromCodePoint(parseInt(escape.slice(2), 16));
    return SIMPLE[letter] ?? letter;
  });
}

export function hasOpenQuote(text: string): boolean {
  return (text.replace(/\\./g, '').match(/"/g)?.length ?? 0) % 2 === 1;
}
