// A link within the page opens whatever hides its target, and Back returns to the page as it was left.
import type { TimeWindow } from '../../view/time-window.js';
import type { Chart } from './chart.js';
import { closest, notify } from './dom.js';
import { type Choice, choose, chosen } from './filter.js';
import { type Place, placeOf, READABLE, returnTo, unfold } from './place.js';

/** What an entry of the browser's history remembers. */
interface Visit {
  choice: Choice;
  view?: Pick<TimeWindow, 'from' | 'length'>;
  /** Of what holds the link that the reader left by. */
  exit?: Place | null;
}

export function followLinks(chart: Chart | null): void {
  const remember = (exit?: Visit['exit']) =>
    history.replaceState({ choice: chosen(), view: chart?.view, exit }, '');
  const goTo = (id: string, place?: Place) => {
    const target = document.getElementById(id);
    if (!target) return notify(id && `This report has nothing at #${id}. The link may be to another report.`);
    if (target.closest('[hidden]')) choose([]);
    if (!place && target.matches('.lane')) chart?.closeIn(target, Infinity);
    notify('');
    unfold(target);
    if (target.tagName !== 'SECTION')
      target.querySelector<HTMLElement>('summary, a')?.focus({ preventScroll: true });
    target.scrollIntoView({ block: target.matches('.lane, li') ? 'center' : 'start' });
    returnTo(place ?? placeOf(target));
  };
  const arrive = (isLoading: boolean) => {
    const visit = history.state as Visit | null;
    if (isLoading || !visit) goTo(location.hash.slice(1));
    if (visit) choose(visit.choice);
    if (visit?.view) chart?.show(visit.view);
    if (visit?.exit) goTo(visit.exit.id, visit.exit);
    remember();
  };
  document.addEventListener('click', (event) => {
    const link = closest(event.target, 'a');
    const holder = link?.closest(READABLE);
    // Following the same link twice changes no hash.
    if (link?.getAttribute('href') === location.hash) {
      event.preventDefault();
      goTo(location.hash.slice(1));
    } else if (link) remember(holder && placeOf(holder));
  });
  document.addEventListener('input', () => remember());
  addEventListener('hashchange', () => arrive(false));
  arrive(true);
}
