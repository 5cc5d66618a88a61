/** A V8 substring keeps its whole parent alive, so what outlives its line or its piece of the input is copied. */
export function copy(text: string): string {
  return text.length < 13 ? text : [text.slice(0, 1), text.slice(1)].join('');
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

/** `startsWith` for a hot path: V8's `endsWith` compares several times as fast. */
export function standsAt(text: string, part: string, at = 0): boolean {
  const end = at + part.length;
  return end <= text.length && text.endsWith(part, end);
}

/** A part of a text, packed beside that text. It is nearly always the end, and then its length is enough. */
export type Ending = string | number;

export function endingOf(part: string, text: string): Ending {
  return text.slice(text.length - part.length) === part ? part.length : part;
}

export function partOf(ending: Ending, text: string): string {
  return typeof ending === 'number' ? text.slice(text.length - ending) : ending;
}
