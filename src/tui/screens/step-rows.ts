// The steps of a story, as the Timeline and Events screens list them.
import { SECOND } from '../../common/time.js';
import type { StoryStep } from '../../model/report.js';
import { paint } from '../../render/text/style.js';
import { gapBefore, preciseMoment, ruleTags, stepText } from '../../render/view/steps.js';
import { between } from '../../report/times.js';
import { glyph } from '../lane.js';
import type { Row, Scene, Subject } from '../screen.js';
import { recordScreen } from './record.js';

const LONG_GAP = 10 * SECOND;

/** `prefix` says whose step it is, in the room there is, and `whose` says it in full. */
type Step = StoryStep & { ofNode?: true; prefix?: string; whose?: string };

/** `subject` is what a ticket is about once a line is opened. */
export function stepRows(
  steps: readonly Step[],
  { reportIndex, report, style }: Scene,
  subject?: Subject,
): Row[] {
  return steps.map((step, index) => {
    const [{ time, count, prefix = '', whose = '' }, previous] = [step, steps[index - 1]];
    const findings = reportIndex.findingsWith(step.findings);
    const severity = findings[0]?.severity;
    const caption = () => whose + stepText(step);
    return {
      key: `${whose}${step.source}:${step.line} ${step.text}`,
      flagged: findings.length > 0,
      subject: severity && !step.ofNode ? { findings } : undefined,
      draw: () => {
        const isLong = time && previous?.time && between(previous.time, time) >= LONG_GAP;
        const gap = paint(gapBefore(step, previous).padStart(9), isLong ? 'bold' : 'dim');
        const stamp = paint(preciseMoment(step, report), 'dim');
        return `${stamp}${gap} ${glyph(severity)} ${paint(prefix, 'accent')}${paint(step.text, severity)}`;
      },
      tally: count > 1 ? `×${count}` : '',
      text: () => caption() + ruleTags(findings),
      preview: () => style.wrap(`line ${step.line}: ${caption()}${ruleTags(findings)}`),
      open: () => recordScreen(step, { caption: caption(), findings: step.findings, subject }),
    };
  });
}
