import { useContext } from 'react';
import { plural } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import { type Line, spread } from '../line.js';
import { OTHER_TAB } from '../state.js';
import { Display, TextLine } from './text-line.js';

interface Props {
  tab: string;
  /** The name of the screen that was opened from the tab. */
  opened: string | undefined;
  report: Report | undefined;
  status: string | undefined;
}

export function Header({ tab, opened, report, status }: Props) {
  const { columns } = useContext(Display);
  const tabs = Object.keys(OTHER_TAB).flatMap((name): Line => [
    name === tab ? [`[${name}]`, 'current'] : [` ${name} `],
    [' '],
  ]);
  const left: Line = [[' klf ', 'key'], ...tabs, [opened ? `› ${opened}` : '', 'strong']];
  const right: Line = [
    [report ? `${plural(report.input.lines, 'line')} ` : '', 'faint'],
    [status ? ` ${status} ` : '', 'pending'],
  ];
  return <TextLine line={spread(left, right, columns)} />;
}
