import type { Report } from '../../model/report.js';
import { describeOwner, describeSpanningEvents, eventsOf } from '../view/events.js';
import { Owners } from '../view/owners.js';
import { scopeLines } from './header.js';
import { spaced, stack } from './layout.js';
import { stepTable } from './steps.js';
import type { Style } from './style.js';

const NO_STEPS = 'The log shows no step of a pod or a node here. Routine lines are not steps.';

export function renderEvents(report: Report, style: Style): string[] {
  const steps = eventsOf(report).map((event) => ({ ...event, owner: describeOwner(event, report) }));
  return stack(
    steps.length > 0 ? stepTable(steps, new Owners(report), style) : NO_STEPS,
    spaced(describeSpanningEvents(report).map((text) => style.wrap(text))),
    spaced(scopeLines(report, style)),
  );
}
