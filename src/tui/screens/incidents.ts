// The incidents, in the report's order. The findings of each are folded beneath it.
import { formatCount, plural } from '../../common/strings.js';
import type { Finding, Report } from '../../model/report.js';
import { pack, wrap } from '../../render/text/layout.js';
import { bestEvidence } from '../../render/view/finding.js';
import { everyFindingIn, type FindingGroup } from '../../render/view/groups.js';
import { factsOf, type IncidentView } from '../../render/view/incidents.js';
import { verdict } from '../../render/view/verdict.js';
import { isStillFailing } from '../../report/alarms.js';
import { describeFilters } from '../../report/describe-filters.js';
import { podLabel } from '../../report/names.js';
import { describeSpan, moment } from '../../report/times.js';
import { circumstanceLines, claimLines, quotedLines, searchText } from '../finding-text.js';
import { cell, clipName, type Line, linesOf, spread } from '../line.js';
import { nodeColumn } from '../node-column.js';
import type { Effect, Row, Screen } from '../screen.js';
import { findingScreen } from './finding.js';
import { leftoverRows } from './leftover-rows.js';

const PREVIEW_HEIGHT = 6;
const WIDTH_FOR_TIME = 100;
const WIDTH_FOR_RULE = 140;
const RULE_WIDTH = 26;

interface Entry {
  finding: Finding;
  depth: number;
  /** The group that this finding leads, if anything is beneath it. */
  fold?: FindingGroup;
  parent?: Entry;
  /** What it speaks for, while it is a root with the rest folded away. */
  incident?: IncidentView;
}

export function incidentsScreen(unfolded: ReadonlySet<string> = new Set()): Screen {
  return ({ report, incidents }, width) => {
    const entries = incidents.flatMap((incident) => incidentEntries(incident, unfolded));
    /** A step of 0 does whichever is not done. */
    const fold = (step: number, row: Row | undefined): Effect | undefined => {
      const entry = entries.find(({ finding }) => finding.id === row?.key);
      if (!entry) return undefined;
      const isOpen = unfolded.has(entry.finding.id);
      if (step > 0 || (step === 0 && entry.fold && !isOpen))
        return entry.fold && { screen: incidentsScreen(new Set(unfolded).add(entry.finding.id)) };
      const { id } = (isOpen ? entry : (entry.parent ?? entry)).finding;
      return { screen: incidentsScreen(new Set([...unfolded].filter((each) => each !== id))), select: id };
    };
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
      actions: [
        { key: '←→', hint: entries.some((entry) => entry.fold) && 'fold', run: fold },
        { key: ' ', run: (_, row) => fold(0, row) },
      ],
    };
  };
}

function incidentEntries(incident: IncidentView, unfolded: ReadonlySet<string>): Entry[] {
  const { root, groups } = incident;
  const whole = {
    lead: root,
    members: groups.flatMap(({ members }) => members),
    symptoms: groups.flatMap(({ symptoms }) => symptoms),
  };
  const entries = entriesOf([whole], unfolded);
  return unfolded.has(root.id) ? entries : entries.map((entry) => ({ ...entry, incident }));
}

function entriesOf(groups: readonly FindingGroup[], unfolded: ReadonlySet<string>, parent?: Entry): Entry[] {
  const depth = parent ? parent.depth + 1 : 0;
  return groups.flatMap((group) => {
    const { lead, members, symptoms } = group;
    const entry = {
      finding: lead,
      depth,
      parent,
      fold: members.length + symptoms.length > 1 ? group : undefined,
    };
    if (!unfolded.has(lead.id)) return [entry];
    const alike = members.slice(1).map((finding) => ({ finding, depth, parent: entry }));
    return [entry, ...alike, ...entriesOf(symptoms, unfolded, entry)];
  });
}

function entryRow(
  { finding, depth, fold, incident }: Entry,
  unfolded: ReadonlySet<string>,
  report: Report,
  width: number,
): Row {
  const { id, rule, pod } = finding;
  const told = { ...finding, ...incident };
  const { severity, summary, first, accepted } = told;
  const isOpen = unfolded.has(id);
  const standsFor = fold && !isOpen ? everyFindingIn([fold]) : [finding];
  const who = pod ? `${clipName(pod.name ?? podLabel(pod), Math.floor(width / 4))}: ` : '';
  return {
    key: id,
    flagged: true,
    draw: () =>
      spread(
        [
          [depth > 0 ? `${'  '.repeat(depth)}└ ` : '', 'faint'],
          [fold ? (isOpen ? '▾ ' : '▸ ') : '  '],
          [cell(severity + (isStillFailing(told) ? '*' : ''), 9), severity],
          [first && width >= WIDTH_FOR_TIME ? `${moment(first, report)} ` : '', 'faint'],
          nodeColumn(standsFor, report, width),
          [width >= WIDTH_FOR_RULE ? `${cell(rule, RULE_WIDTH)} ` : '', 'faint'],
          [who, 'accent'],
          [summary],
        ],
        [
          [accepted ? ' accepted' : '', 'faint'],
          [fold && !isOpen ? ` ${foldedCount(fold)}` : '', 'strong'],
        ],
        width,
      ),
    text: () => [summary, ...standsFor.map(searchText)].join('\n'),
    reveal: (matches) => {
      const found = standsFor.filter((each) => matches(searchText(each)));
      const hidden = found.filter((each) => each !== finding);
      if (!fold || hidden.length === 0) return undefined;
      return {
        screen: incidentsScreen(new Set([...unfolded, ...foldsOver(hidden, fold)])),
        select: found[0]?.id,
      };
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

/** The leads to unfold so that these findings show. */
function foldsOver(findings: readonly Finding[], group: FindingGroup): string[] {
  const hides = everyFindingIn([group]).some((each) => each !== group.lead && findings.includes(each));
  return hides ? [group.lead.id, ...group.symptoms.flatMap((symptom) => foldsOver(findings, symptom))] : [];
}

function foldedCount({ members, symptoms }: FindingGroup): string {
  const caused = everyFindingIn(symptoms).length;
  return [
    members.length > 1 && `×${formatCount(members.length)}`,
    caused > 0 && `+${plural(caused, 'symptom')}`,
  ]
    .filter(Boolean)
    .join(' ');
}
