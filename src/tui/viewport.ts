// Which rows of a screen are in sight, and which is selected.
import { clamp } from '../common/clamp.js';
import { stripControls } from '../common/plain-text.js';
import { Style } from '../render/text/style.js';
import { nodeColumn } from './columns.js';
import type { ReportIndex } from './report-index.js';
import {
  type Cursor,
  type Frame,
  PREVIEW_HEIGHT,
  prose,
  type Row,
  type Scene,
  type Screen,
  type View,
} from './screen.js';

const GUTTER = 2;
/** The header and the footer. */
const CHROME_HEIGHT = 2;
const FEWEST_ROWS_WITH_PREVIEW = 8;
const SCROLL_MARGIN = 2;

export interface Display {
  /** The report so far, or why there is none yet. */
  reportIndex: ReportIndex | string;
  /** How far the input is read, or that it is followed. */
  status?: string;
  /** For a log that is followed, only until its present end. */
  isLoading: boolean;
  columns: number;
  rows: number;
  colour: boolean;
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

const built = new WeakMap<Screen, Scene & { view: View }>();

function viewOf({ screen, cursor }: Frame, { reportIndex, columns, isLoading }: Display): View {
  const style = new Style(columns - GUTTER - 1, true);
  if (typeof reportIndex === 'string')
    return { name: '', title: [], ...prose(style.wrap(stripControls(reportIndex)), style.width) };
  const last = built.get(screen);
  const isSame =
    last?.reportIndex === reportIndex && last.style.width === style.width && last.isLoading === isLoading;
  if (isSame && (!last.view.find || last.selected === cursor?.key)) return last.view;
  const { report } = reportIndex;
  const scene = {
    reportIndex,
    report,
    style,
    nodeOf: nodeColumn(report, style),
    isLoading,
    selected: cursor?.key,
  };
  const view = screen(scene);
  built.set(screen, { ...scene, view });
  return view;
}

export function viewportOf(frame: Frame, display: Display): Viewport {
  const view = viewOf(frame, display);
  const [{ rows }, { cursor }] = [view, frame];
  const title = view.title.slice(0, Math.max((display.rows - CHROME_HEIGHT) >> 1, 0));
  const room = Math.max(display.rows - CHROME_HEIGHT - title.length, 1);
  const previewHeight = !view.prose && room - PREVIEW_HEIGHT > FEWEST_ROWS_WITH_PREVIEW ? PREVIEW_HEIGHT : 0;
  const height = previewHeight > 0 ? room - previewHeight - 1 : room;

  const key = cursor && !view.find ? cursor.key : view.start;
  const earlier = cursor?.index ?? 0;
  // Rows may share a key.
  const found = rows[earlier]?.key === key ? earlier : rows.findIndex((row) => row.key === key);
  const index = clamp(found < 0 ? earlier : found, 0, rows.length - 1);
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
): { cursor: Required<Cursor> } | undefined {
  for (let tried = 0; tried < rows.length; tried++) {
    const at = (index + step + tried * (step || 1) + rows.length) % rows.length;
    const row = rows[at];
    const offset = at >= top && at < top + height ? at - top : height >> 1;
    if (row && wanted(row)) return { cursor: { key: row.key, index: at, offset } };
  }
  return undefined;
}
