import { digitAt } from './digits.js';

/**
 * Adds a match's named groups to those found before, which stay. A name can be used only once in a pattern,
 * so alternatives number theirs: `image`, `image2`.
 */
export function namedGroups(
  match: RegExpMatchArray | null,
  found: Record<string, string> = {},
): Record<string, string> {
  for (const name in match?.groups) {
    const value = match.groups[name];
    if (value !== undefined) found[digitAt(name, name.length - 1) >= 0 ? name.slice(0, -1) : name] ??= value;
  }
  return found;
}
