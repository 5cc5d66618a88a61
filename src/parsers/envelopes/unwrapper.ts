import { NONE } from '../../common/collections.js';
import type { Losses } from '../../model/losses.js';
import { bareEntry, type Entry } from '../entry.js';
import { hasOpenQuote } from '../go-quote.js';
import type { BareReader } from '../headerless.js';
import { parseJson, parseObject } from '../json.js';
import { parseKlog } from '../klog.js';
import { columnsOf } from '../kubectl/columns.js';
import { unframe } from '../kubectl/frame.js';
import { KubectlReader } from '../kubectl/reader.js';
import { isKubeletJson } from '../kubelet-json.js';
import { afterLabel, codeSpansIn, isProse, withoutRemark } from '../prose.js';
import { CsvExports } from './csv-exports.js';
import { DocumentRows } from './document-rows.js';
import { FieldBlocks } from './field-blocks.js';
import { Folds, PART_OF_HEADER } from './folds.js';
import { mayBeGlued, splitGlued } from './glued.js';
import { type JsonDocument, JsonDocuments } from './json-documents.js';
import { entriesIn } from './json-exports.js';
import type { Markers } from './markers.js';
import { NodePrefixes } from './node-prefix.js';
import { decorationOf, Escapes, marginLike } from './pasted.js';
import { PrefixParser } from './prefix.js';
import { nestedIn } from './stored-text.js';
import { unwrapLine, unwrapMessage } from './wrappers.js';

