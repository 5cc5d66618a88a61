import { useContext } from 'react';
import { plural } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import { type Line, spread } from '../line.js';
import { OTHER_TAB } from '../state.js';
import { Display, TextLine } from './text-line.js';

const BAR_CELLS = 10;

/** `total` is null for a pipe. */
export interface Loading {
  read: number;
  total: number | null;
  follows: boolean;
  ended?: boolean;
}

interface Props {
  tab: string;
  /** The name of the screen that was opened from the tab. */
  opened: string | undefined;
  report: Report | undefined;
  loading: Loading | null;
}

export function Header({ tab, opened, report, loading }: Props) {
  const { columns } = useContext(Display);
  const tabs = Object.keys(OTHER_TAB).flatMap((name): Line => [
    name === tab ? [`[${name}]`, 'current'] : [` ${name} `],
    [' '],
  ]);
  const left: Line = [[' klf ', 'key'], ...tabs, [opened ? `› ${opened}` : '', 'strong']];
  const lines = report ? `${plural(report.input.lines, 'line')} ` : '';
  const right: Line = loading ? [[`${progress(loading, lines)} `, 'pending']] : [[lines, 'faint']];
  return <TextLine line={spread(left, right, columns)} />;
}

function progress({ read, total, follows, ended }: Loading, lines: string): string {
  if (follows) return `${lines} ${ended ? 'input ended' : 'following'}`;
  if (!total || read > total) return `reading ${(read / 1e6).toFixed(1)} MB`;
  const bar = '█'.repeat(Math.floor((read / total) * BAR_CELLS)).padEnd(BAR_CELLS, '░');
  return `reading ${bar} ${Math.floor((read / total) * 100)}%`;
}
