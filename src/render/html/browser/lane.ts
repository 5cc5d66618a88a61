// Moves a lane's marks to where the current view puts them.
import { groupBy } from '../../../common/collections.js';

/** A part of the log's span, which runs from 0 to 1. */
export interface View {
  from: number;
  to: number;
}

interface Mark extends View {
  element: Element;
  lasts: boolean;
}

/** A dot's `y` is its top, and its caption's is the baseline, level with its bottom. */
const DOT_SIZE = 8;
const CAPTION_LETTER = 6;
const CAPTION_MARGIN = 18;
/** The markup's own positions, read before the first move overwrites them. */
const originals = new WeakMap<Element, Mark[]>();

function marksOf(lane: Element): Mark[] {
  const marks = originals.get(lane) ?? Array.from(lane.querySelectorAll('[x]'), readMark);
  originals.set(lane, marks);
  return marks;
}

function readMark(element: Element): Mark {
  const from = parseFloat(element.getAttribute('x') ?? '') / 100;
  const width = element.getAttribute('width') ?? '';
  const lasts = width.endsWith('%');
  return { element, lasts, from, to: lasts ? from + parseFloat(width) / 100 : from };
}

/** The stretch that a lane's findings cover, or all its marks if it has none. */
export function extentOf(lane: Element): View | null {
  const marks = marksOf(lane);
  const found = marks.filter(({ element }) => element.closest('g'));
  const chosen = found.length > 0 ? found : marks;
  if (chosen.length === 0) return null;
  return chosen.reduce<View>(
    (all, { from, to }) => ({ from: Math.min(all.from, from), to: Math.max(all.to, to) }),
    { from: 1, to: 0 },
  );
}

/** The first few waits of a lane's back-off, which are the short ones. */
export function openingOf(lane: Element): View | null {
  const retries = marksOf(lane).findLast(({ element }) => element.matches('.retries'));
  if (!retries) return null;
  const { element, from, to } = retries;
  return { from, to: from + (to - from) * Number(element.getAttribute('data-opening')) };
}

export function drawLane(lane: Element, view: View, pixels: number): void {
  const place = (at: number) => (at - view.from) / (view.to - view.from);
  // Browsers misplace shapes that are millions of pixels away.
  const near = (at: number) => Math.min(Math.max(place(at), -1), 2);
  const marks = marksOf(lane);
  for (const { element, from, to, lasts } of marks) {
    element.setAttribute('x', `${near(from) * 100}%`);
    if (lasts) element.setAttribute('width', `${(near(to) - near(from)) * 100}%`);
    if (element.matches('.retries')) {
      const inBox = (at: number) => (1000 * (near(at) - place(from))) / (place(to) - place(from));
      element.setAttribute('viewBox', `${inBox(from)} 0 ${inBox(to) - inBox(from)} 1`);
    }
  }

  showCaptions(marks, place, pixels);
}

/** A caption goes after its dot if it fits before the next. The first of a row may go before instead. */
function showCaptions(marks: readonly Mark[], place: (at: number) => number, pixels: number): void {
  const rowOf = ({ element }: Mark) => Number(element.getAttribute('y'));
  const dots = groupBy(
    marks.filter(({ element }) => element.matches('.dot')),
    (dot) => rowOf(dot) + DOT_SIZE,
  );
  for (const caption of marks.filter(({ element }) => element.matches('.caption'))) {
    const { element, from } = caption;
    const at = place(from);
    const row = (dots.get(rowOf(caption)) ?? []).map((dot) => place(dot.from));
    const needed = (element.textContent.length * CAPTION_LETTER + CAPTION_MARGIN) / pixels;
    const isAlone = row.filter((other) => other === at).length === 1;
    const fitsAfter = at >= 0 && at + needed < 1 && !row.some((other) => other > at && other < at + needed);
    const fitsBefore = at <= 1 && at > needed && row.every((other) => other >= at);
    const side = fitsAfter ? 'after' : fitsBefore ? 'before' : 'none';
    element.setAttribute('data-side', isAlone ? side : 'none');
  }
}
