// Builds the long patterns from their parts.

function tag(flags: string): (text: TemplateStringsArray, ...parts: string[]) => RegExp {
  return (text, ...parts) => new RegExp(String.raw(text, ...parts), flags);
}

/** Reads a template as a literal is read, with these flags: regex.g`\b${WORD}`. */
export const regex = Object.assign(tag(''), { g: tag('g'), i: tag('i'), gi: tag('gi') });

/** A pattern for any one of the words. */
export function anyOf(words: string): string {
  return `(?:${words.trim().replaceAll('.', '\\.').split(/\s+/).join('|')})`;
}
