import { closingQuote } from './go-quote.js';

export type JsonObject = Record<string, unknown>;
export type Texts = Partial<Record<string, string>>;

/** Deeper nesting than any log has would overflow the stack when written out again. */
const MAX_DEPTH = 200;
/** `{}` takes thirty times its size once parsed. The longest line, full of real entries, holds fewer. */
const MAX_CONTAINERS = 2_000_000;
/** Anything shorter is harmless, and is not measured. */
const SHORT = 4000;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  if (text.length > SHORT && nestingOf(text).isTooIntricate) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `depth` is how many more brackets open than close, outside strings. */
export function nestingOf(text: string): { depth: number; isTooIntricate: boolean } {
  let [depth, deepest, containers] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '{' || character === '[') {
      deepest = Math.max(deepest, ++depth);
      containers++;
    } else if (character === '}' || character === ']') depth--;
    else if (character === '"') at = closingQuote(text, at);
    if (at < 0) break;
  }
  return { depth, isTooIntricate: deepest > MAX_DEPTH || containers > MAX_CONTAINERS };
}

export function parseObject(text: string): JsonObject | null {
  const value = parseJson(text);
  return isObject(value) ? value : null;
}

/** Follows `a.b`, whether the object nests it or has it as one key. */
export function valueAt(object: JsonObject, path: string): unknown {
  if (path in object || !path.includes('.')) return object[path];
  return path.split('.').reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), object);
}

/** The text at the first of these paths that has one. */
export function textAt(object: JsonObject, ...paths: string[]): string | undefined {
  return paths.map((path) => valueAt(object, path)).find((value) => typeof value === 'string');
}

export function objectAt(object: JsonObject, ...paths: string[]): JsonObject | undefined {
  return paths.map((path) => valueAt(object, path)).find(isObject);
}

/** A list's objects, or the one that stands in its place. */
export function objectsIn(value: unknown): JsonObject[] {
  return [value].flat().filter(isObject);
}

/** An object's strings and numbers. Any other value has none. */
export function textsOf(object: unknown): Texts {
  const texts: Texts = {};
  for (const [key, value] of Object.entries(isObject(object) ? object : {}))
    if (typeof value === 'string' || typeof value === 'number') texts[key] = String(value);
  return texts;
}
