// The incidents, in the report's order. The findings of each are folded beneath it.
import { formatCount, plural } from '../../common/strings.js';
import { stack } from '../../render/text/layout.js';
import { paint } from '../../render/text/style.js';
import { everyGroupIn, groupFindings, type FindingGroup } from '../../render/view/groups.js';
import type { IncidentView } from '../../render/view/incidents.js';
import { joinSome } from '../../render/view/phrases.js';
import { nodesOf } from '../../render/view/places.js';
import { verdict } from '../../render/view/verdict.js';
import { isStillFailing } from '../../report/alarms.js';
import { describeFilters } from '../../report/describe-filters.js';
import { podLabel } from '../../report/names.js';
import { describeSpan, moment } from '../../report/times.js';
import { cell, clipName, spread } from '../line.js';
import type { Row, Scene, Screen } from '../screen.js';
import { findingRow, searchText } from './finding-row.js';
import { leftoverRows } from './leftover-rows.js';

const WIDTH_FOR_TIME = 100;
const WIDTH_FOR_RULE = 140;
const RULE_WIDTH = 26;

/** Where a row stands: in which incident, how far in, and beneath which finding. */
interface Branch {
  incident: IncidentView;
  depth: number;
  parent?: string;
}

type List = Scene & { unfolded: ReadonlySet<string> };

export function incidentsScreen(unfolded: ReadonlySet<string> = new Set()): Screen {
  return (scene) => {
    const { reportIndex, report, style, isLoading } = scene;
    const { incidents } = reportIndex;
    const rows = incidents.flatMap((incident) => {
      const groups = groupFindings(incident.findings);
      const members = groups.flatMap((group) => group.members);
      const symptoms = groups.flatMap((group) => group.symptoms);
      return groupRows(
        { lead: incident.root, members, symptoms },
        { incident, depth: 0 },
        { ...scene, unfolded },
      );
    });
    const filters = describeFilters(report);
    // The lines of several nodes are held back at first, and the report has no times until they are judged.
    const span = isLoading && report.time.start === null ? '' : describeSpan(report);
    const legend = report.findings.some(isStillFailing) ? ' * still failing' : '';
    return {
      name: 'Incidents',
      title: stack(
        isLoading
          ? paint('Still reading. What is listed may change.', 'pending')
          : style.wrap(verdict(report, incidents), 'bold'),
        paint(spread(filters ? `Only ${filters}` : span, legend, style.width), 'dim'),
      ),
      rows: [...rows, ...leftoverRows(scene)],
      empty: 'Tab shows the pods.',
    };
  };
}

/** A group's lead and, if that is unfolded, its like and then its symptoms. */
function groupRows(group: FindingGroup, branch: Branch, list: List): Row[] {
  const { lead, members, symptoms } = group;
  const row = leadRow(group, branch, list);
  if (!list.unfolded.has(lead.id)) return [row];
  const beneath = { ...branch, parent: lead.id };
  return [
    row,
    ...members.slice(1).map((each) => leadRow({ lead: each, members: [each], symptoms: [] }, beneath, list)),
    ...symptoms.flatMap((each) => groupRows(each, { ...beneath, depth: branch.depth + 1 }, list)),
  ];
}

function leadRow(group: FindingGroup, { incident, depth, parent }: Branch, list: List): Row {
  const { unfolded, report, style, nodeOf } = list;
  const { lead: finding, members } = group;
  const { id, rule, pod } = finding;
  const all = everyGroupIn([group]).flatMap((each) => each.members);
  const isOpen = all.length > 1 && unfolded.has(id);
  const findings = isOpen ? [finding] : all;
  const isFolded = findings.length > 1;
  // A root with the rest folded away speaks for its incident.
  const isIncident = finding === incident.root && !isOpen;
  const told = isIncident ? { ...finding, ...incident } : finding;
  const { severity, summary, first, accepted } = told;
  const counts = [
    members.length > 1 && `×${formatCount(members.length)}`,
    all.length > members.length && `+${plural(all.length - members.length, 'symptom')}`,
  ];
  const unfold = (ids = [id]) => ({ screen: incidentsScreen(new Set([...unfolded, ...ids])) });
  // A row that is not itself open closes the fold that it is in.
  const closed = isOpen ? id : parent;
  const fold = () => ({
    screen: incidentsScreen(new Set([...unfolded].filter((each) => each !== closed))),
    select: closed,
  });
  return {
    ...findingRow(finding, list, isIncident ? incident : undefined),
    flagged: true,
    draw: () =>
      joinSome(
        [
          paint(depth > 0 && `${'  '.repeat(depth)}└`, 'dim'),
          isOpen ? '▾' : isFolded ? '▸' : ' ',
          paint(cell(severity + (isStillFailing(told) ? '*' : ''), 8), severity),
          paint(first && style.width >= WIDTH_FOR_TIME && moment(first, report), 'dim'),
          nodeOf(nodesOf(findings)),
          paint(style.width >= WIDTH_FOR_RULE && cell(rule, RULE_WIDTH), 'dim'),
          paint(pod && `${clipName(pod.name ?? podLabel(pod), Math.floor(style.width / 4))}:`, 'accent'),
          summary,
        ],
        ' ',
      ),
    tally: joinSome([accepted && 'accepted', ...(isFolded ? counts : [])], ' '),
    text: () => [summary, ...findings.map(searchText)].join('\n'),
    reveal: (matches) => {
      const found = findings.filter((each) => matches(searchText(each)));
      const hidesMatch = found.some((each) => each !== finding);
      return hidesMatch ? { ...unfold(findings.map((each) => each.id)), select: found[0]?.id } : undefined;
    },
    subject: { findings },
    actions: () => [
      {
        key: '←→',
        hint: (isFolded || closed !== undefined) && 'fold',
        run: (step) => (step > 0 ? unfold() : fold()),
      },
      { key: ' ', run: () => (isFolded ? unfold() : fold()) },
    ],
  };
}
