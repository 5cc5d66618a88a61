// What a screen is made of. Moving, searching and drawing are the same for all of them.
import type { Finding } from '../model/report.js';
import type { Style } from '../render/text/style.js';
import type { Owner } from '../render/view/owners.js';
import type { LinePlace } from '../render/view/places.js';
import { breakAtEdge, textOf } from './line.js';
import type { ReportIndex } from './report-index.js';

/** What is selected: a pod or a node, or else some findings. Tickets, the log and the events are about it. */
export interface Subject {
  owner?: Owner;
  findings?: Finding[];
}

export interface Row {
  /** Keeps the selection on this row when the report changes. */
  key: string;
  /** Called for visible rows only. */
  draw: () => string;
  /** At the right edge. */
  tally?: string;
  /** What `/` looks in, if not what is drawn. */
  text?: () => string;
  /** `e` and `E` stop here. */
  flagged?: boolean;
  /** Stays in sight while this row is at the top. */
  heading?: Row;
  /** Unfolds what it hides of a search's matches. */
  reveal?: (matches: (text: string) => boolean) => Effect;
  preview?: () => string[];
  open?: () => Screen;
  actions?: () => Action[];
  subject?: Subject;
}

/** `offset` is how far down the screen the selection is, so that rows arriving above it do not move it. */
export interface Cursor {
  key: string | undefined;
  index: number;
  offset: number;
}

/** With no cursor, the view's `start` is selected. So the worst incident stays selected while the log loads. */
export interface Frame {
  screen: Screen;
  cursor: Cursor | undefined;
}

/** What a key changes. */
export interface Effect extends Partial<Frame> {
  /** Goes on top of this screen. */
  open?: Screen;
  /** The key of a row. */
  select?: string;
  notice?: string;
  task?: Task;
  /** Without `answer`, what is typed is searched for. */
  prompt?: { label: string; answer?: (text: string) => Effect };
}

/** Work that may be long. It often yields the share that is done, and any key ends it. */
export type Task = Generator<number, Effect>;

export interface Action<Result = Effect> {
  /** As keys.ts names it. */
  key: string;
  /** What the footer says that it does. */
  hint?: string | false;
  /** `step` is -1 for a key that goes backwards. */
  run: (step: number) => Result | undefined;
}

export interface View {
  name: string;
  title: string[];
  /** For a title that would mislead until all of the input is read. */
  titleWhileLoading?: string[];
  /** Enter opens the log here. */
  cites?: LinePlace;
  rows: Row[];
  /** The key of the row that is selected at first. */
  start?: string;
  /** Shown when there are no rows. */
  empty?: string;
  previewHeight?: number;
  /** Text that scrolls, with no selection. */
  prose?: boolean;
  /** Those that apply while a row is selected. They can replace the keys that move and search. */
  actions?: (row: Row | undefined) => Action[];
  /** These three are for a view whose rows are a small part of what it scrolls through. */
  find?: (query: string, step: number, from: Row | undefined) => Task;
  position?: (row: Row) => string;
  /** The same screen with more rows around the one that the user moved to, if it needs any. */
  refill?: (movedTo: Row | undefined) => Screen | undefined;
  subject?: Subject;
}

export type Screen = (reportIndex: ReportIndex, style: Style) => View;

/** A command or an address, which the text output leaves whole, is broken at the edge. */
export function prose(lines: readonly string[], width: number): Pick<View, 'rows' | 'prose'> {
  const rows = lines.flatMap((line) => (textOf(line) === line ? breakAtEdge(line, width) : line));
  return { prose: true, rows: rows.map((line, index) => ({ key: String(index), draw: () => line })) };
}
