// Reads YAML one field at a time, so that every complaint has its file, line and field.
import { isAlias, isMap, isScalar, isSeq, type ParsedNode, parseDocument, type YAMLError } from 'yaml';
import { UserError } from '../common/errors.js';
import { nearNames } from '../common/near-names.js';
import { shorten, stripControls } from '../common/plain-text.js';
import type { RuleFile } from './files.js';

const LONGEST_COMPLAINT = 400;
const QUOTE_IT = "Put text that holds ': ' or begins with a sign in single quotes";

export class YamlField {
  private constructor(
    private readonly file: RuleFile,
    private readonly name: string,
    private readonly node: ParsedNode | null,
    private readonly offset: number,
  ) {
    if (isAlias(node)) this.fail(`aliases are not supported. ${QUOTE_IT}`);
  }

  static parse(file: RuleFile): YamlField {
    // In the failsafe schema every value is text, so a fragment such as `no` or `0x10` stays as written.
    const { contents, errors, warnings } = parseDocument(file.text, {
      schema: 'failsafe',
      prettyErrors: false,
      uniqueKeys: false,
    });
    const [problem] = [...errors, ...warnings];
    if (!problem) return new YamlField(file, '', contents, contents?.range[0] ?? 0);
    return new YamlField(file, '', null, problem.pos[0]).fail(explain(problem));
  }

  get place(): string {
    return `${this.file.path}:${this.file.text.slice(0, this.offset).split('\n').length}`;
  }

  get isText(): boolean {
    return isScalar(this.node);
  }

  fail(problem: string): never {
    const complaint = shorten([this.name, problem].filter(Boolean).join(': '), LONGEST_COMPLAINT);
    throw new UserError(
      stripControls(`${this.place}: ${complaint.replace(/[^?]$/, '$&.')}`).replace(/\s+/g, ' '),
    );
  }

  lacks(key: string, problem: string): never {
    return this.child(key, null, this.offset).fail(problem);
  }

  /** One field of a mapping, whatever its other fields are. */
  peek(key: string): YamlField | undefined {
    return this.entries().find(([name]) => name === key)?.[1];
  }

  fields<Required extends string, Optional extends string>(
    required: readonly Required[],
    optional: readonly Optional[],
  ): Record<Required, YamlField> & Partial<Record<Optional, YamlField>> {
    const known: string[] = [...required, ...optional];
    if (!isMap(this.node)) this.fail(`expected the fields ${known.join(', ')}`);
    const found = new Map<string, YamlField>();
    for (const [key, field] of this.entries()) {
      if (found.has(key)) field.fail('given twice');
      if (!known.includes(key)) {
        const [near] = key.length > 1 ? nearNames(key, known) : [];
        field.fail(`unknown field. ${near ? `Did you mean ${near}?` : `The fields are ${known.join(', ')}`}`);
      }
      found.set(key, field);
    }
    for (const key of required) if (!found.has(key)) this.lacks(key, 'missing');
    return Object.fromEntries(found) as Record<Required, YamlField> & Partial<Record<Optional, YamlField>>;
  }

  /** A single value counts as a list of one. */
  list(most: number): YamlField[] {
    if (!isSeq(this.node)) return [this];
    const { items } = this.node;
    if (items.length === 0) this.fail('the list is empty');
    if (items.length > most) this.fail(`more than ${most} entries`);
    return items.map(
      (item, index) => new YamlField(this.file, `${this.name}[${index}]`, item, item.range[0]),
    );
  }

  text(): string {
    const value = isScalar(this.node)
      ? String(this.node.value)
      : this.node && this.fail(`expected text. ${QUOTE_IT}`);
    return value?.trim() ? value : this.fail('it is empty');
  }

  oneOf<Choice extends string>(choices: readonly Choice[]): Choice {
    const value = this.text();
    return (
      choices.find((choice) => choice === value) ??
      this.fail(`"${value}" is not one of ${choices.join(', ')}`)
    );
  }

  private entries(): [string, YamlField][] {
    if (!isMap(this.node)) return [];
    return this.node.items.map(({ key, value }) => {
      const name = isScalar(key) ? String(key.value) : '?';
      return [name, this.child(name, value, key.range[0])];
    });
  }

  private child(key: string, node: ParsedNode | null, offset: number): YamlField {
    return new YamlField(this.file, this.name ? `${this.name}.${key}` : key, node, offset);
  }
}

function explain({ code, message }: YAMLError): string {
  if (code === 'MULTIPLE_DOCS') return 'a file holds one YAML document. List every rule under one "rules"';
  const needsQuotes = /IMPLICIT_KEY|SCALAR|TAG/.test(code) || message.includes('scalar');
  return `not valid YAML: ${message}${needsQuotes ? `. ${QUOTE_IT}` : ''}`;
}
