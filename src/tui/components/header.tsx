import { plural } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import { paint } from '../../render/text/style.js';
import { OTHER_TAB } from '../state.js';
import { TextLine } from './text-line.js';

interface Props {
  tab: string;
  /** The name of the screen that was opened from the tab. */
  opened: string | undefined;
  report: Report | undefined;
  status: string | undefined;
}

export function Header({ tab, opened, report, status }: Props) {
  const tabs = Object.keys(OTHER_TAB).map((name) =>
    name === tab ? paint(`[${name}]`, 'current') : ` ${name} `,
  );
  const line = ` ${paint('klf', 'key')} ${tabs.join(' ')} ${paint(opened && `› ${opened}`, 'bold')}`;
  const size = paint(report && `${plural(report.input.lines, 'line')} `, 'dim');
  return <TextLine line={line} right={size + paint(status && ` ${status} `, 'pending')} />;
}
