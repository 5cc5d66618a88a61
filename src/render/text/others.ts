// A line for each fault that is not told, and the nodes' NotReady spells.

import { type Group, groupsOf, sumOf } from '../../common/collections.js';
import { formatCount, listSome, plural } from '../../common/strings.js';
import { formatDuration } from '../../common/time.js';
import type { Report } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { between, moment, period } from '../../report/times.js';
import { spanOf } from '../view/groups.js';
import { whichNodes, type IncidentView } from '../view/incidents.js';
import { placesOf } from '../view/places.js';
import { nodeShortener } from '../view/short-names.js';
import { minuteOf } from '../view/steps.js';
import { clip, spaced, stack, wrap } from './layout.js';
import type { Style } from './style.js';

/** Incidents of one rule and cause, the worst first. */
type Fault = Group<IncidentView>;

/** An error that hurts nobody is named from this many times on. */
const RECURRING = 10;
const MINOR_SHOWN = 4;
const MOST_ROWS = 3;
const SPELLS_SHOWN = 3;

/** Every alarm, then the minor faults that recur or are the node's own, or any where nothing is worse. */
export function otherFaults(incidents: readonly IncidentView[], isQuiet: boolean): Fault[] {
  const faults = groupsOf(incidents, (incident) => {
    const { rule, cause, reason, pod, details } = incident.root;
    // What differs from one victim to the next is quoted, has a digit, or was cut short.
    const why = cause ?? reason?.replace(/"[^"]*"|\S+ …|\S*\d\S*/g, '');
    return JSON.stringify([headingOf([incident]), rule, why, pod === null && details]);
  });
  const isNodes = ([{ root }]: Fault) => root.pod === null;
  const minor = faults
    .filter(
      (fault) => !isErrorOrWarning(fault[0]) && (isQuiet || isNodes(fault) || timesOf(fault) >= RECURRING),
    )
    .sort((a, b) => Number(isNodes(b)) - Number(isNodes(a)) || timesOf(b) - timesOf(a));
  return [...faults.filter(([first]) => isErrorOrWarning(first)), ...minor.slice(0, MINOR_SHOWN)];
}

/** At most `room` lines. Each fault has one before any has two. */
export function otherLines(faults: readonly Fault[], room: number, report: Report, style: Style): string[] {
  const needed = (some: readonly Fault[]) =>
    some.length + 2 * groupsOf(some, headingOf).length + Number(some.length < faults.length);
  const shown = faults.slice(0, Math.max(room, 0));
  while (shown.length > 0 && needed(shown) > room) shown.pop();
  const drawn = new Map<Fault, string[]>();
  let spare = room - needed(shown);
  for (let most = 1; most <= MOST_ROWS; most++)
    for (const fault of shown) {
      const rows = faultLines(fault, most, report, style);
      const more = rows.length - (drawn.get(fault)?.length ?? 1);
      if (more > spare) continue;
      drawn.set(fault, rows);
      spare -= more;
    }
  const draw = (fault: Fault) => drawn.get(fault);
  const rest = faults.slice(shown.length).flat().filter(isErrorOrWarning);
  const counts = groupsOf(rest, ({ root }) => root.rule).map((same) => `${same.length} ${same[0].root.rule}`);
  return stack(
    groupsOf(shown, headingOf).map((some) => spaced(style.paint(headingOf(some[0]), 'bold'), some.map(draw))),
    rest.length > 0 && clip(`  and ${formatCount(rest.length)} more: ${counts.join(', ')}`, style.width),
  );
}

export function notReadyLines(report: Report, style: Style): string[] {
  const spells = report.nodes
    .flatMap(({ name, notReady }) => notReady.map((spell) => ({ ...spell, name })))
    .sort((a, b) => Number(b.to === null) - Number(a.to === null));
  const short = nodeShortener(report);
  const told = spells.map(({ name, from, to }) => {
    const node = report.nodes.length > 1 && name !== null ? `${short(name)} ` : '';
    return to === null
      ? `${node}at ${moment(from, report)} (its end is not logged)`
      : `${node}${period(from, to, report)} (${formatDuration(between(from, to))})`;
  });
  return told.length > 0 ? style.wrap(`NotReady: ${listSome(told, SPELLS_SHOWN)}`) : [];
}

function headingOf([incident]: Fault): string {
  if (!isErrorOrWarning(incident)) return 'Minor:';
  if (incident.accepted) return 'Accepted:';
  return incident.status === 'ongoing' ? 'Also still failing:' : 'Also, and over:';
}

function timesOf(fault: Fault): number {
  return sumOf(fault, ({ findings }) => sumOf(findings, ({ count }) => count));
}

function faultLines(fault: Fault, most: number, report: Report, style: Style): string[] {
  const { root, summary } = fault[0];
  const { first } = spanOf(fault);
  const stamp = `  ${first === null ? '' : `${minuteOf(first, report)}  `}`;
  const roots = fault.flatMap(({ findings }) => findings.filter(({ rule }) => rule === root.rule));
  // On another node the same minor fault may stand under a cause that is not shown.
  const twins =
    root.pod || isErrorOrWarning(fault[0])
      ? []
      : report.findings.filter(({ fingerprint }) => fingerprint === root.fingerprint);
  const { noun, names } = placesOf([...roots, ...twins]);
  const times = timesOf(fault);
  const many = noun === 'pod' && names.length > 1;
  const pods = many ? `${plural(names.length, 'pod')}, such as` : clip(names.join(), 40);
  const who = noun === 'pod' ? pods : whichNodes(names.map(nodeShortener(report)), report);
  const often = !isErrorOrWarning(fault[0]) && times >= RECURRING ? ` (${formatCount(times)} times)` : '';
  const room = style.width - stamp.length;
  // What happened matters more than the rule's name, and that more than to whom.
  const named = who && `${who}: `;
  const told = `${named}${summary}${often}`;
  const choices = [`${told} [${root.rule}]`, told].map((text) => wrap(text, room));
  const rows = choices.find(({ length }) => length <= most) ?? wrap(`${many ? named : ''}${summary}`, room);
  if (rows.length > most) rows.push(clip(rows.splice(most - 1).join(' '), room));
  return style.beside(stamp, rows);
}
