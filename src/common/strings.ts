/** A V8 substring keeps its whole parent alive, so what outlives its line or its piece of the input is copied. */
export function copy(text: string): string {
  return text.length < 13 ? text : (' ' + text).slice(1);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** `26,167`, whatever the machine's locale. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

/** `a, b, c and 4 more`. */
export function listSome(items: readonly string[], most: number): string {
  const rest = items.length - most;
  return rest > 0 ? `${items.slice(0, most).join(', ')} and ${formatCount(rest)} more` : items.join(', ');
}

export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Orders by code point, so that output never depends on the machine's locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** `startsWith` for a hot path: V8 compares that a letter at a time, and whole strings many at once. */
export function standsAt(text: string, part: string, at = 0): boolean {
  const last = part.length - 1;
  // Near misses share their beginning, so the last letter goes first. Reading outside a text would take
  // the compiled code off its quick path.
  const fits = at >= 0 && at + last < text.length;
  return (
    fits && text.charCodeAt(at + last) === part.charCodeAt(last) && text.slice(at, at + part.length) === part
  );
}
