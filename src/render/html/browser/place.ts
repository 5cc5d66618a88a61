// Where something is in the window. Heights change as folds open and filters hide, so a scroll offset would not find it again.
export interface Place {
  id: string;
  top: number;
  /** The chart's, for a lane, which scrolls within it. */
  outerTop: number;
}

/** The parts of the page that have an id. */
export const READABLE = '.incident, .lane, .finding, .story';

export function placeOf(element: Element): Place {
  return { id: element.id, top: topOf(element), outerTop: topOf(element.closest('#lanes') ?? element) };
}

export function returnTo({ id, top, outerTop }: Place): void {
  const element = document.getElementById(id);
  if (!element || element.closest('[hidden]')) return;
  unfold(element.parentElement);
  const lanes = element.closest('#lanes');
  const restore = () => {
    scrollBy(0, topOf(lanes ?? element) - outerTop);
    lanes?.scrollBy(0, topOf(element) - top);
  };
  restore();
  // What has just come into sight has a guessed height until it is drawn.
  requestAnimationFrame(() => requestAnimationFrame(restore));
}

export function unfold(target: Element | null): void {
  for (let box = target; box; box = box.parentElement) if (box instanceof HTMLDetailsElement) box.open = true;
}

function topOf(element: Element): number {
  return element.getBoundingClientRect().top;
}
