// The chart's view of time. Only the lanes in sight are redrawn, so a zoom costs the same with 2,000 pods.
import { SECOND } from '../../../common/time.js';
import { sourceOf } from '../../markup.js';
import { lengthOf, panned, type TimeWindow, within, zoomed } from '../../view/time-window.js';
import { ticks } from '../chart/places.js';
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
    this.view = this.whole = { from: Number(element.dataset.from), to: Number(element.dataset.to) };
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

  /** Keeps in place the time under the pointer, or else where the current lane's trouble begins. */
  zoom(factor: number, clientX?: number): void {
    const pointed = clientX && panned(this.view, Math.max(this.across(clientX), 0));
    const anchor = pointed || closeUpsOf(this.currentLane(), this.whole).at(-1);
    this.show(zoomed(this.view, factor, anchor?.from, SHORTEST_VIEW));
  }

  pan(widths: number): void {
    this.show(panned(this.view, widths));
  }

  /** Shows the first of a lane's close-ups that is shorter than `longest`, so that `z` goes round them. */
  closeIn(lane = this.currentLane(), longest = lengthOf(this.view) * NOTICEABLE): void {
    const views = closeUpsOf(lane, this.whole).map((part) => zoomed(part, 1 / FIT_ROOM, NaN, SHORTEST_FIT));
    this.show(views.find((view) => lengthOf(view) < longest) ?? views[0] ?? this.view);
  }

  show(view: TimeWindow): void {
    this.view = within(view, this.whole) ?? this.whole;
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
