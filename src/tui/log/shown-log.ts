// The log as the screens may see it. Redaction is slow, so a line is made safe only when it is wanted.
import { clamp } from '../../common/clamp.js';
import { sumOf } from '../../common/collections.js';
import { stripControls } from '../../common/plain-text.js';
import type { Pod, QuotedLine, Report, Timestamp } from '../../model/report.js';
import type { LinePlace } from '../../render/view/places.js';
import { podOfLine, singlePodTest } from '../../report/pod-lines.js';
import type { KeptLine, KeptLog, LogPage } from '../../report/raw-lines.js';
import { mark, SECRET_KINDS, STAND_IN_WORDS } from '../../report/redact/marks.js';
import type { Selection } from '../../report/selection.js';
import { toUtc } from '../../report/times.js';

const MARKS = SECRET_KINDS.map(mark).join().toLowerCase();

export const NOT_KEPT = 'The log is not kept here, only the lines that the report quotes.';

export type LogLine = Omit<QuotedLine, 'message'>;

/** Its text is still as it was logged. */
export interface PagedLine {
  page: LogPage;
  line: KeptLine;
}

/** The pods given and taken are those of `shown`. It takes their real names, from the selection, to find their lines. */
export class ShownLog {
  readonly pages: readonly LogPage[];
  private readonly safe = new WeakMap<KeptLine, string>();
  private lastRead: PagedLine[] = [];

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
  linesOn(page: LogPage): readonly PagedLine[] {
    if (this.lastRead[0]?.page !== page) this.lastRead = page.read().map((line) => ({ page, line }));
    return this.lastRead;
  }

  /** A name that is found in one of `neighbours` is replaced here too. */
  show(wanted: PagedLine, neighbours = [wanted]): LogLine {
    const { page, line } = wanted;
    if (!this.safe.has(line)) {
      const together = this.shown.redaction.anonymized ? neighbours : [wanted];
      const safe = this.selection.prepareLines(
        together.map((each) => ({ text: this.kept.text.quote(each.line.text) })),
      );
      together.forEach((each, at) => this.safe.set(each.line, safe[at]?.text ?? ''));
    }
    return { source: page.source, line: line.line, time: timeOf(wanted), text: this.safe.get(line) ?? '' };
  }

  /** Whether a line holds a text once it is safe. Most are ruled out before that, by words that no replacement has. */
  matcher(query: string): (line: PagedLine) => boolean {
    const wanted = query.toLowerCase();
    const mayBeStandIn = (word: string) => /\d|^[a-f]+$/.test(word) || STAND_IN_WORDS.includes(word);
    const logged = (wanted.match(/[a-z0-9]+/g) ?? []).filter(
      (word) => !MARKS.includes(word) && !(this.shown.redaction.anonymized && mayBeStandIn(word)),
    );
    return (each) => {
      const plain = stripControls(each.line.text).toLowerCase();
      return (
        logged.every((word) => plain.includes(word)) && this.show(each).text.toLowerCase().includes(wanted)
      );
    };
  }

  nodeOf({ line: { host } }: PagedLine): string | null {
    if (host === null) return null;
    // A journal may give only the first part of a node's name.
    const at = this.selection.narrowed.nodes.findIndex(
      ({ name }) => name === host || name?.startsWith(`${host}.`),
    );
    return this.shown.nodes[at]?.name ?? null;
  }

  podOf(line: PagedLine): Pod | undefined {
    const { whole, narrowed } = this.selection;
    const real = podOfLine(mention(line), whole.pods, narrowed);
    return real && this.shown.pods[narrowed.pods.indexOf(real)];
  }

  isAbout(pod: Pod): (line: PagedLine) => boolean {
    const { whole, narrowed } = this.selection;
    const real = narrowed.pods[this.shown.pods.indexOf(pod)];
    if (!real) return () => false;
    const { mentioned, owns } = singlePodTest(real, whole.pods, narrowed);
    return (each) => mentioned.test(each.line.text) && owns(mention(each));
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
      .filter(({ line }) => Math.abs(line.line - place.line) <= reach)
      .sort((a, b) => a.line.line - b.line.line);
    return near.map((line) => this.show(line, near));
  }

  positionOf(place: LinePlace): number | undefined {
    const lines = this.pagesWith(place).flatMap((page) => this.linesOn(page).map(({ line }) => line));
    return (lines.find(({ line }) => line === place.line) ?? lines.findLast(({ line }) => line < place.line))
      ?.position;
  }

  /** The index of the page that has a position, or of the nearest. */
  pageAt(position: number): number {
    const at = this.pages.findLastIndex(({ start }) => start <= position);
    return Math.max(at, 0);
  }

  shareUpTo({ line: { position } }: PagedLine): number {
    const before = sumOf(this.pages, ({ start, count }) => clamp(position + 1 - start, 0, count));
    return before / sumOf(this.pages, ({ count }) => count);
  }
}

export function timeOf({ page, line: { time } }: PagedLine): Timestamp | null {
  return time === null ? null : page.timestamp(time);
}

function mention(each: PagedLine) {
  return { ...each.line, time: timeOf(each) };
}
