import { NONE } from '../../common/collections.js';
import type { Losses } from '../../model/losses.js';
import { type EntrySink, type GiveBack, OpenBlock } from '../block.js';
import { bareEntry, type Entry } from '../entry.js';
import { hasOpenQuote } from '../go-quote.js';
import type { BareReader } from '../headerless.js';
import { parseJson, parseObject } from '../json.js';
import { parseKlog } from '../klog.js';
import { Description } from '../kubectl/description.js';
import { parseTableRow } from '../kubectl/event-tables.js';
import { unframe, withoutBorders } from '../kubectl/frame.js';
import { wrappedRow } from '../kubectl/wrapped-row.js';
import { yamlBlock } from '../kubectl/yaml-objects.js';
import { isKubeletJson } from '../kubelet-json.js';
import { isLogrusJson } from '../logrus.js';
import { afterLabel, codeSpansIn, isProse, withoutRemark } from '../prose.js';
import { CsvExports } from './csv-exports.js';
import { findRows } from './document-rows.js';
import { fieldBlocks } from './field-blocks.js';
import { Folds, PART_OF_HEADER } from './folds.js';
import { mayBeGlued, splitGlued } from './glued.js';
import { jsonBlock } from './json-documents.js';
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
  private readonly emitAll: EntrySink = (entries, line, lines) => {
    this.folds.flush();
    entries.forEach((entry, index) => {
      entry.line += line;
      entry.lines = index === 0 ? lines : 0;
      this.emitInner(entry);
    });
  };

  readonly csv = new CsvExports(this.emitAll, (text, line) => this.readLine(text, line));
  private readonly description = new Description(this.emitAll);
  /** The latest row of kubectl's table or object in YAML, until the next line shows that it is complete. */
  private readonly kubectl = new OpenBlock();
  /** A journal's fields or JSON, which no repair may touch. */
  private readonly block = new OpenBlock();
  private readonly prefixes = new PrefixParser();
  private readonly nodePrefixes = new NodePrefixes();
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
    if (this.csv.inTable || !ORDINARY.test(raw)) {
      // A JSON string alone, as `jq` and cloud CLIs print one field.
      const isString = !this.csv.inTable && raw.startsWith('"') && raw.includes('\\n');
      if ((isString && this.readDocument([raw], line)) || this.csv.take(raw, line)) return;
    }
    this.readLine(raw, line);
  }

  pause(): void {
    this.folds.flush();
    this.block.pause();
    this.kubectl.pause();
  }

  flush(): void {
    this.csv.flush();
    this.folds.flush();
    this.block.take(null);
    this.description.flush();
    this.kubectl.take(null);
    this.folds.flush();
  }

  private readLine(raw: string, line: number): void {
    if (this.block.isOpen && this.block.take(raw)) return;
    const text = this.withoutMargin(this.escapes.undo(raw));
    const entry = this.readPlain(text, line);
    if (this.continuesKubectl(text, entry)) return;
    const mayBeRest = !entry || (!entry.stamp && this.folds.needsHeader);
    if (mayBeRest && this.folds.take(text)) return;
    if (entry) return this.folds.hold(text, entry, line);
    this.folds.flush();
    if (this.markers.take(text, line) || this.block.begin(fieldBlocks(text, line, this.emitAll))) return;
    if (!this.block.begin(jsonBlock(text, line, this.readDocument, this.readLoose)))
      this.readLoose(text, line);
  }

  /** A line that is as some program wrote it. */
  private readPlain(text: string, line: number): Entry | null {
    if (this.prefixes.isLikeTheLast(text)) return this.prefixes.parse(text, line);
    if (isKubeletJson(text) || parseKlog(text) || isLogrusJson(text)) return bareEntry(text, line);
    return unwrapLine(text, line) ?? this.prefixes.parse(text, line) ?? this.nodePrefixes.parse(text, line);
  }

  private readonly readLoose: GiveBack = (original, line) => {
    const jsonAt = JSON_START.exec(original)?.[0].length;
    if (jsonAt !== undefined && this.readDocument([original.slice(jsonAt)], line)) return;
    if (this.readKubectl(original, line)) return;
    const rowAt = original.slice(0, WIDEST_MARGIN).search(EVENT_ROW);
    if (
      rowAt > 0 &&
      !isProse(original.slice(0, rowAt).replace(/^#+ /, '')) &&
      this.readKubectl(original.slice(rowAt), line)
    )
      this.margin = marginLike(original.slice(0, rowAt).trimEnd());
    else this.readText(original, line);
  };

  /** Returns false for a line that is not kubectl's, or that tells of no trouble. */
  private readKubectl(original: string, line: number): boolean {
    const { description, kubectl, emitAll, readText } = this;
    const piece = withoutBorders(original);
    const row = parseTableRow(piece.text, description.object);
    if (!row)
      return (
        description.take(piece.text, line) || kubectl.begin(yamlBlock(original, line, emitAll, readText))
      );
    description.flush();
    return kubectl.begin(wrappedRow(row, piece, line, emitAll));
  }

  /** `log` is the line as a log's, if it is one. */
  private continuesKubectl(text: string, log: Entry | null): boolean {
    const { description, kubectl } = this;
    if (!kubectl.isOpen && !description.isOpen) return false;
    if (!log?.sender && description.takeMessageLine(withoutBorders(text).text)) return true;
    if (!log) return kubectl.take(text);
    description.isInside = false;
    description.flush();
    return kubectl.take(null);
  }

  private withoutMargin(text: string): string {
    const margin = this.margin?.exec(text)?.[0];
    if (margin !== undefined) return text.slice(margin.length);
    if (text !== '') this.margin = null;
    return text;
  }

  /** A log line behind a margin, or text that is no log's. */
  private readonly readText: GiveBack = (original, line) => {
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
  };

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
    if (isBroken && this.readBare(said) && !this.description.isInside)
      return this.folds.hold(said, bareEntry(said, line), line);
    const message = [said, inner === text ? undefined : afterLabel(said)].find(isMessage);
    const entry = bareEntry(message ?? text, line);
    if (this.description.isInside) entry.described = true;
    this.emitInner(entry);
  }

  private emitPieces(pieces: readonly string[], line: number, lines = 1): void {
    const entries = pieces.map((piece) => this.readPlain(piece, 0) ?? bareEntry(piece, 0));
    this.emitAll(entries, line, lines);
  }

  private readonly readDocument = (rows: readonly string[], line: number): boolean => {
    // An element of an array has a comma after it. The last, or several that share rows, have the array's end.
    const whole = rows.join('\n').trim();
    const source = whole.slice(whole.startsWith(',') ? 1 : 0, whole.endsWith(',') ? -1 : undefined);
    const entries = entriesIn(parseJson(source) ?? parseJson(`[${source}`), this.losses);
    if (rows.length > 1) findRows(entries, rows);
    if (entries.length > 0) this.emitAll(entries, line, rows.length);
    return entries.length > 0;
  };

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
