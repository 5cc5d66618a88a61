// Steps in the order of time, each with its line, and marked where an error or a warning cites it.
import { unique } from '../../common/collections.js';
import type { StoryStep } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { isSameDay, monthAndDay, preciseClock, spansDays } from '../../report/times.js';
import type { Owners } from '../view/owners.js';
import { hasSeveralSources } from '../view/places.js';
import { gapBefore, ruleTags, stepText } from '../view/steps.js';
import { spaced, wrap } from './layout.js';
import type { Style } from './style.js';

const CLOCK_WIDTH = 12;
const GAP_WIDTH = 8;

/** `owner` is set where the steps are not all one pod's or node's. Their gaps then mean nothing. */
type Step = StoryStep & { owner?: string };

export function stepTable(steps: readonly Step[], owners: Owners, style: Style): string[] {
  const { report } = owners;
  const files = hasSeveralSources(report) ? unique(steps.map(({ source }) => source)) : [];
  const placeOf = ({ source, line }: StoryStep) =>
    files.length > 0 ? `${files.indexOf(source) + 1}:${line}` : String(line);
  const lineWidth = steps.reduce((most, step) => Math.max(most, placeOf(step).length), 'LINE'.length);
  const hasGaps = steps[0]?.owner === undefined;
  const lead = (time: string, gap: string, line: string) =>
    `${time.padEnd(CLOCK_WIDTH)} ${hasGaps ? `${gap.padStart(GAP_WIDTH)}  ` : ''}${line.padStart(lineWidth)} `;
  const rows = steps.flatMap((step, index) => {
    const [{ time, owner, findings }, previous] = [step, steps[index - 1]];
    const cited = owners.findingsWith(findings).filter(isErrorOrWarning);
    const label = lead(
      time ? preciseClock(time) : '',
      hasGaps ? gapBefore(step, previous) : '',
      placeOf(step),
    );
    const words = `${owner ? `${owner}: ` : ''}${stepText(step)}${ruleTags(cited)}`;
    const marked = wrap(words, style.width - label.length - 2).map((text, row) =>
      cited[0]
        ? style.paint(`${row === 0 ? '!' : ' '} ${text}`, cited[0].severity)
        : `  ${owner && row === 0 ? text.replace(owner, () => style.paint(owner, 'bold')) : text}`,
    );
    const isNewDay = time && spansDays(report) && !(previous?.time && isSameDay(time, previous.time));
    return [...(isNewDay ? [style.paint(monthAndDay(time), 'dim')] : []), ...style.beside(label, marked)];
  });
  const legend = files.map((name, index) => style.paint(`${index + 1}: ${name}`, 'dim'));
  return [style.paint(lead('TIME', 'GAP', 'LINE').trimEnd(), 'dim'), ...rows, ...spaced(legend)];
}
