// One filter for the lanes, the findings and the timelines.
import { formatCount, plural } from '../../../common/strings.js';
import { all, byId, lastVisited, notify } from './dom.js';
import { placeOf, READABLE, returnTo } from './place.js';

/** The state of each control. None means everything. */
export type Choice = { value: string; checked: boolean }[];

const text = byId('filter', HTMLInputElement);
const problems = byId('only-problems', HTMLInputElement);
const failing = byId('only-failing', HTMLInputElement);
const controls = [text, problems, failing];
const visited = lastVisited(READABLE);

export function bindFilter(): void {
  document.addEventListener('input', () => {
    const reading = beingRead();
    const place = reading && placeOf(reading);
    apply();
    if (place) returnTo(place);
  });
  text.addEventListener('keydown', ({ key, isComposing }) => {
    if (isComposing || (key !== 'Enter' && key !== 'Escape')) return;
    if (key === 'Escape') {
      text.value = '';
      text.dispatchEvent(new Event('input', { bubbles: true }));
    }
    text.blur();
  });
}

export function chosen(): Choice {
  return controls.map(({ value, checked }) => ({ value, checked }));
}

export function choose(choice: Choice): void {
  controls.forEach((control, at) => Object.assign(control, choice[at] ?? { value: '', checked: false }));
  apply();
}

/** What was last visited if it is in sight, or else the first thing in sight once the page is scrolled. */
function beingRead(): Element | null | undefined {
  const isInSight = (element: Element | null) => {
    const box = element?.checkVisibility() && element.getBoundingClientRect();
    return box && box.bottom > 0 && box.top < innerHeight;
  };
  return [visited.element, ...(scrollY > 0 ? all(READABLE) : [])].find(isInSight);
}

function apply(): void {
  const wanted = text.value.toLowerCase().split(/\s+/).filter(Boolean);
  const isOn = wanted.length > 0 || problems.checked || failing.checked;
  const items = all('[data-words]');
  for (const item of items) {
    const words = item.dataset.words?.toLowerCase() ?? '';
    item.classList.remove('context');
    item.hidden =
      (problems.checked && 'calm' in item.dataset) ||
      (failing.checked && !('failing' in item.dataset)) ||
      !wanted.every((word) => words.includes(word));
  }
  const matches = `${share('.finding', 'finding')}, ${share('.story[id^=pod]', 'pod')}`;
  byId('matches', HTMLOutputElement).value = isOn ? matches : '';
  notify(isOn && items.every(({ hidden }) => hidden) ? 'No finding, pod or node matches the filter.' : '');

  for (const box of all('#findings :is(.group, .alike, .symptoms)'))
    box.hidden = !box.querySelector('.finding:not([hidden])');
  // Without its cause, a symptom would seem to follow from whatever is above it.
  for (const cause of all('.finding[hidden]:has(+ .symptoms:not([hidden]))')) {
    cause.hidden = false;
    cause.classList.add('context');
  }
  for (const { dataset, hidden } of all('[data-incident]'))
    byId(dataset.incident ?? '', HTMLElement).hidden = hidden;

  // "3 more like it" is wrong once some are hidden, so each match stands by itself.
  const { classList } = document.documentElement;
  if (classList.contains('filtered') !== isOn)
    for (const fold of all('.alike')) fold.toggleAttribute('open', isOn);
  classList.toggle('filtered', isOn);
}

function share(selector: string, noun: string): string {
  return `${formatCount(all(`${selector}:not([hidden])`).length)} of ${plural(all(selector).length, noun)}`;
}
