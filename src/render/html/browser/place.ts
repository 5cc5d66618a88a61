// Keeps what is being read where it is in the window, while things come and go around it.
import { all, lastVisited } from './dom.js';

const READABLE = '.incident, .lane, .finding, .story, h2';
const visited = lastVisited(READABLE);

export function keepingPlace(change: (reading?: Element) => void): void {
  const reading = beingRead();
  if (!reading) return change();
  const lanes = reading.closest('#lanes');
  const inPage = lanes ?? reading;
  const [top, depth] = [topOf(inPage), topOf(reading) - topOf(inPage)];
  change(reading);
  if (reading.closest('[hidden]')) return;
  const restore = () => {
    lanes?.scrollBy(0, topOf(reading) - topOf(lanes) - depth);
    scrollBy(0, topOf(inPage) - top);
  };
  restore();
  // What has just come into sight has a guessed height until it is drawn.
  requestAnimationFrame(() => requestAnimationFrame(restore));
}

/** What was last visited if it is in sight, or else the first thing in sight once the page is scrolled. */
function beingRead(): Element | undefined {
  if (visited.element && isInSight(visited.element)) return visited.element;
  return scrollY > 0 ? all(READABLE).find(isInSight) : undefined;
}

function topOf(element: Element): number {
  return element.getBoundingClientRect().top;
}

function isInSight(element: Element): boolean {
  if (!element.checkVisibility()) return false;
  const { top, bottom } = element.getBoundingClientRect();
  const frame = element.closest('#lanes')?.getBoundingClientRect();
  const underNav = document.querySelector('nav')?.getBoundingClientRect().bottom ?? 0;
  return (
    bottom > Math.max(underNav, frame?.top ?? 0) && top < Math.min(innerHeight, frame?.bottom ?? Infinity)
  );
}
