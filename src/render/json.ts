const PIECE_CHARACTERS = 1 << 16;
/** An object with a longer list than this is written field by field. */
const LONG_LIST = 1000;

/**
 * What `JSON.stringify(value, null, 2)` gives, in pieces, so that a large report is never one string. A list
 * at the top may be any iterable, and is asked for one item at a time. A field is read only when its turn comes.
 */
export function* asJson(value: object): Generator<string> {
  let piece = '';
  for (const part of fieldsOf(value, '\n')) {
    piece += part;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}\n`;
}

/** `margin` begins the line of the closing bracket. */
function* fieldsOf(value: object, margin: string): Generator<string> {
  const inner = `${margin}  `;
  let before = '{';
  for (const name of Object.keys(value)) {
    const field: unknown = Reflect.get(value, name);
    if (field === undefined) continue;
    yield `${before}${inner}${JSON.stringify(name)}: `;
    before = ',';
    if (isList(field)) yield* itemsOf(field, inner);
    else yield inOnePiece(field, inner);
  }
  yield before === '{' ? '{}' : `${margin}}`;
}

function* itemsOf(list: Iterable<unknown>, margin: string): Generator<string> {
  const inner = `${margin}  `;
  let before = '[';
  for (const item of list) {
    yield before + inner;
    before = ',';
    if (hasLongList(item)) yield* fieldsOf(item, inner);
    else yield inOnePiece(item ?? null, inner);
  }
  yield before === '[' ? '[]' : `${margin}]`;
}

function inOnePiece(value: unknown, margin: string): string {
  // Lists around it give it the indentation of its place, which is quicker than adding that to each line.
  const depth = (margin.length - 1) / 2;
  let wrapped = value;
  for (let level = 0; level < depth; level++) wrapped = [wrapped];
  const text = JSON.stringify(wrapped, null, 2);
  return text.slice(depth * (depth + 3), text.length - depth * (depth + 1));
}

function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

function hasLongList(item: unknown): item is object {
  if (typeof item !== 'object' || item === null || Array.isArray(item)) return false;
  return Object.values(item).some((field) => Array.isArray(field) && field.length > LONG_LIST);
}
