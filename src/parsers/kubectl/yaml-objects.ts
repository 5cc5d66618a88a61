// Finds `kubectl get -o yaml` among other text: whole objects, the items of a List, and fragments.
import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import type { Block, EntrySink, GiveBack } from '../block.js';
import { type Row, rowEntry } from '../event-rows.js';
import { objectsIn } from '../json.js';
import { withoutBorders } from './frame.js';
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
export function* yamlBlock(original: string, line: number, emit: EntrySink, giveBack: GiveBack): Block {
  const first = withoutBorders(original).text;
  if (!OPENING.test(first)) return;
  const originals = [original];
  for (let next; (next = yield false) !== null && originals.length < MOST_LINES; originals.push(next))
    if (!belongsBelow(first, withoutBorders(next).text)) break;
  const texts = originals.map((each) => withoutBorders(each).text);
  const entries = rowsIn(texts.join('\n')).map((row) => rowEntry(row, lineOf(row, texts)));
  if (entries.length > 0) emit(entries, line, texts.length);
  // YAML that tells of no trouble may yet quote a log.
  else originals.forEach((text, index) => giveBack(text, line + index));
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
