const PIECE_CHARACTERS = 1 << 16;
/** An object with a longer list than this is written field by field. */
const LONG_LIST = 1000;

/**
 * What `JSON.stringify(value, null, 2)` gives, in pieces, so that a large report is never one string. A list
 * at the top may be any iterable, and is asked for one item at a time. A field is read only when its turn comes.
 */
export function* asJson(value: object): Generator<string> {
  let piece = '';
  for (const part of partsOf(value, '\n')) {
    piece += part;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}\n`;
}

/** `margin` begins the line of the closing bracket. */
function* partsOf(whole: object, margin: string): Generator<string> {
  const [opening, closing] = isList(whole) ? ['[', ']'] : ['{', '}'];
  const inner = `${margin}  `;
  let before = opening;
  for (const member of isList(whole) ? whole : Object.keys(whole)) {
    const part: unknown = isList(whole) ? (member ?? null) : Reflect.get(whole, String(member));
    if (part === undefined) continue;
    yield isList(whole) ? before + inner : `${before}${inner}${JSON.stringify(member)}: `;
    before = ',';
    if (isList(part) || hasLongList(part)) yield* partsOf(part, inner);
    else yield JSON.stringify(part, null, 2).replaceAll('\n', inner);
  }
  yield before === opening ? opening + closing : margin + closing;
}

function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

function hasLongList(item: unknown): item is object {
  if (typeof item !== 'object' || item === null) return false;
  return Object.values(item).some((field) => Array.isArray(field) && field.length > LONG_LIST);
}
