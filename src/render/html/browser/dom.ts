export function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

export function all(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(selector)];
}

/** Says something under the filter, or nothing. */
export function notify(text: string): void {
  byId('status', HTMLElement).textContent = text;
}

export function closest(target: EventTarget | null, selector: string): Element | null {
  return target instanceof Element ? target.closest(selector) : null;
}

/** Follows the element of a kind that was last clicked, tapped or focused, and gives it the class `mark`. */
export function lastVisited(selector: string, mark?: string): { element: Element | null } {
  const visit: { element: Element | null } = { element: null };
  const follow = ({ target }: Event) => {
    if (mark) visit.element?.classList.remove(mark);
    visit.element = closest(target, selector) ?? visit.element;
    if (mark) visit.element?.classList.add(mark);
  };
  for (const type of ['focusin', 'pointerdown']) document.addEventListener(type, follow);
  return visit;
}
