// The incidents, in the report's order. The findings of each are folded beneath it.
import { formatCount, plural } from '../../common/strings.js';
import type { Finding, Report } from '../../model/report.js';
import { pack, wrap } from '../../render/text/layout.js';
import { bestEvidence } from '../../render/view/finding.js';
import { everyFindingIn, everyGroupIn, type FindingGroup } from '../../render/view/groups.js';
import { factsOf, type IncidentView } from '../../render/view/incidents.js';
import { nodesOf } from '../../render/view/places.js';
import { verdict } from '../../render/view/verdict.js';
import { isStillFailing } from '../../report/alarms.js';
import { describeFilters } from '../../report/describe-filters.js';
import { podLabel } from '../../report/names.js';
import { describeSpan, moment } from '../../report/times.js';
import { circumstanceLines, claimLines, quotedLines, searchText } from '../finding-text.js';
import { cell, clipName, type Line, linesOf, spread } from '../line.js';
import { nodeColumn } from '../node-column.js';
import type { Action, Row, Screen } from '../screen.js';
import { findingScreen } from './finding.js';
import { leftoverRows } from './leftover-rows.js';

const PREVIEW_HEIGHT = 6;
const WIDTH_FOR_TIME = 100;
const WIDTH_FOR_RULE = 140;
const RULE_WIDTH = 26;

interface Entry {
  /** Its lead is the row's finding. */
  group: FindingGroup;
  depth: number;
  parent?: Finding;
  /** What it speaks for, while it is a root with the rest folded away. */
  incident?: IncidentView;
}

export function incidentsScreen(unfolded: ReadonlySet<string> = new Set()): Screen {
  return ({ report, incidents }, width) => {
    const entries = incidents.flatMap((incident) =>
      entriesOf({ group: asOneGroup(incident), depth: 0, incident }, unfolded),
    );
    const filters = describeFilters(report);
    const scope = spread(
      [[filters ? `Only ${filters}` : describeSpan(report), 'faint']],
      [[report.findings.some(isStillFailing) ? ' * still failing' : '', 'faint']],
      width,
    );
    return {
      name: 'Incidents',
      title: [...linesOf(wrap(verdict(report), width), 'strong'), scope],
      titleWhileLoading: [[['Still reading. What is listed may change.', 'pending']], scope],
      rows: [
        ...entries.map((entry) => entryRow(entry, unfolded, report, width)),
        ...leftoverRows(report, width, PREVIEW_HEIGHT),
      ],
      empty: 'Tab shows the pods.',
      previewHeight: PREVIEW_HEIGHT,
      actions: (row) => foldActions(entries, row, unfolded),
    };
  };
}

function foldActions(
  entries: readonly Entry[],
  row: Row | undefined,
  unfolded: ReadonlySet<string>,
): Action[] {
  const entry = entries.find(({ group }) => group.lead.id === row?.key);
  if (!entry) return [];
  const { id } = entry.group.lead;
  const isFolded = isFold(entry.group) && !unfolded.has(id);
  // A row that is not itself open closes the fold that it is in.
  const closed = unfolded.has(id) ? id : entry.parent?.id;
  const unfold = () => (isFolded ? { screen: incidentsScreen(new Set(unfolded).add(id)) } : undefined);
  const fold = () => ({
    screen: incidentsScreen(new Set([...unfolded].filter((each) => each !== closed))),
    select: closed,
  });
  const hint = entries.some(({ group }) => isFold(group)) && 'fold';
  return [
    { key: '←→', hint, run: (step) => (step > 0 ? unfold() : fold()) },
    { key: ' ', run: isFolded ? unfold : fold },
  ];
}

function asOneGroup({ root, groups }: IncidentView): FindingGroup {
  return {
    lead: root,
    members: groups.flatMap(({ members }) => members),
    symptoms: groups.flatMap(({ symptoms }) => symptoms),
  };
}

function isFold({ members, symptoms }: FindingGroup): boolean {
  return members.length + symptoms.length > 1;
}

function entriesOf(entry: Entry, unfolded: ReadonlySet<string>): Entry[] {
  const { group, depth } = entry;
  if (!unfolded.has(group.lead.id)) return [entry];
  const alike = group.members.slice(1).map((lead) => ({ lead, members: [lead], symptoms: [] }));
  return [
    { ...entry, incident: undefined },
    ...alike.map((each) => ({ group: each, depth, parent: group.lead })),
    ...group.symptoms.flatMap((each) =>
      entriesOf({ group: each, depth: depth + 1, parent: group.lead }, unfolded),
    ),
  ];
}

function entryRow(
  { group, depth, incident }: Entry,
  unfolded: ReadonlySet<string>,
  report: Report,
  width: number,
): Row {
  const finding = group.lead;
  const { id, rule, pod } = finding;
  const told = { ...finding, ...incident };
  const { severity, summary, first, accepted } = told;
  const isOpen = unfolded.has(id);
  const standsFor = isOpen ? [finding] : everyFindingIn([group]);
  const who = pod ? `${clipName(pod.name ?? podLabel(pod), Math.floor(width / 4))}: ` : '';
  return {
    key: id,
    flagged: true,
    draw: () =>
      spread(
        [
          [depth > 0 ? `${'  '.repeat(depth)}└ ` : '', 'faint'],
          [isFold(group) ? (isOpen ? '▾ ' : '▸ ') : '  '],
          [cell(severity + (isStillFailing(told) ? '*' : ''), 9), severity],
          [first && width >= WIDTH_FOR_TIME ? `${moment(first, report)} ` : '', 'faint'],
          nodeColumn(nodesOf(standsFor), report, width),
          [width >= WIDTH_FOR_RULE ? `${cell(rule, RULE_WIDTH)} ` : '', 'faint'],
          [who, 'accent'],
          [summary],
        ],
        [
          [accepted ? ' accepted' : '', 'faint'],
          [isOpen ? '' : foldedCount(group), 'strong'],
        ],
        width,
      ),
    text: () => [summary, ...standsFor.map(searchText)].join('\n'),
    reveal: (matches) => {
      const found = standsFor.filter((each) => matches(searchText(each)));
      const hiding = everyGroupIn([group]).filter((each) =>
        everyFindingIn([each]).some((one) => one !== each.lead && found.includes(one)),
      );
      const screen = incidentsScreen(new Set([...unfolded, ...hiding.map(({ lead }) => lead.id)]));
      return { screen, select: found[0]?.id };
    },
    preview: () => {
      const lines = [
        ...claimLines(told, width),
        ...(incident ? outcomeLines(incident, report, width) : circumstanceLines(finding, report, width)),
      ];
      const said = finding.containerOutput?.lines.slice(-1) ?? [];
      const proof = bestEvidence(finding);
      const room = PREVIEW_HEIGHT - lines.length - said.length;
      return [
        ...lines,
        ...(proof ? quotedLines(proof, finding.reason, width, room) : []),
        ...said.map((line): Line => [['last output: ', 'faint'], [line]]),
      ];
    },
    open: () => findingScreen(finding),
    subject: { findings: standsFor },
  };
}

function outcomeLines(incident: IncidentView, report: Report, width: number): Line[] {
  const { when, who } = factsOf(incident, report);
  return linesOf(pack('  ', [...who, when.join(', ')], width), 'faint');
}

function foldedCount({ members, symptoms }: FindingGroup): string {
  const caused = everyFindingIn(symptoms).length;
  const repeats = members.length > 1 ? ` ×${formatCount(members.length)}` : '';
  return repeats + (caused > 0 ? ` +${plural(caused, 'symptom')}` : '');
}
