// Which rows of a screen are in sight, and which is selected.
import { clamp } from '../common/clamp.js';
import { Style } from '../render/text/style.js';
import type { ReportIndex } from './report-index.js';
import type { Cursor, Frame, Row, Screen, View } from './screen.js';

const GUTTER = 2;
/** The header and the footer. */
const CHROME_HEIGHT = 2;
const FEWEST_ROWS_WITH_PREVIEW = 8;
const SCROLL_MARGIN = 2;

export interface RenderContext {
  reportIndex: ReportIndex;
  isLoading?: boolean;
  columns: number;
  rows: number;
}

export interface Viewport {
  view: View;
  /** As much of the view's as there is room for. */
  title: string[];
  index: number;
  row: Row | undefined;
  top: number;
  height: number;
  previewHeight: number;
}

const built = new WeakMap<Screen, { reportIndex: ReportIndex; columns: number; view: View }>();

function viewOf(screen: Screen, { reportIndex, columns }: RenderContext): View {
  const last = built.get(screen);
  if (last?.reportIndex === reportIndex && last.columns === columns) return last.view;
  const view = screen(reportIndex, new Style(columns - GUTTER - 1, true));
  built.set(screen, { reportIndex, columns, view });
  return view;
}

export function viewportOf({ screen, cursor }: Frame, context: RenderContext): Viewport {
  const view = viewOf(screen, context);
  const { rows } = view;
  const wholeTitle = context.isLoading ? (view.titleWhileLoading ?? view.title) : view.title;
  const title = wholeTitle.slice(0, Math.max((context.rows - CHROME_HEIGHT) >> 1, 0));
  const room = Math.max(context.rows - CHROME_HEIGHT - title.length, 1);
  const wanted = view.previewHeight ?? 0;
  const previewHeight = wanted > 0 && room - wanted > FEWEST_ROWS_WITH_PREVIEW ? wanted : 0;
  const height = previewHeight > 0 ? room - previewHeight - 1 : room;

  const key = cursor ? cursor.key : view.start;
  // Rows may share a key.
  const found =
    cursor && rows[cursor.index]?.key === key ? cursor.index : rows.findIndex((row) => row.key === key);
  const index = clamp(found < 0 ? (cursor?.index ?? 0) : found, 0, rows.length - 1);
  const margin = Math.min(SCROLL_MARGIN, (height - 1) >> 1);
  const offset = view.prose ? 0 : clamp(cursor?.offset ?? height >> 1, margin, height - 1 - margin);
  const top = clamp(index - offset, 0, rows.length - height);
  return { view, title, index, row: rows[index], top, height, previewHeight };
}

/** Selects a row, scrolling no more than it takes. */
export function cursorAt({ view: { rows }, top }: Viewport, wanted: number): Cursor {
  const index = clamp(wanted, 0, rows.length - 1);
  return { key: rows[index]?.key, index, offset: index - top };
}

/** Selects the nearest row that passes a test, going round the end. A step of 0 tries the selected row first. */
export function seek(
  { view: { rows }, index, top, height }: Viewport,
  step: number,
  wanted: (row: Row) => boolean,
): { cursor: Cursor } | undefined {
  for (let tried = 0; tried < rows.length; tried++) {
    const at = (index + step + tried * (step || 1) + rows.length) % rows.length;
    const row = rows[at];
    const offset = at >= top && at < top + height ? at - top : height >> 1;
    if (row && wanted(row)) return { cursor: { key: row.key, index: at, offset } };
  }
  return undefined;
}
