// The keys, and the buttons that stand for them.
import type { Chart } from './chart.js';
import { all, byId, closest, lastVisited } from './dom.js';

const ZOOM = 2;
const PAN = 0.2;

export function bindKeys(chart: Chart | null): void {
  const filter = byId('filter', HTMLInputElement);
  const labels = all('.labels a');
  // The arrows move among the lanes, so that Tab can leave thousands of them in one step.
  for (const label of labels) label.tabIndex = -1;
  const toLane = (step: 1 | -1) => beside(labels, document.activeElement, step)?.focus();
  const finding = lastVisited('.finding');
  // A new filter makes a new list.
  document.addEventListener('input', () => (finding.element = null));
  const toFinding = (step: 1 | -1) =>
    beside(all('.finding'), finding.element, step)?.querySelector('summary')?.focus();
  const actions: Partial<Record<string, () => void>> = {
    '/': () => {
      filter.focus();
      filter.select();
    },
    f: () => byId('only-failing', HTMLInputElement).click(),
    t: switchTheme,
    j: () => toFinding(1),
    k: () => toFinding(-1),
    c: () => chart?.element.focus(),
    '+': () => chart?.zoom(ZOOM),
    '=': () => chart?.zoom(ZOOM),
    '-': () => chart?.zoom(1 / ZOOM),
    0: () => chart?.show(chart.whole),
    z: () => chart?.closeIn(),
    ArrowLeft: () => chart?.pan(-PAN),
    ArrowRight: () => chart?.pan(PAN),
    ArrowUp: () => toLane(-1),
    ArrowDown: () => toLane(1),
  };
  document.addEventListener('keydown', (event) => {
    const action = actions[event.key];
    if (!action || isReserved(event)) return;
    event.preventDefault();
    action();
  });
  for (const button of all('[data-key]'))
    button.addEventListener('click', () => actions[button.dataset.key ?? '']?.());
}

/** Whether a key belongs to the browser or to a text field. Outside the chart the arrows scroll the page. */
function isReserved({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  const scrolls = key.startsWith('Arrow') && !closest(target, 'figure');
  return ctrlKey || metaKey || altKey || scrolls || closest(target, '#filter') !== null;
}

/** The next or the previous of some elements that is shown, or the first if `current` is none of them. */
function beside(elements: HTMLElement[], current: Element | null, step: 1 | -1): HTMLElement | undefined {
  const at = elements.findIndex((element) => element === current);
  const ahead = step > 0 || at < 0 ? elements.slice(at + 1) : elements.slice(0, at).reverse();
  return ahead.find((element) => !element.closest('[hidden], .alike:not([open])'));
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  style.colorScheme = (style.colorScheme || system) === 'dark' ? 'light' : 'dark';
}
