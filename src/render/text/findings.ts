// The main output: the verdict, then the incidents in as much detail as one screen holds.

import type { Report } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { incidentsIn } from '../view/incidents.js';
import { verdict } from '../view/verdict.js';
import { scopeLines } from './header.js';
import { incidentInFull } from './in-full.js';
import { incidentLines } from './incident.js';
import { stack } from './layout.js';
import { footnotes, leftoverLines } from './leftovers.js';
import { notReadyLines, otherFaults, otherLines } from './others.js';
import type { Style } from './style.js';

const SCREEN = 60;
export const MOST_TOLD = 3;
/** An incident is told in less detail rather than take the lines of this many others. */
const OTHERS_KEPT = 14;

export function renderFindings(report: Report, style: Style, all = false): string[] {
  const incidents = incidentsIn(report);
  const head = stack(
    style.wrap(verdict(report, incidents), 'bold'),
    scopeLines(report, style),
    notReadyLines(report, style),
  );
  const leftovers = () => leftoverLines(report, style, all);
  if (all || report.filters.pod !== null || report.filters.rules.length > 0) {
    const body = incidents.map((each) => incidentInFull(each, report, style, all ? 'all' : 'deep'));
    return stack(head, body, leftovers());
  }

  const alarms = incidents.filter(isErrorOrWarning);
  const brief = footnotes(report, style);
  const screen = (inFull: number, told: number, foot: string[]): string[] | false => {
    const body = alarms.slice(0, told).flatMap((each, at) => {
      const isRepeat = alarms.findIndex(({ advice }) => advice === each.advice) < at;
      return at < inFull
        ? incidentInFull(each, report, style, 'brief')
        : incidentLines(each, report, style, isRepeat);
    });
    const others = otherFaults(incidents.slice(Math.min(told, alarms.length)), alarms.length === 0);
    const room = SCREEN - head.length - body.length - foot.length;
    const lines = otherLines(others, room, report, style);
    // Leftovers in full must not take a row from any fault.
    const least =
      foot === brief
        ? Math.min(others.length, OTHERS_KEPT)
        : otherLines(others, Infinity, report, style).length;
    const fits = room >= lines.length && lines.length >= least;
    return (fits || told === 0) && stack(head, body, lines, foot).slice(0, SCREEN);
  };
  // From the most detail to the least. Only a small log has room for findings in full.
  const isSmall = alarms.length <= MOST_TOLD && alarms.every(({ nodes }) => nodes.length <= 1);
  let lines =
    isSmall &&
    (screen(MOST_TOLD, MOST_TOLD, leftovers()) ||
      screen(MOST_TOLD, MOST_TOLD, brief) ||
      screen(1, MOST_TOLD, brief));
  for (let told = MOST_TOLD; !lines; told--) lines = screen(0, told, brief);
  return lines;
}
