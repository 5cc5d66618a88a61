// A link within the page opens whatever hides its target, and Back returns to the page as it was left.
import type { Chart } from './chart.js';
import { all, closest, notify } from './dom.js';
import { type Choice, choose, chosen, EVERYTHING } from './filter.js';
import type { View } from './lane.js';

/** What an entry of the browser's history remembers. */
interface Visit {
  choice: Choice;
  exit?: Exit;
}

/** The link that the reader left by. Heights change as folds open, so a scroll offset would not find it again. */
interface Exit {
  link: number;
  top: number;
  chart: { view: View; scrollTop: number } | null;
}

export function followLinks(chart: Chart | null): void {
  const remember = (exit?: Exit) => history.replaceState({ choice: chosen(), exit }, '');

  const reveal = () => {
    const id = location.hash.slice(1);
    const target = document.getElementById(id);
    if (!target) return notify(id && `This report has nothing at #${id}. The link may be to another report.`);
    if (target.closest('[hidden]')) choose(EVERYTHING);
    notify('');
    unfold(target);
    const isLane = target.matches('.lane');
    if (isLane) chart?.fit(target);
    target.scrollIntoView({ block: isLane || target.matches('li') ? 'center' : 'start' });
    if (target.tagName !== 'SECTION')
      target.querySelector<HTMLElement>('summary, a')?.focus({ preventScroll: true });
  };

  const resume = ({ choice, exit }: Visit) => {
    choose(choice);
    const link = exit && all('a')[exit.link];
    if (!link) return;
    if (chart && exit.chart) {
      chart.show(exit.chart.view);
      chart.element.scrollTop = exit.chart.scrollTop;
    }
    unfold(link);
    link.focus({ preventScroll: true });
    scrollBy(0, link.getBoundingClientRect().top - exit.top);
  };

  const arrive = (isLoading: boolean) => {
    const visit = history.state as Visit | null;
    if (isLoading || !visit) reveal();
    if (visit) resume(visit);
    remember();
  };

  document.addEventListener('click', (event) => {
    const link = closest(event.target, 'a');
    if (!link || event.defaultPrevented) return;
    // Following the same link twice changes no hash.
    if (link.getAttribute('href') === location.hash) {
      event.preventDefault();
      return reveal();
    }
    remember({
      link: all('a').findIndex((each) => each === link),
      top: link.getBoundingClientRect().top,
      chart: chart && { view: chart.view, scrollTop: chart.element.scrollTop },
    });
  });
  document.addEventListener('input', () => remember());
  addEventListener('hashchange', () => arrive(false));
  arrive(true);
}

function unfold(target: Element): void {
  for (let box: Element | null = target; box; box = box.parentElement)
    if (box instanceof HTMLDetailsElement) box.open = true;
}
