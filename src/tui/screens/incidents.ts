// The incidents, in the report's order. The findings of each are folded beneath it.
import { unique } from '../../common/collections.js';
import { formatCount, plural } from '../../common/strings.js';
import type { Finding, Report } from '../../model/report.js';
import { headline } from '../../render/text/finding.js';
import { stack } from '../../render/text/layout.js';
import { paint, type Style } from '../../render/text/style.js';
import { bestEvidence } from '../../render/view/finding.js';
import { type FindingGroup, groupFindings } from '../../render/view/groups.js';
import { type IncidentView, outlineOf } from '../../render/view/incidents.js';
import { joinSome } from '../../render/view/phrases.js';
import { nodesOf } from '../../render/view/places.js';
import { verdict } from '../../render/view/verdict.js';
import { isStillFailing } from '../../report/alarms.js';
import { describeFilters } from '../../report/describe-filters.js';
import { podLabel } from '../../report/names.js';
import { describeSpan, moment } from '../../report/times.js';
import { nodeColumn } from '../columns.js';
import { gistLines, previewOf, searchText } from '../finding-text.js';
import { cell, clipName, spread } from '../line.js';
import type { Action, Row, Screen } from '../screen.js';
import { findingScreen } from './finding.js';
import { leftoverRows } from './leftover-rows.js';

const PREVIEW_HEIGHT = 6;
const WIDTH_FOR_TIME = 100;
const WIDTH_FOR_RULE = 140;
const RULE_WIDTH = 26;

interface Entry {
  finding: Finding;
  depth: number;
  /** The findings that must be unfolded for it to show, from the root down. */
  under: string[];
  /** What is folded under it, and how its row counts that. */
  hides: Entry[];
  tally?: string;
}

export function incidentsScreen(unfolded: readonly string[] = []): Screen {
  return ({ report, incidents }, style) => {
    const nodeOf = nodeColumn(report, style.width);
    const rows = incidents.flatMap((incident) => {
      const groups = groupFindings(incident.findings);
      const members = groups.flatMap((group) => group.members);
      const symptoms = groups.flatMap((group) => group.symptoms);
      return entriesOf({ lead: incident.root, members, symptoms }, [])
        .filter(({ under }) => under.every((id) => unfolded.includes(id)))
        .map((entry) => entryRow(entry, incident, { unfolded, report, style, nodeOf }));
    });
    const filters = describeFilters(report);
    const legend = report.findings.some(isStillFailing) ? ' * still failing' : '';
    const scope = paint(
      spread(filters ? `Only ${filters}` : describeSpan(report), legend, style.width),
      'dim',
    );
    return {
      name: 'Incidents',
      title: [...style.wrap(verdict(report, incidents), 'bold'), scope],
      titleWhileLoading: [paint('Still reading. What is listed may change.', 'pending'), scope],
      rows: [...rows, ...leftoverRows(report, style, PREVIEW_HEIGHT)],
      empty: 'Tab shows the pods.',
      previewHeight: PREVIEW_HEIGHT,
    };
  };
}

/** A group's lead, then its like, then its symptoms. */
function entriesOf({ lead, members, symptoms }: FindingGroup, above: string[]): Entry[] {
  const [depth, under] = [above.length, [...above, lead.id]];
  const alike = members.slice(1).map((finding) => ({ finding, depth, under, hides: [] }));
  const caused = symptoms.flatMap((group) => entriesOf(group, under));
  const counts = [
    alike.length > 0 && `×${formatCount(members.length)}`,
    caused.length > 0 && `+${plural(caused.length, 'symptom')}`,
  ];
  const hides = [...alike, ...caused];
  return [{ finding: lead, depth, under: above, hides, tally: joinSome(counts, ' ') }, ...hides];
}

interface List {
  unfolded: readonly string[];
  report: Report;
  style: Style;
  nodeOf: ReturnType<typeof nodeColumn>;
}

function entryRow(entry: Entry, incident: IncidentView, { unfolded, report, style, nodeOf }: List): Row {
  const { finding, depth, hides } = entry;
  const { id, rule, pod } = finding;
  const isOpen = unfolded.includes(id);
  // A root with the rest folded away speaks for its incident.
  const isIncident = finding === incident.root && !isOpen;
  const told = isIncident ? { ...finding, ...incident } : finding;
  const { severity, summary, first, accepted } = told;
  const standsFor = isOpen ? [entry] : [entry, ...hides];
  const findings = standsFor.map((each) => each.finding);
  return {
    key: id,
    flagged: true,
    draw: () =>
      joinSome(
        [
          paint(depth > 0 && `${'  '.repeat(depth)}└`, 'dim'),
          hides.length === 0 ? ' ' : isOpen ? '▾' : '▸',
          paint(cell(severity + (isStillFailing(told) ? '*' : ''), 8), severity),
          paint(first && style.width >= WIDTH_FOR_TIME && moment(first, report), 'dim'),
          nodeOf(nodesOf(findings)),
          paint(style.width >= WIDTH_FOR_RULE && cell(rule, RULE_WIDTH), 'dim'),
          paint(pod && `${clipName(pod.name ?? podLabel(pod), Math.floor(style.width / 4))}:`, 'accent'),
          summary,
        ],
        ' ',
      ),
    tally: joinSome([accepted && 'accepted', !isOpen && entry.tally], ' '),
    text: () => [summary, ...findings.map(searchText)].join('\n'),
    reveal: (matches) => {
      const found = standsFor.filter((each) => matches(searchText(each.finding)));
      const screen = incidentsScreen(unique([...unfolded, ...found.flatMap(({ under }) => under)]));
      return { screen, select: found[0]?.finding.id };
    },
    preview: () => {
      const lines = isIncident
        ? [...headline(told, style), ...style.hang('  ', outlineOf(incident, report), 'dim')]
        : previewOf(finding, report, style);
      const said = finding.containerOutput?.lines.at(-1);
      const proof = bestEvidence(finding);
      return stack(
        lines,
        proof && gistLines(proof, finding.reason, style, PREVIEW_HEIGHT - lines.length - (said ? 1 : 0)),
        said && `${paint('last output:', 'dim')} ${said}`,
      );
    },
    open: () => findingScreen(finding),
    subject: { findings },
    actions: () => foldActions(entry, unfolded),
  };
}

function foldActions({ finding: { id }, under, hides }: Entry, unfolded: readonly string[]): Action[] {
  const isFolded = hides.length > 0 && !unfolded.includes(id);
  // A row that is not itself open closes the fold that it is in.
  const closed = unfolded.includes(id) ? id : under.at(-1);
  const unfold = () => (isFolded ? { screen: incidentsScreen([...unfolded, id]) } : undefined);
  const fold = () => ({
    screen: incidentsScreen(unfolded.filter((each) => each !== closed)),
    select: closed,
  });
  return [
    {
      key: '←→',
      hint: hides.length + under.length > 0 && 'fold',
      run: (step) => (step > 0 ? unfold() : fold()),
    },
    { key: ' ', run: isFolded ? unfold : fold },
  ];
}
