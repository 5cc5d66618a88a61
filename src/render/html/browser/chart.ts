// The chart's view of time. Only the lanes in sight are redrawn, so a zoom costs the same with 2,000 pods.
import { SECOND } from '../../../common/time.js';
import { sourceOf } from '../../markup.js';
import { TimeWindow } from '../../view/time-window.js';
import { ticks, windowAround } from '../chart/places.js';
import { all, byId, lastVisited } from './dom.js';
import { closeUpsOf, drawLane } from './lane.js';

const SHORTEST_VIEW = SECOND / 5;
const SHORTEST_FIT = 10 * SECOND;
const PIXELS_PER_LETTER = 8;
/** About the width of the axis on a portrait page. */
const PIXELS_ON_PAPER = 680;
/** A fitted stretch has room on both sides for its captions. */
const FIT_ROOM = 1.5;
/** A view that keeps more than this of the one before does not look like a zoom. */
const NOTICEABLE = 0.8;

export class Chart {
  private readonly axis = byId('ticks', SVGSVGElement);
  private readonly inSight = new Set<Element>();
  private readonly chosen = lastVisited('.lane', 'chosen');
  private isPrinting = false;
  readonly whole: TimeWindow;
  view: TimeWindow;

  constructor(readonly element: HTMLElement) {
    this.view = this.whole = windowAround(element.dataset.start ?? '', element.dataset.end ?? '');
    const onSight = (entries: IntersectionObserverEntry[]) => {
      for (const { target, isIntersecting } of entries)
        this.inSight[isIntersecting ? 'add' : 'delete'](target);
      this.draw();
    };
    const sight = new IntersectionObserver(onSight, { root: element, rootMargin: '200px 0px' });
    for (const lane of all('.lane')) sight.observe(lane);
    new ResizeObserver(() => this.draw()).observe(element);
    const onPrint = ({ type }: Event) => {
      this.isPrinting = type === 'beforeprint';
      this.draw();
    };
    for (const type of ['beforeprint', 'afterprint']) addEventListener(type, onPrint);
  }

  /** How far across the axis a point of the window is, from 0 to 1. */
  across(clientX: number): number {
    const { left, width } = this.axis.getBoundingClientRect();
    return (clientX - left) / width;
  }

  /** Unless told otherwise, it keeps in place where the current lane's trouble begins, so as not to lose it. */
  zoom(factor: number, anchor = closeUpsOf(this.currentLane(), this.whole).at(-1)?.from): void {
    this.show(this.view.zoomed(factor, anchor, SHORTEST_VIEW));
  }

  pan(widths: number): void {
    this.show(this.view.panned(widths));
  }

  /** Shows the first of a lane's close-ups that is shorter than `longest`, so that `z` goes round them. */
  closeIn(lane = this.currentLane(), longest = this.view.length * NOTICEABLE): void {
    const views = closeUpsOf(lane, this.whole).map((part) => part.zoomed(1 / FIT_ROOM, NaN, SHORTEST_FIT));
    this.show(views.find(({ length }) => length < longest) ?? views[0] ?? this.view);
  }

  show({ from, length }: Pick<TimeWindow, 'from' | 'length'>): void {
    this.view = new TimeWindow(from, length).within(this.whole) ?? this.whole;
    this.draw();
  }

  /** Until the reader chooses one: the first in sight with a back-off, or else with a finding. */
  private currentLane(): Element | undefined {
    const { element } = this.chosen;
    if (element && this.inSight.has(element)) return element;
    const firstWith = (mark: string) => all(`.lane:has(${mark})`).find((lane) => this.inSight.has(lane));
    return firstWith('.retries') ?? firstWith('g');
  }

  /** Paper cannot be panned, so on it every lane is drawn, from the log's start to its end. */
  private draw(): void {
    const [view, lanes, pixels] = this.isPrinting
      ? [this.whole, all('.lane'), PIXELS_ON_PAPER]
      : [this.view, this.inSight, this.axis.getBoundingClientRect().width];
    this.axis.innerHTML = sourceOf(ticks(view, Math.max(pixels / PIXELS_PER_LETTER, 1)));
    for (const lane of lanes) drawLane(lane, this.whole, view, pixels);
  }
}
