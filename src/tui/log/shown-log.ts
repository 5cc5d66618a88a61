// The log as the screens may see it. Redaction is slow, so a line is made safe only when it is wanted.
import { clamp } from '../../common/clamp.js';
import { type Group, sumOf } from '../../common/collections.js';
import { stripControls } from '../../common/plain-text.js';
import type { Micros } from '../../common/time.js';
import type { Pod, QuotedLine, Report, Timestamp } from '../../model/report.js';
import type { LinePlace } from '../../render/view/places.js';
import { mentionOf, podFinder } from '../../report/pod-lines.js';
import type { KeptLine, KeptLog, LogPage } from '../../report/raw-lines.js';
import { mark, SECRET_KINDS, STAND_IN_WORDS } from '../../report/redact/marks.js';
import type { Selection } from '../../report/selection.js';
import { toMicros, toUtc } from '../../report/times.js';

const MARKS = SECRET_KINDS.map(mark).join().toLowerCase();

export const NOT_KEPT = 'The log is not kept here, only the lines that the report quotes.';

export type LogLine = Omit<QuotedLine, 'message'>;
export type Place = Omit<LogLine, 'text'>;

/** The pods given and taken are those of `shown`. It takes their real names, from the selection, to find their lines. */
export class ShownLog {
  readonly pages: readonly LogPage[];
  private readonly safe = new WeakMap<KeptLine, string>();
  private lastRead: { page?: LogPage; lines: KeptLine[] } = { lines: [] };
  private realPodOf: ReturnType<typeof podFinder> | undefined;

  /** Unless `isKept`, the pages hold only what the report quotes. */
  constructor(
    readonly kept: KeptLog,
    private readonly selection: Selection,
    private readonly shown: Report,
    readonly isKept: boolean,
  ) {
    const { whole, narrowed } = selection;
    const inUtc = narrowed.time.zone !== whole.time.zone;
    // A source's name can hold a node's.
    const names = new Map(
      narrowed.input.sources.map(({ name }, at) => [name, shown.input.sources[at]?.name]),
    );
    this.pages = kept.pages.flatMap((page) => {
      const source = names.get(page.source);
      const timestamp = inUtc ? (time: number) => toUtc(page.timestamp(time)) : page.timestamp;
      return source === undefined ? [] : { ...page, source, timestamp };
    });
  }

  /** A key often needs one page twice: to find a line, and then to show it. */
  linesOn(page: LogPage): readonly KeptLine[] {
    if (this.lastRead.page !== page) this.lastRead = { page, lines: page.read() };
    return this.lastRead.lines;
  }

  /** Where and when a line was logged. */
  placeOf({ position, line, time }: KeptLine): Place {
    const page = this.pages[this.pageAt(position)];
    return { source: page?.source ?? '', line, time: page && time !== null ? page.timestamp(time) : null };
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
    return { ...this.placeOf(line), text: this.safe.get(line) ?? '' };
  }

  /** Whether a line holds a text once it is safe. Most are ruled out before that, by words that no replacement has. */
  matcher(query: string): (lines: Group<KeptLine>) => boolean {
    const wanted = query.toLowerCase();
    const mayBeStandIn = (word: string) => /\d|^[a-f]+$/.test(word) || STAND_IN_WORDS.includes(word);
    const logged = (wanted.match(/[a-z0-9]+/g) ?? []).filter(
      (word) => !MARKS.includes(word) && !(this.shown.redaction.anonymized && mayBeStandIn(word)),
    );
    return ([line]) => {
      const plain = stripControls(line.text).toLowerCase();
      return (
        logged.every((word) => plain.includes(word)) && this.show(line).text.toLowerCase().includes(wanted)
      );
    };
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
    this.realPodOf ??= podFinder(narrowed.pods, whole.pods, narrowed);
    const real = this.realPodOf({ ...line, ...this.placeOf(line) });
    return real && this.shown.pods[narrowed.pods.indexOf(real)];
  }

  isAbout(pod: Pod): (line: KeptLine) => boolean {
    const { whole, narrowed } = this.selection;
    const real = narrowed.pods[this.shown.pods.indexOf(pod)];
    if (!real) return () => false;
    const [mentioned, podOf] = [mentionOf(real), podFinder([real], whole.pods, narrowed)];
    return (line) => mentioned.test(line.text) && podOf({ ...line, ...this.placeOf(line) }) === real;
  }

  pagesWith({ source, line }: LinePlace, reach = 0): LogPage[] {
    return this.pages.filter(
      (page) => page.source === source && page.from <= line + reach && page.to >= line - reach,
    );
  }

  /** The records that begin within so many lines of one. */
  around(place: LinePlace, reach: number): LogLine[] {
    const near = this.pagesWith(place, reach)
      .flatMap((page) => this.linesOn(page))
      .filter(({ line }) => Math.abs(line - place.line) <= reach)
      .sort((a, b) => a.line - b.line);
    return near.map((line) => this.show(line, near));
  }

  positionOf(place: LinePlace): number | undefined {
    const lines = this.pagesWith(place).flatMap((page) => this.linesOn(page));
    return (lines.find(({ line }) => line === place.line) ?? lines.findLast(({ line }) => line < place.line))
      ?.position;
  }

  /** A source's first line at or after a time, or else its last. */
  positionAt(source: string, wanted: Timestamp | null): number {
    const pages = this.pages.filter((page) => page.source === source);
    const isLate = (page: LogPage, time: Micros | null) =>
      wanted === null || (time !== null && toMicros(page.timestamp(time)) >= toMicros(wanted));
    const page = pages.find((each) => isLate(each, each.latest)) ?? pages.at(-1);
    const line =
      page && (this.linesOn(page).find(({ time }) => isLate(page, time)) ?? this.linesOn(page).at(-1));
    return line?.position ?? 0;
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
}
