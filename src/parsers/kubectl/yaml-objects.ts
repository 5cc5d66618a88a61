// Finds `kubectl get -o yaml` among other text: whole objects, the items of a List, and fragments.
import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import type { Row, RowSink } from '../event-rows.js';
import { objectsIn } from '../json.js';
import type { Unframed } from './frame.js';
import { rowsFromObject } from './objects.js';

const OPENING =
  /^ *(?:- )?(?:apiVersion|kind|metadata|involvedObject|regarding|action|count|deprecated\w+|eventTime|(?:first|last)Timestamp|message|reason|status|phase|conditions|\w*[cC]ontainerStatuses|containerID|allocatedResources|image|name|lastState|state|waiting|terminated|last(?:Heartbeat|Transition)Time):(?: |$)/;
const KEY = /^[a-z][\w./-]*:(?: |$)/;
/** Most YAML in a ticket is a manifest, which is not worth loading the parser for. */
const HAS_STATUS = /^[ -]*(?:reason|exitCode|deletionTimestamp): /m;
const MOST_LINES = 20_000;
/** More than etcd stores of one object. Parsing YAML takes hundreds of times its size. */
const MOST_CHARACTERS = 2 ** 21;

/** One object. Each item of a List is one of its own, so that a List can be any size. */
export class YamlBlock {
  private readonly texts: string[] = [];
  private readonly originals: string[] = [];

  constructor(private readonly firstLine: number) {}

  /** Returns false for a line that does not begin or continue it. */
  extend({ text }: Unframed, original: string): boolean {
    const [first] = this.texts;
    if (this.texts.length >= MOST_LINES) return false;
    if (!(first === undefined ? OPENING.test(text) : belongsBelow(first, text))) return false;
    this.texts.push(text);
    this.originals.push(original);
    return true;
  }

  /** `giveBack` gets the lines of YAML that tells of no trouble, which may yet quote a log. */
  end(emit: RowSink, giveBack: (original: string, line: number) => void): void {
    const { texts, originals, firstLine } = this;
    const rows = rowsIn(texts.join('\n'));
    if (rows.length === 0) originals.forEach((text, index) => giveBack(text, firstLine + index));
    rows.forEach((row, index) => emit(row, firstLine + lineOf(row, texts), index === 0 ? texts.length : 0));
  }
}

function belongsBelow(first: string, text: string): boolean {
  const [indent, depth] = [first.search(/\S/), text.search(/\S/)];
  if (depth !== indent) return depth < 0 || depth > indent;
  const rest = text.slice(depth);
  return first[indent] !== '-' && rest !== 'items:' && (KEY.test(rest) || /^- \w+:/.test(rest));
}

function rowsIn(source: string): Row[] {
  if (source.length > MOST_CHARACTERS || !HAS_STATUS.test(source)) return [];
  const { parseDocument } = createRequire(import.meta.url)('yaml') as typeof Yaml;
  let value: unknown;
  try {
    // A fragment may be cut anywhere, so what could be read is used in spite of errors.
    value = parseDocument(source, { uniqueKeys: false, logLevel: 'silent', prettyErrors: false }).toJS();
  } catch {
    return [];
  }
  return objectsIn(value).flatMap(rowsFromObject);
}

/** The line with the row's reason or, failing that, with the start of its message. */
function lineOf({ text }: Row, texts: readonly string[]): number {
  const find = (key: RegExp) =>
    texts.findIndex((line) => {
      const value = key.exec(line)?.[1];
      return value !== undefined && text.includes(value);
    });
  return (
    [find(/\breason: (\w+)/), find(/\b(?:message|note): ['"]?([^'"\\]{4,40})/)].find((at) => at >= 0) ?? 0
  );
}