/** Nearly every line is the journal's, syslog's, klog's, JSON or a journal's field, and so no export's row. */
const ORDINARY =
  /^(?:\w{3} [ \d]\d \d\d:\d\d:\d\d[\d.]* |[IWEF]\d{4} |\{"|time="|\d{4}-\d\d-\d\dT[\d:.Z+-]+ | {2}|[A-Z_]+(?:=|$)|(?:\d+ )?<\d|$)/;
/** `json-sse` and `json-seq` put something before each object. */
const JSON_START = /^(?:data: |\x1e| *)(?=\{ ?"|\[ ?\{)/;
const EVENT_ROW = /(?:\b\d\w+ +)?\b(?:Normal|Warning) +[A-Z]\w+ +(?:\d\w+ |\w+\/)/;
const WIDEST_MARGIN = 300;
const DEEPEST_ENVELOPE = 4;

/** Takes each line out of whatever it came in. The shape is detected anew for every line. */
export class Unwrapper {
  readonly csv = new CsvExports(
    (entry) => this.pushEntry(entry),
    (text, line) => this.readLine(text, line),
  );
  private readonly prefixes = new PrefixParser();
  private readonly nodePrefixes = new NodePrefixes();
  private readonly kubectl = new KubectlReader(
    (entry) => this.pushEntry(entry),
    (text, line) => this.readText(text, line),
  );
  private readonly blocks = new FieldBlocks((entry) => this.emitInner(entry));
  private readonly documents = new JsonDocuments(
    (document) => this.readDocument(document),
    ({ firstLine, lines }) => lines.forEach((text, index) => this.readLoose(text, firstLine + index)),
  );
  private readonly escapes = new Escapes();
  private readonly folds = new Folds((text, entry, line, lines) => this.emitLine(text, entry, line, lines));
  /** What the lines of a paste share before their headers. */
  private margin: RegExp | null = null;

  constructor(
    private readonly markers: Markers,
    private readonly losses: Losses,
    private readonly readBare: BareReader,
    private readonly emit: (entry: Entry) => void,
  ) {}

  /** Exports are tried first: treating one as pasted text would repair its quoting away. */
  push(raw: string, line: number): void {
    const isExport = this.csv.inTable
      ? this.csv.take(raw, line)
      : !ORDINARY.test(raw) && (this.readString(raw, line) || this.csv.take(raw, line));
    if (!isExport) this.readLine(raw, line);
  }

  /** A JSON document shows where it ends, and a block of fields may not. */
  pause(): void {
    this.folds.flush();
    if (this.blocks.hasMessage) this.blocks.flush();
    this.kubectl.endRow();
  }

  flush(): void {
    this.csv.flush();
    this.folds.flush();
    this.blocks.flush();
    this.documents.flush();
    this.kubectl.flush();
    this.folds.flush();
  }

  private readLine(raw: string, line: number): void {
    if (this.blocks.isOpen && this.blocks.take(raw, line)) return;
    if (this.documents.isOpen && this.documents.take(raw, line)) return;
    const text = this.withoutMargin(this.escapes.undo(raw));
    const entry = this.readPlain(text, line);
    if (this.kubectl.isOpen && this.kubectl.continues(text, entry)) return;
    const mayBeRest = !entry || (!entry.stamp && this.folds.needsHeader);
    if (mayBeRest && this.folds.take(text, (rest) => this.isOwnLine(rest))) return;
    if (entry) return this.folds.hold(text, entry, line);
    this.folds.flush();
    if (!this.markers.take(text, line) && !this.blocks.take(text, line) && !this.documents.take(text, line))
      this.readLoose(text, line);
  }

  /** A JSON string alone, as `jq` and cloud CLIs print one field. */
  private readString(text: string, line: number): boolean {
    return (
      text.startsWith('"') && text.includes('\\n') && this.readDocument({ firstLine: line, lines: [text] })
    );
  }

  /** Takes an entry that an export's reader has found. */
  private pushEntry(entry: Entry): void {
    this.folds.flush();
    this.emitInner(entry);
  }

  /** A line that is as some program wrote it. */
  private readPlain(text: string, line: number): Entry | null {
    if (this.prefixes.isLikeTheLast(text)) return this.prefixes.parse(text, line);
    if (isKubeletJson(text) || parseKlog(text)) return bareEntry(text, line);
    return unwrapLine(text, line) ?? this.prefixes.parse(text, line) ?? this.nodePrefixes.parse(text, line);
  }

  private readLoose(original: string, line: number): void {
    const jsonAt = JSON_START.exec(original)?.[0].length;
    if (jsonAt !== undefined && this.readDocument({ firstLine: line, lines: [original.slice(jsonAt)] }))
      return;
    if (this.kubectl.take(original, line)) return;
    const rowAt = original.slice(0, WIDEST_MARGIN).search(EVENT_ROW);
    if (
      rowAt > 0 &&
      !isProse(original.slice(0, rowAt).replace(/^#+ /, '')) &&
      this.kubectl.take(original.slice(rowAt), line)
    )
      this.margin = marginLike(original.slice(0, rowAt).trimEnd());
    else this.readText(original, line);
  }

  private withoutMargin(text: string): string {
    const margin = this.margin?.exec(text)?.[0];
    if (margin !== undefined) return text.slice(margin.length);
    if (text !== '') this.margin = null;
    return text;
  }

  private isOwnLine(text: string): boolean {
    return splitGlued(text).length > 0 || columnsOf(text) !== null;
  }

  /** A log line behind a margin, or text that is no log's. */
  private readText(original: string, line: number): void {
    const { text } = unframe(original);
    const stripped = text.slice(decorationOf(text).length);
    // An indented line may belong to a block, and quote anything.
    const pieces = this.markers.foreignUnit || text.startsWith('\t') ? [] : splitGlued(text);
    const fromHeader = pieces[0] === undefined ? stripped : text.slice(text.indexOf(pieces[0]));
    // Only the commonest envelopes are looked for in running text. Any other may stand right behind the margin.
    const isEnveloped = stripped.length > fromHeader.length && this.readPlain(stripped, line)?.sender;
    const inner = isEnveloped ? stripped : fromHeader;
    const entry = this.readPlain(inner, line);
    if (pieces.length === 0 && !entry && !PART_OF_HEADER.test(inner)) {
      this.folds.flush();
      return this.readHeaderless(text, stripped, line);
    }
    const margin = text.slice(0, text.length - inner.length);
    if (margin !== '' && margin.length < WIDEST_MARGIN && text === original)
      this.margin ??= marginLike(margin);
    if (pieces.length > 1 || isShortened(inner, pieces[0])) this.emitPieces(pieces, line);
    else this.folds.hold(inner, entry, line);
  }

  private emitLine(text: string, known: Entry | null, line: number, lines: number): void {
    const entry = known ?? this.readPlain(text, line) ?? bareEntry(text, line);
    entry.lines = lines;
    const pieces = mayBeGlued(text, entry) ? splitGlued(text) : [];
    if (pieces.length > 1 || isShortened(text, pieces[0])) this.emitPieces(pieces, line, lines);
    else this.emitInner(entry);
  }

  /** A message may stand in a person's text, and then nothing else of that text is passed on. */
  private readHeaderless(text: string, stripped: string, line: number): void {
    // The time in a cut header looks like grep's line numbers.
    const inner = /^\d\d:\d\d:\d\d/.test(text) ? text : stripped;
    const isMessage = (part = '') => part !== '' && part !== text && this.readBare(part.trim()) !== null;
    if (text.startsWith('\t')) return this.emitInner(bareEntry(isMessage(inner) ? inner : text, line));

    const spans = codeSpansIn(inner).filter(isMessage);
    if (spans.length > 0) return this.emitPieces(spans, line);
    const said = withoutRemark(inner);
    const isBroken = hasOpenQuote(said) || said.trimEnd().endsWith(':');
    if (isBroken && this.readBare(said) && !this.kubectl.isDescribing)
      return this.folds.hold(said, bareEntry(said, line), line);
    const message = [said, inner === text ? undefined : afterLabel(said)].find(isMessage);
    const entry = bareEntry(message ?? text, line);
    if (this.kubectl.isDescribing) entry.described = true;
    this.emitInner(entry);
  }

  private emitPieces(pieces: readonly string[], line: number, lines = 1): void {
    this.folds.flush();
    pieces.forEach((piece, index) => {
      this.emitInner({
        ...(this.readPlain(piece, line) ?? bareEntry(piece, line)),
        lines: index === 0 ? lines : 0,
      });
    });
  }

  private readDocument({ firstLine, lines }: JsonDocument): boolean {
    // An element of an array has a comma or the array's end after it.
    const whole = lines.join('\n').trim();
    const source = whole.slice(whole.startsWith(',') ? 1 : 0, whole.endsWith(',') ? -1 : undefined);
    const value = parseJson(source) ?? parseJson(source.replace(/\]$/, ''));
    const rows = new DocumentRows(lines);
    let [unclaimed, found] = [lines.length, false];
    for (const entry of entriesIn(value, this.losses)) {
      this.pushEntry(Object.assign(entry, { line: firstLine + rows.find(entry), lines: unclaimed }));
      [unclaimed, found] = [0, true];
    }
    return found;
  }

  /** Envelopes nest: a log store may hold a whole journal line, or a journal entry as JSON. */
  private emitInner(outer: Entry, depth = 0): void {
    const entry = outer.event ? outer : unwrapMessage(outer);
    const inner = depth < DEEPEST_ENVELOPE ? this.entriesInside(entry) : NONE;
    if (inner.length === 0) return this.emit(entry);
    const { line, lines } = entry;
    inner.forEach((each, at) =>
      this.emitInner({ ...nestedIn(entry, each), line, lines: at === 0 ? lines : 0 }, depth + 1),
    );
  }

  private entriesInside({ stored, sender, message, line }: Entry): readonly Entry[] {
    const mayWrap = stored ?? (sender?.pid === 0 && sender.unit !== 'kernel');
    if (!mayWrap || parseKlog(message) || isKubeletJson(message)) return NONE;
    const object = message.startsWith('{') && parseObject(message);
    // With `msg` it is a program's own line.
    if (object) return 'msg' in object ? NONE : entriesIn(object, this.losses);
    const entry = this.prefixes.parse(message, line);
    return entry ? [entry] : NONE;
  }
}

/** A shell's prompt or a person's remark was cut from the end of the line. */
function isShortened(text: string, piece: string | undefined): boolean {
  return piece !== undefined && text.startsWith(piece) && piece !== text.trimEnd();
}
