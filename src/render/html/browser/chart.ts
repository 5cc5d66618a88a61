// The chart's view of time. Only the lanes in sight are redrawn, so a zoom costs the same with 2,000 pods.
import { type Micros, SECOND } from '../../../common/time.js';
import { ticksBetween } from '../chart/scale.js';
import { all, byId, lastVisited } from './dom.js';
import { drawLane, extentOf, openingOf, type View } from './lane.js';

const SHORTEST_VIEW = SECOND / 5;
const SHORTEST_FIT = 10 * SECOND;
const PIXELS_PER_TICK = 90;
/** A fitted stretch has room on both sides for its captions. */
const FIT_ROOM = 1.5;
/** A view that keeps more than this of the one before does not look like a zoom. */
const NOTICEABLE = 0.8;
export const WHOLE: View = { from: 0, to: 1 };

export class Chart {
  private readonly axis = byId('ticks', SVGSVGElement);
  private readonly inSight = new Set<Element>();
  private readonly start: Micros;
  private readonly length: Micros;
  private readonly chosen = lastVisited('.lane', 'chosen');
  private paperPixels: number | null = null;
  view = WHOLE;

  constructor(readonly element: HTMLElement) {
    this.start = Number(element.dataset.from);
    this.length = Number(element.dataset.to) - this.start;
    const onSight = (entries: IntersectionObserverEntry[]) => {
      for (const { target, isIntersecting } of entries)
        this.inSight[isIntersecting ? 'add' : 'delete'](target);
      this.draw();
    };
    const sight = new IntersectionObserver(onSight, { root: element, rootMargin: '200px 0px' });
    for (const lane of element.querySelectorAll('.lane')) sight.observe(lane);
    new ResizeObserver(() => this.draw()).observe(element);
  }

  /** How far across the axis a point of the window is, from 0 to 1. */
  across(clientX: number): number {
    const { left, width } = this.axis.getBoundingClientRect();
    return (clientX - left) / width;
  }

  /** Keeps the time at `pivot`, a place across the axis, where it is. */
  zoom(factor: number, pivot = this.pivot()): void {
    const { from, to } = this.view;
    const size = Math.max((to - from) / factor, SHORTEST_VIEW / this.length);
    this.move(from + (to - from - size) * pivot, size);
  }

  pan(widths: number): void {
    const { from, to } = this.view;
    this.move(from + (to - from) * widths, to - from);
  }

  fit(lane: Element): void {
    const extent = extentOf(lane);
    if (extent) this.show(this.around(extent));
  }

  /** Goes from the current lane's findings to its shortest waits, and back. */
  closeIn(): void {
    const lane = this.currentLane();
    if (!lane) return;
    const views = [extentOf(lane), openingOf(lane)].flatMap((part) => (part ? this.around(part) : []));
    const next = views.find((view) => sizeOf(view) < sizeOf(this.view) * NOTICEABLE) ?? views[0];
    if (next) this.show(next);
  }

  show(view: View): void {
    this.move(view.from, sizeOf(view));
  }

  /** On paper every lane is drawn, from the log's start to its end. Null returns to the screen. */
  setPaper(pixels: number | null): void {
    this.paperPixels = pixels;
    this.draw();
  }

  /** Until the reader chooses one: the first in sight with a back-off, or else with a finding. */
  private currentLane(): Element | undefined {
    const { element } = this.chosen;
    if (element && this.inSight.has(element)) return element;
    const lanes = all('.lane').filter((lane) => this.inSight.has(lane));
    const firstWith = (mark: string) => lanes.find((lane) => lane.querySelector(mark));
    return firstWith('.retries') ?? firstWith('g');
  }

  /** Where the current lane's trouble begins, so that a zoom does not lose it. */
  private pivot(): number {
    const lane = this.currentLane();
    const trouble = lane && (openingOf(lane) ?? extentOf(lane));
    const at = trouble ? (trouble.from - this.view.from) / sizeOf(this.view) : -1;
    return at >= 0 && at <= 1 ? at : 0.5;
  }

  private around(part: View): View {
    const size = Math.max(sizeOf(part) * FIT_ROOM, SHORTEST_FIT / this.length);
    const from = (part.from + part.to - size) / 2;
    return { from, to: from + size };
  }

  private move(start: number, wanted: number): void {
    const size = Math.min(wanted, 1);
    const from = Math.min(Math.max(start, 0), 1 - size);
    this.view = { from, to: from + size };
    this.draw();
  }

  private draw(): void {
    const [view, lanes] = this.paperPixels === null ? [this.view, this.inSight] : [WHOLE, all('.lane')];
    const width = this.paperPixels ?? this.axis.getBoundingClientRect().width;
    const timeAt = (at: number) => this.start + at * this.length;
    const ticks = ticksBetween(timeAt(view.from), timeAt(view.to), Math.max(width / PIXELS_PER_TICK, 4));
    this.axis.replaceChildren(
      ...ticks.flatMap(({ x, label }) => [shape('rect', x, ''), shape('text', x, label)]),
    );
    for (const lane of lanes) drawLane(lane, view, width);
  }
}

function sizeOf({ from, to }: View): number {
  return to - from;
}

function shape(tag: 'rect' | 'text', x: string, text: string): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  element.setAttribute('x', x);
  element.textContent = text;
  return element;
}
