// Moves a lane's marks to where the current view puts them.
import { clamp } from '../../../common/clamp.js';
import { groupsOf } from '../../../common/collections.js';
import { lengthOf, shareOf, type TimeWindow } from '../../view/time-window.js';
import { percent } from '../chart/places.js';

interface Mark extends TimeWindow {
  element: Element;
}

const CAPTION_LETTER = 6;
const CAPTION_MARGIN = 9;
/** The times that the markup gives, read before the first move overwrites them. */
const originals = new WeakMap<Element, Mark[]>();

function marksOf(lane: Element, whole: TimeWindow): Mark[] {
  const read = (element: Element): Mark => {
    const timeIn = (name: string) =>
      (Number(element.getAttribute(name)?.match(/.*(?=%)/) ?? 0) / 100) * lengthOf(whole);
    return { element, from: whole.from + timeIn('x'), to: whole.from + timeIn('x') + timeIn('width') };
  };
  const marks = originals.get(lane) ?? Array.from(lane.querySelectorAll('[x]'), read);
  originals.set(lane, marks);
  return marks;
}

/** What a lane's findings cover, or all its marks if it has none. Then the first few waits of its back-off, which are short. */
export function closeUpsOf(lane: Element | undefined, whole: TimeWindow): TimeWindow[] {
  const marks = lane ? marksOf(lane, whole) : [];
  const found = marks.filter(({ element }) => element.closest('g'));
  const times = (found.length > 0 ? found : marks)
    .flatMap(({ from, to }) => [from, to])
    .sort((a, b) => a - b);
  const views = times.slice(0, 1).map((from) => ({ from, to: times.at(-1) ?? from }));
  const retries = marks.findLast(({ element }) => element.matches('.retries'));
  if (!retries) return views;
  const opening = lengthOf(retries) * Number(retries.element.getAttribute('data-opening'));
  return [...views, { from: retries.from, to: retries.from + opening }];
}

export function drawLane(lane: Element, whole: TimeWindow, view: TimeWindow, pixels: number): void {
  const marks = marksOf(lane, whole);
  // Browsers misplace shapes that are millions of pixels away.
  const near = (time: number) => clamp(time, view.from - lengthOf(view), view.to + lengthOf(view));
  for (const mark of marks) {
    const [{ element }, from, to] = [mark, near(mark.from), near(mark.to)];
    element.setAttribute('x', percent(shareOf(from, view)));
    if (lengthOf(mark) > 0) element.setAttribute('width', percent((to - from) / lengthOf(view)));
    if (element.matches('.retries'))
      element.setAttribute(
        'viewBox',
        `${1000 * shareOf(from, mark)} 0 ${(1000 * (to - from)) / lengthOf(mark)} 1`,
      );
  }
  const pins = marks.filter(({ element }) => element.matches('.pin'));
  for (const row of groupsOf(pins, ({ element }) => element.getAttribute('y')))
    showCaptions(row, view, pixels);
}

/** A caption goes after its dot if it fits before the next. The first of a row may go before instead. */
function showCaptions(row: readonly Mark[], view: TimeWindow, pixels: number): void {
  for (const pin of row) {
    const caption = pin.element.querySelector('text');
    if (!caption) continue;
    const at = shareOf(pin.from, view);
    const others = row.filter((other) => other !== pin).map(({ from }) => shareOf(from, view));
    const needed = (caption.textContent.length * CAPTION_LETTER + 2 * CAPTION_MARGIN) / pixels;
    const fitsAfter =
      at >= 0 && at + needed < 1 && !others.some((other) => other >= at && other < at + needed);
    const fitsBefore = at <= 1 && at > needed && others.every((other) => other > at);
    caption.setAttribute('dx', String(fitsAfter ? CAPTION_MARGIN : -CAPTION_MARGIN));
    caption.style.textAnchor = fitsAfter ? 'start' : 'end';
    caption.style.display = fitsAfter || fitsBefore ? 'block' : 'none';
  }
}
