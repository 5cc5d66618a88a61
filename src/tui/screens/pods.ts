// Every pod as a lane across the log's time, under a lane for its node.
import { groupBy } from '../../common/collections.js';
import { plural } from '../../common/strings.js';
import { formatDuration } from '../../common/time.js';
import type { Finding, Pod } from '../../model/report.js';
import { stack } from '../../render/text/layout.js';
import { paint } from '../../render/text/style.js';
import { isPod, type Owner } from '../../render/view/owners.js';
import { joinSome } from '../../render/view/phrases.js';
import { durationCell, sortPods } from '../../render/view/sort-pods.js';
import { factsAbout, ruleTags } from '../../render/view/steps.js';
import { TimeWindow } from '../../render/view/time-window.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { nodeTitle, podLabel } from '../../report/names.js';
import { period, toMicros } from '../../report/times.js';
import { axis, glyph, lane, legend } from '../lane.js';
import { cell, spread, widthOf } from '../line.js';
import type { ReportIndex } from '../report-index.js';
import type { Action, Row, Screen } from '../screen.js';
import { claimLine, searchText } from './finding-row.js';
import { timelineScreen } from './timeline.js';

const NARROWEST_NAME = 24;
const NAME_SHARE = 0.36;
const OUTCOME_WIDTH = 11;
const PAN_SHARE = 0.25;

const ORDERS = {
  first: 'by arrival',
  worst: 'worst first',
  name: 'by name',
  startup: 'slowest start first',
  termination: 'slowest stop first',
};

interface Settings {
  order: keyof typeof ORDERS;
  troubledOnly?: boolean;
  /** Without one it is the whole log, which grows. */
  window?: TimeWindow | null;
}

export function podsScreen(settings: Settings = { order: 'first' }): Screen {
  return ({ reportIndex, report, nodeOf, style: { width } }) => {
    const listed = inOrder(reportIndex, settings.order).filter(
      (pod) => !settings.troubledOnly || troubleOf(pod, reportIndex),
    );
    const { time, filters } = report;
    const whole = TimeWindow.between(filters.since ?? time.start, filters.until ?? time.end);
    const window = settings.window ?? whole;
    const longest = listed.reduce((most, pod) => Math.max(most, podLabel(pod).length), NARROWEST_NAME);
    const nameWidth = Math.min(longest, Math.floor(width * NAME_SHARE));
    const indent = widthOf(joinSome([' ', nodeOf([]), ' '.repeat(nameWidth + OUTCOME_WIDTH + 2)], ' '));
    const laneWidth = Math.max(width - indent, 1);

    const rowOf = (owner: Owner, heading?: Row): Row => {
      const [label, node, uid] = isPod(owner)
        ? [podLabel(owner), owner.node, owner.uid]
        : [nodeTitle(owner.name), owner.name];
      const findings = reportIndex.findingsHitting(owner);
      const trouble = findings.find(isErrorOrWarning);
      return {
        key: `${node ?? ''} ${uid ?? label}`,
        heading,
        flagged: trouble !== undefined,
        draw: () => {
          const name = label.length > nameWidth ? label.slice(label.indexOf('/') + 1) : label;
          const cells = [
            glyph(trouble?.severity),
            nodeOf([node]),
            paint(cell(name, nameWidth), heading ? undefined : 'key'),
            paint(cell(standingOf(owner, settings.order), OUTCOME_WIDTH), trouble?.severity ?? 'dim'),
            lane(owner, findings, window, laneWidth),
          ];
          return joinSome(cells, ' ');
        },
        text: () => [label, uid, ...findings.map(searchText)].join(' '),
        preview: () =>
          stack(
            `${paint(label, 'bold')}  ${paint(period(owner.firstSeen, owner.lastSeen, report) + ruleTags(findings), 'dim')}`,
            (trouble ? [trouble] : findings.slice(0, 1)).map(claimLine),
            factsAbout(owner).map((fact) => paint(fact, 'dim')),
          ),
        open: () => timelineScreen(owner),
        subject: { owner },
      };
    };
    const byNode = groupBy(listed, ({ node }) => node);
    const rows = report.nodes.flatMap((node) => {
      const heading = rowOf(node);
      return [heading, ...(byNode.get(node.name) ?? []).map((pod) => rowOf(pod, heading))];
    });

    const which = `${plural(listed.length, settings.troubledOnly ? 'troubled pod' : 'pod')}, ${ORDERS[settings.order]}`;
    const span = `${settings.window ? 'zoomed to ' : ''}${formatDuration(window.length)}`;
    const glyphs = legend('pending', 'pulling', 'running', 'terminating', 'failing', 'crash');
    return {
      name: 'Pods',
      title: [
        spread(glyphs, time.start ? span : '', width),
        paint(spread(which, '', indent), 'bold') + (time.start ? axis(window, laneWidth) : ''),
      ],
      rows,
      empty: 'No line of this log names a pod.',
      actions: (row) => actionsOf(settings, whole, reportIndex, row),
    };
  };
}

/** Its first error or warning, in the report's order. */
function troubleOf(owner: Owner, reportIndex: ReportIndex): Finding | undefined {
  return reportIndex.findingsHitting(owner).find(isErrorOrWarning);
}

function inOrder(reportIndex: ReportIndex, order: Settings['order']): Pod[] {
  const { pods, findings } = reportIndex.report;
  if (order !== 'worst') return sortPods(pods, order);
  const byTrouble = groupBy(pods, (pod) => troubleOf(pod, reportIndex));
  return [...findings, undefined].flatMap((trouble) => byTrouble.get(trouble) ?? []);
}

function actionsOf(settings: Settings, whole: TimeWindow, reportIndex: ReportIndex, row?: Row): Action[] {
  const owner = row?.subject?.owner;
  const { order, troubledOnly } = settings;
  const window = settings.window ?? whole;
  const change = (changes: Partial<Settings>) => ({ screen: podsScreen({ ...settings, ...changes }) });
  const orders = Object.keys(ORDERS) as Settings['order'][];
  const sort = () => ({
    ...change({ order: orders[orders.indexOf(order) + 1] ?? 'first' }),
    select: (row?.heading ?? row)?.key,
  });
  // The selected pod's trouble, or else its arrival, stays in place.
  const time = owner && (reportIndex.findingsHitting(owner)[0]?.first ?? (isPod(owner) && owner.firstSeen));
  const anchor = time ? toMicros(time) : undefined;
  const life = owner?.firstSeen ? TimeWindow.between(owner.firstSeen, owner.lastSeen) : settings.window;
  const show = (wanted: TimeWindow) => change({ window: wanted.within(whole) });
  return [
    { key: '!', hint: troubledOnly ? 'all' : 'troubled', run: () => change({ troubledOnly: !troubledOnly }) },
    { key: 's', hint: 'sort', run: sort },
    { key: '+-', hint: 'zoom', run: (step) => show(window.zoomed(2 ** step, anchor)) },
    { key: '←→', hint: window !== whole && 'pan', run: (step) => show(window.panned(step * PAN_SHARE)) },
    { key: 'z', run: () => change({ window: life }) },
    { key: '0', run: () => change({ window: null }) },
  ];
}

/** Its outcome, or the duration that the list is sorted by. */
function standingOf(owner: Owner, order: Settings['order']): string {
  if (!isPod(owner)) return '';
  return order === 'startup' || order === 'termination' ? durationCell(owner, order) : owner.outcome;
}
