// The log as the screens may see it. Redaction is slow, so a line is made safe only when it is wanted.
import { clamp } from '../../common/clamp.js';
import { type Group, sumOf } from '../../common/collections.js';
import { stripControls } from '../../common/plain-text.js';
import type { Pod, QuotedLine, Report, Timestamp } from '../../model/report.js';
import { quotedLines, type LinePlace } from '../../render/view/places.js';
import { mentionOf, podFinder } from '../../report/pod-lines.js';
import type { KeptLine, KeptLog, LogPage } from '../../report/kept-log.js';
import { mark, SECRET_KINDS, STAND_IN_WORDS } from '../../report/redact/marks.js';
import type { Selection } from '../../report/selection.js';
import { between, toUtc } from '../../report/times.js';
import { quotedPages } from './quoted-pages.js';
import { idsOf } from '../../report/names.js';

const MARKS = SECRET_KINDS.map(mark).join().toLowerCase();

export const NOT_KEPT = 'The log is not kept here, only the lines that the report quotes.';

export type LogLine = Omit<QuotedLine, 'message'>;

/** The pods given and taken are those of `shown`. It takes their real names, from the selection, to find their lines. */
export class ShownLog {
  readonly pages: readonly LogPage[];
  private readonly safe = new WeakMap<KeptLine, string>();
  private lastRead: { page?: LogPage; lines: KeptLine[] } = { lines: [] };

  constructor(
    readonly kept: KeptLog,
    private readonly selection: Selection,
    private readonly shown: Report,
  ) {
    const { narrowed } = selection;
    // The report still has the lines that it quotes, where the log has been dropped or was never kept.
    const isLost = (place: LinePlace) => !kept.pages.some((page) => holds(page, place));
    const lost = kept.isCut || kept.pages.length === 0 ? quotedLines(narrowed).filter(isLost) : [];
    // A source's name can hold a node's.
    const names = new Map(
      narrowed.input.sources.map(({ name }, at) => [name, shown.input.sources[at]?.name]),
    );
    this.pages = [...quotedPages(lost), ...kept.pages].flatMap((page) => {
      const source = names.get(page.source);
      return source === undefined ? [] : { ...page, source };
    });
  }

  /** A key often needs one page twice: to find a line, and then to show it. */
  linesOn(page: LogPage): readonly KeptLine[] {
    if (this.lastRead.page !== page) this.lastRead = { page, lines: page.read() };
    for (const line of this.lastRead.lines) line.source = page.source;
    return this.lastRead.lines;
  }

  /** A name that is found in one of `neighbours` is replaced here too. */
  show(line: KeptLine, neighbours = [line]): LogLine {
    if (!this.safe.has(line)) {
      const together = this.shown.redaction.anonymized ? neighbours : [line];
      const safe = this.selection.prepareLines(
        together.map(({ text }) => ({ text: this.kept.text.quote(text) })),
      );
      together.forEach((each, at) => this.safe.set(each, safe[at]?.text ?? ''));
    }
    const inUtc = this.shown.time.zone !== this.selection.whole.time.zone;
    const time = line.time && inUtc ? toUtc(line.time) : line.time;
    return { source: line.source, line: line.line, time, text: this.safe.get(line) ?? '' };
  }

  /** Whether an entry holds a text once it is safe, and a page may. Most are ruled out by words that no replacement has. */
  matchers(query: string): [(lines: Group<KeptLine>) => boolean, (page: LogPage) => boolean] {
    const wanted = query.toLowerCase();
    const mayBeStandIn = (word: string) => /\d|^[a-f]+$/.test(word) || STAND_IN_WORDS.includes(word);
    const logged = (wanted.match(/[a-z0-9]+/g) ?? []).filter(
      (word) => !MARKS.includes(word) && !(this.shown.redaction.anonymized && mayBeStandIn(word)),
    );
    const mayMatch = (text: string) => {
      const plain = stripControls(text).toLowerCase();
      return logged.every((word) => plain.includes(word));
    };
    return [
      ([line]) => mayMatch(line.text) && this.show(line).text.toLowerCase().includes(wanted),
      (page) => page.read(mayMatch).length > 0,
    ];
  }

  nodeOf({ host }: KeptLine): string | null {
    if (host === null) return null;
    // A journal may give only the first part of a node's name.
    const at = this.selection.narrowed.nodes.findIndex(
      ({ name }) => name === host || name?.startsWith(`${host}.`),
    );
    return this.shown.nodes[at]?.name ?? null;
  }

  podOf(line: KeptLine): Pod | undefined {
    const { whole, narrowed } = this.selection;
    // Indexing thousands of pods would keep the key waiting.
    const mayBeNamed = (pod: Pod) =>
      [pod.name ?? [], idsOf(pod)].flat().some((name) => line.text.includes(name.slice(0, 8)));
    const real = podFinder(narrowed.pods.filter(mayBeNamed), whole.pods, narrowed)(line);
    return real && this.shown.pods[narrowed.pods.indexOf(real)];
  }

  /** Reads a page's lines of one pod, and makes none of the others. */
  readerOf(pod: Pod): (page: LogPage) => KeptLine[] {
    const { whole, narrowed } = this.selection;
    const real = narrowed.pods[this.shown.pods.indexOf(pod)];
    if (!real) return () => [];
    const [mentioned, podOf] = [mentionOf(real), podFinder([real], whole.pods, narrowed)];
    return ({ read, source }) =>
      read((text) => mentioned.test(text)).flatMap((line) => (podOf(line) ? { ...line, source } : []));
  }

  /** The records that begin within so many lines of one. */
  around(place: LinePlace, reach: number): KeptLine[] {
    return this.linesNear(place, reach)
      .filter(({ line }) => Math.abs(line - place.line) <= reach)
      .sort((a, b) => a.line - b.line);
  }

  positionOf(place: LinePlace): number | undefined {
    const lines = this.linesNear(place);
    return (lines.find(({ line }) => line === place.line) ?? lines.findLast(({ line }) => line < place.line))
      ?.position;
  }

  /** A source's first line at or after a time, or else its last. */
  positionAt(source: string, wanted: Timestamp | null): number {
    const pages = this.pages.filter((page) => page.source === source);
    const isLate = (time: Timestamp | null) =>
      wanted === null || (time !== null && between(wanted, time) >= 0);
    const page = pages.find(({ latest }) => isLate(latest)) ?? pages.at(-1);
    const lines = page ? this.linesOn(page) : [];
    return (lines.find(({ time }) => isLate(time)) ?? lines.at(-1))?.position ?? 0;
  }

  /** The index of the page that has a position, or of the nearest. */
  pageAt(position: number): number {
    const at = this.pages.findLastIndex(({ start }) => start <= position);
    return Math.max(at, 0);
  }

  shareUpTo(position: number): number {
    const before = sumOf(this.pages, ({ start, count }) => clamp(position + 1 - start, 0, count));
    return before / sumOf(this.pages, ({ count }) => count);
  }

  private linesNear(place: LinePlace, reach = 0): KeptLine[] {
    return this.pages.filter((page) => holds(page, place, reach)).flatMap((page) => this.linesOn(page));
  }
}

export function holds({ source, from, to }: LogPage, place: LinePlace, reach = 0): boolean {
  return source === place.source && from <= place.line + reach && to >= place.line - reach;
}
