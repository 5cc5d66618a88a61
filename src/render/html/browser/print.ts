// Paper cannot be unfolded or panned.
import type { Chart } from './chart.js';
import { all } from './dom.js';

/** About the width of the axis on a portrait page. */
const AXIS_PIXELS = 680;

export function prepareForPrinting(chart: Chart | null): void {
  addEventListener('beforeprint', () => {
    const folds = all('details:is(.card, .alike, .panel):not([open])');
    for (const fold of folds) fold.setAttribute('open', '');
    chart?.setPaper(AXIS_PIXELS);
    const undo = () => {
      for (const fold of folds) fold.removeAttribute('open');
      chart?.setPaper(null);
    };
    addEventListener('afterprint', undo, { once: true });
  });
}
