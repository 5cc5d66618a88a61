// What a screen is made of. Moving, searching and drawing are the same for all of them.
import type { Finding, Report } from '../model/report.js';
import type { Style } from '../render/text/style.js';
import type { Owner } from '../render/view/owners.js';
import type { LinePlace } from '../render/view/places.js';
import { textOf, wrapLines } from './line.js';
import type { ReportIndex } from './report-index.js';

/** Rows under a list that tell more of the selected one. */
export const PREVIEW_HEIGHT = 6;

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
  reveal?: (matches: (text: string) => boolean) => Effect | undefined;
  preview?: () => string[];
  open?: () => Screen;
  actions?: () => Action[];
  subject?: Subject;
}

/** `offset` is how far down the screen the selection is, so that rows arriving above it do not move it. */
export interface Cursor {
  key: string | undefined;
  index?: number;
  offset?: number;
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
  prompt?: Prompt;
}

/** It has either an `answer`, or is a search that runs from `origin` as it is typed. */
export interface Prompt {
  label: string;
  text: string;
  answer?: (text: string) => Effect;
  origin?: Frame & { query: '' };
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
  /** Enter opens the log here. */
  cites?: LinePlace;
  rows: Row[];
  /** The key of the row that is selected at first. */
  start?: string;
  /** Shown when there are no rows. */
  empty?: string;
  /** Text that scrolls, with no selection. */
  prose?: boolean;
  /** They can replace the keys that move and search. */
  actions?: (row: Row | undefined) => Action[];
  /** Set where the rows are only those around the cursor. Such a view selects `start`, and searches by itself. */
  find?: (query: string, step: number) => Task;
  position?: string;
  /** The same screen, if building it again will give more rows. */
  refill?: Screen;
  subject?: Subject;
}

/** What a screen is built from. */
export interface Scene {
  reportIndex: ReportIndex;
  report: Report;
  style: Style;
  /** The column that says which node a row is of. */
  nodeOf: (names: readonly (string | null)[]) => string;
  isLoading: boolean;
  /** The cursor's key. */
  selected: string | undefined;
}

export type Screen = (scene: Scene) => View;

/** A command or an address, which the text output leaves whole, is wrapped too. */
export function prose(lines: readonly string[], width: number): Pick<View, 'rows' | 'prose'> {
  const rows = lines.flatMap((line) => (textOf(line) === line ? wrapLines(line, width) : line));
  return { prose: true, rows: rows.map((line, index) => ({ key: String(index), draw: () => line })) };
}
