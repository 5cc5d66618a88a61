// From what the terminal sends to the names that actions go by.
import type { Key } from 'ink';

/** An action's keys: those that go forwards, and those that go backwards. Any other key is its own name. */
const BINDINGS: Record<string, [forwards: string, backwards?: string]> = {
  Row: ['downArrow j', 'upArrow k'],
  Page: ['pageDown ctrl-f', 'pageUp ctrl-b'],
  HalfPage: ['ctrl-d', 'ctrl-u'],
  End: ['end G', 'home g'],
  '←→': ['rightArrow l', 'leftArrow h'],
  '+-': ['+ =', '-'],
  n: ['n', 'N'],
  e: ['e', 'E'],
  Enter: ['return \r \n'],
  Tab: ['tab \t'],
  Esc: ['escape \x1b'],
  // ink reports the byte that most terminals send for Backspace as Delete.
  Backspace: ['backspace delete \b \x7f'],
};

const BOUND = new Map(
  Object.entries(BINDINGS).flatMap(([name, directions]) =>
    directions.flatMap((keys = '', at) => keys.split(' ').map((key) => [key, { name, step: at ? -1 : 1 }])),
  ),
);

export function bindingOf(key: string): { name: string; step: number } {
  return BOUND.get(key) ?? { name: key, step: 1 };
}

/** The keys in one of ink's events. A held key, a paste or a slow link sends several at once. */
export function keysOf(input: string, flags: Key): string[] {
  const [named] = Object.entries(flags).find(([flag, isSet]) => isSet && BOUND.has(flag)) ?? [];
  if (named) return [named];
  if (flags.ctrl) return [`ctrl-${input}`];
  const typed = Array.from(input, (key) =>
    key < ' ' && !BOUND.has(key) ? `ctrl-${String.fromCharCode(key.charCodeAt(0) + 96)}` : key,
  );
  // Esc with another key close behind it looks like Alt.
  return flags.meta && typed.length === 1 ? ['escape', ...typed] : typed;
}
