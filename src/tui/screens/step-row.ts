// One step of a story, as the Timeline and Events screens list it.
import { SECOND } from '../../common/time.js';
import type { StoryStep } from '../../model/report.js';
import { wrap } from '../../render/text/layout.js';
import { gapBefore, preciseMoment, ruleTags, stepText } from '../../render/view/steps.js';
import { between } from '../../report/times.js';
import { markOf } from '../finding-text.js';
import { linesOf, spread } from '../line.js';
import type { ReportIndex } from '../report-index.js';
import type { Row, Subject } from '../screen.js';
import { recordScreen } from './record.js';

const LONG_GAP = 10 * SECOND;

interface Surroundings {
  previous: StoryStep | undefined;
  /** Says whose step it is. */
  prefix: string;
  /** What a ticket is about once the step's line is opened. */
  subject?: Subject;
}

export function stepRow(
  step: StoryStep & { ofNode?: boolean },
  { previous, prefix, subject }: Surroundings,
  reportIndex: ReportIndex,
  width: number,
): Row {
  const { time, count } = step;
  const findings = reportIndex.findingsWith(step.findings);
  const [first] = findings;
  const caption = () => prefix + stepText(step) + ruleTags(findings);
  return {
    key: `${prefix}${step.source}:${step.line} ${step.text}`,
    flagged: first !== undefined,
    subject: first && !step.ofNode ? { findings } : undefined,
    draw: () => {
      const isLong = time && previous?.time && between(previous.time, time) >= LONG_GAP;
      return spread(
        [
          [preciseMoment(step, reportIndex.report), 'faint'],
          [`${gapBefore(step, previous).padStart(9)} `, isLong ? 'strong' : 'faint'],
          markOf(first),
          [` ${prefix}`, 'accent'],
          [step.text, first?.severity],
        ],
        [[count > 1 ? ` ×${count}` : '', 'strong']],
        width,
      );
    },
    text: caption,
    preview: () => linesOf(wrap(`line ${step.line}: ${caption()}`, width)),
    open: () => recordScreen(step, { caption: prefix + stepText(step), findings: step.findings, subject }),
  };
}
