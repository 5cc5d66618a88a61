// Dragging, the wheel, and the line under the chart that describes what is pointed at.
import type { Chart } from './chart.js';
import { byId, closest } from './dom.js';

const DRAG_BEGINS = 4;
const PIXELS_TO_DOUBLE = 150;

export function bindPointer(chart: Chart): void {
  const { element } = chart;
  let grip: number | null = null;
  let dragged = false;

  element.addEventListener('pointerdown', ({ button, clientX, target }) => {
    dragged = false;
    grip = button === 0 && !closest(target, '.labels') ? clientX : null;
  });
  element.addEventListener('pointermove', ({ buttons, clientX, pointerId }) => {
    if (grip === null || buttons === 0 || (!dragged && Math.abs(clientX - grip) < DRAG_BEGINS)) return;
    // Capturing also keeps the release from clicking the mark that the drag began on.
    element.setPointerCapture(pointerId);
    chart.pan(chart.across(grip) - chart.across(clientX));
    [grip, dragged] = [clientX, true];
  });
  element.addEventListener('dragstart', (event) => event.preventDefault());
  element.addEventListener('dblclick', () => chart.closeIn());
  element.addEventListener('wheel', (event) => {
    const { ctrlKey, metaKey, deltaX, deltaY, clientX } = event;
    const pointedAt = chart.view.timeAt(Math.max(chart.across(clientX), 0));
    if (ctrlKey || metaKey) chart.zoom(2 ** (-deltaY / PIXELS_TO_DOUBLE), pointedAt);
    else if (Math.abs(deltaX) > Math.abs(deltaY)) chart.pan(chart.across(deltaX) - chart.across(0));
    else return;
    event.preventDefault();
  });
  bindReadout(element);
}

function bindReadout(lanes: HTMLElement): void {
  const readout = byId('readout', HTMLElement);
  const hint = readout.textContent;
  const describe = ({ target }: Event) => {
    const mark = closest(target, 'a, :has(> title)');
    readout.textContent = mark?.getAttribute('title') ?? mark?.querySelector('title')?.textContent ?? hint;
  };
  lanes.addEventListener('pointerover', describe);
  lanes.addEventListener('focusin', (event) => {
    // A tap on a mark focuses the chart as a whole.
    if (event.target !== lanes) describe(event);
  });
  lanes.addEventListener('pointerleave', (event) => {
    // A finger leaves as it lifts, which is when the words can first be read.
    if (event.pointerType !== 'touch') describe(event);
  });
}
