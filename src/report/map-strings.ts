// Walks plain data, beside the report's schema where a field is treated by its type and not by what it is called.
import published from '../../schema/report.schema.json' with { type: 'json' };
import { UserError } from '../common/errors.js';
import type { Report } from '../model/report.js';

/** A report nests 6 deep. Far deeper would overflow the stack of whatever walks it. */
const DEEPEST = 100;

/** `text` may hold anything from a log. So may a field that this release does not know. */
export type FieldType = 'time' | 'term' | 'text';

interface Schema {
  type?: unknown;
  $ref?: string;
  anyOf?: Schema[];
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema | undefined>;
}

export const REPORT: Schema = published;
export const LINES: Schema = { items: published.definitions.QuotedLine };

const DEFINITIONS = new Map<string | undefined, Schema>(
  Object.entries(published.definitions).map(([name, schema]) => [`#/definitions/${name}`, schema]),
);
const TYPES = new Map<Schema | undefined, FieldType>([
  [published.definitions.Timestamp, 'time'],
  [published.definitions.Term, 'term'],
  [published.definitions.FindingId, 'term'],
]);

/** A copy with every string changed. A string in a list is given the list's key. */
export function mapStrings<Value>(
  value: Value,
  change: (text: string, key: string, type: FieldType) => string,
  root?: Schema,
): Value {
  const walk = (item: unknown, key: string, depth: number, declared?: Schema): unknown => {
    if (depth > DEEPEST) throw new UserError(`it nests more than ${DEEPEST} deep.`);
    // A report's only unions are of one type and null.
    const only = declared?.anyOf?.[0] ?? declared;
    const schema = DEFINITIONS.get(only?.$ref) ?? only;
    if (typeof item === 'string')
      return change(item, key, TYPES.get(schema) ?? (schema?.enum ? 'term' : 'text'));
    if (Array.isArray(item)) return item.map((each) => walk(each, key, depth + 1, schema?.items));
    if (typeof item !== 'object' || item === null) return item;
    const copy: Record<string, unknown> = { ...item };
    for (const name in copy) copy[name] = walk(copy[name], name, depth + 1, schema?.properties?.[name]);
    return copy;
  };
  return walk(value, '', 0, root) as Value;
}

export function mapSources(report: Report, rename: (source: string) => string): Report {
  const renamed = mapStrings(report, (text, key) => (key === 'source' ? rename(text) : text));
  for (const source of renamed.input.sources) source.name = rename(source.name);
  return renamed;
}
