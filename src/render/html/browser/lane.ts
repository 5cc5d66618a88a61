// Moves a lane's marks to where the current view puts them.
import { clamp } from '../../../common/clamp.js';
import { groupsOf } from '../../../common/collections.js';
import { TimeWindow } from '../../view/time-window.js';
import { percent } from '../chart/places.js';

type Mark = [element: Element, time: TimeWindow];

const OPENING_WAITS = 5;
const CAPTION_LETTER = 6;
const CAPTION_MARGIN = 9;
/** The times that the markup gives, read before the first move overwrites them. */
const originals = new WeakMap<Element, Mark[]>();

function marksOf(lane: Element, whole: TimeWindow): Mark[] {
  const read = (element: Element): Mark => {
    const shareIn = (name: string) => Number(element.getAttribute(name)?.match(/.*(?=%)/) ?? 0) / 100;
    return [element, new TimeWindow(whole.timeAt(shareIn('x')), whole.length * shareIn('width'))];
  };
  const marks = originals.get(lane) ?? Array.from(lane.querySelectorAll('[x]'), read);
  originals.set(lane, marks);
  return marks;
}

/** What a lane's findings cover, or all its marks if it has none. Then the first waits of its back-off, which are short. */
export function closeUpsOf(lane: Element | undefined, whole: TimeWindow): TimeWindow[] {
  const marks = lane ? marksOf(lane, whole) : [];
  const found = marks.filter(([element]) => element.closest('g'));
  const retries = marks.findLast(([element]) => element.matches('.retries *'))?.[0].parentNode;
  const opening = marks.filter(([element]) => element.parentNode === retries).slice(0, OPENING_WAITS);
  return [found.length > 0 ? found : marks, opening].flatMap((some) => {
    const times = some.flatMap(([, time]) => [time.from, time.timeAt(1)]).sort((a, b) => a - b);
    const [first, last = 0] = [times[0], times.at(-1)];
    return first === undefined ? [] : new TimeWindow(first, last - first);
  });
}

export function drawLane(lane: Element, whole: TimeWindow, view: TimeWindow, pixels: number): void {
  const marks = marksOf(lane, whole);
  // Browsers misplace shapes that are millions of pixels away.
  const near = (time: number) => clamp(time, view.timeAt(-1), view.timeAt(2));
  for (const [element, time] of marks) {
    const [from, length] = [near(time.from), near(time.timeAt(1)) - near(time.from)];
    element.setAttribute('x', percent(view.shareOf(from)));
    if (time.length > 0) element.setAttribute('width', percent(length / view.length));
  }
  const pins = marks.filter(([element]) => element.matches('.pin'));
  for (const row of groupsOf(pins, ([pin]) => pin.getAttribute('y'))) showCaptions(row, view, pixels);
}

/** A caption goes after its dot if it fits before the next. The first of a row may go before instead. */
function showCaptions(row: readonly Mark[], view: TimeWindow, pixels: number): void {
  const places = row.map(([, { from }]) => view.shareOf(from));
  for (const [index, at] of places.entries()) {
    const caption = row[index]?.[0].querySelector('text');
    if (!caption) continue;
    const others = places.toSpliced(index, 1);
    const needed = (caption.textContent.length * CAPTION_LETTER + 2 * CAPTION_MARGIN) / pixels;
    const fitsAfter = at >= 0 && at + needed < 1 && others.every((each) => each < at || each >= at + needed);
    const fitsBefore = at <= 1 && at > needed && others.every((each) => each > at);
    caption.setAttribute('dx', String(fitsAfter ? CAPTION_MARGIN : -CAPTION_MARGIN));
    caption.style.textAnchor = fitsAfter ? 'start' : 'end';
    caption.style.display = fitsAfter || fitsBefore ? 'block' : 'none';
  }
}
