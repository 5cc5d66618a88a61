// One filter for the lanes, the findings and the timelines.
import { formatCount, plural } from '../../../common/strings.js';
import { all, byId, notify } from './dom.js';
import { keepingPlace } from './place.js';

export const EVERYTHING = { text: '', onlyProblems: false, onlyFailing: false };
export type Choice = typeof EVERYTHING;

const text = byId('filter', HTMLInputElement);
const problems = byId('only-problems', HTMLInputElement);
const failing = byId('only-failing', HTMLInputElement);
let unfolded: Element[] = [];

export function bindFilter(): void {
  document.addEventListener('input', () => keepingPlace(apply));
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
  return { text: text.value, onlyProblems: problems.checked, onlyFailing: failing.checked };
}

export function choose(choice: Choice): void {
  text.value = choice.text;
  problems.checked = choice.onlyProblems;
  failing.checked = choice.onlyFailing;
  apply();
}

function apply(reading?: Element): void {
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

  all('.finding:not([hidden])').forEach(showCauses);
  for (const box of all('#findings :is(.group, .alike, .symptoms)'))
    box.hidden = !box.querySelector('.finding:not([hidden])');
  for (const { dataset, hidden } of all('[data-incident]'))
    byId(dataset.incident ?? '', HTMLElement).hidden = hidden;

  // "3 more like it" is wrong once some are hidden, so each match stands by itself.
  document.documentElement.classList.toggle('filtered', isOn);
  for (const fold of unfolded) fold.toggleAttribute('open', !isOn && fold.contains(reading ?? null));
  unfolded = isOn ? all('.alike:not([open])') : [];
  for (const fold of unfolded) fold.setAttribute('open', '');
}

/** Without its cause, a symptom would seem to follow from whatever is above it. */
function showCauses({ dataset }: HTMLElement): void {
  const cause = document.getElementById(dataset.cause ?? '');
  if (!cause?.hidden) return;
  cause.hidden = false;
  cause.classList.add('context');
  showCauses(cause);
}

function share(selector: string, noun: string): string {
  const items = all(selector);
  return `${formatCount(items.filter(({ hidden }) => !hidden).length)} of ${plural(items.length, noun)}`;
}
