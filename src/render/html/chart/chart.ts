// The swimlanes: the nodes side by side, then the pods, both in the order of the incidents.
import { type Group, groupsOf, unique } from '../../../common/collections.js';
import type { Finding } from '../../../model/report.js';
import { isStillFailing } from '../../../report/alarms.js';
import { type Content, h, type Markup } from '../../markup.js';
import { isPod, type Owner } from '../../view/owners.js';
import { joinSome } from '../../view/phrases.js';
import { nodeShortener } from '../../view/short-names.js';
import { findingAnchor, type Page } from '../anchors.js';
import { ownerFilter, ownerLabel } from '../words.js';
import { BAR_ROW, FINDING_ROW, Marks, strip } from './marks.js';
import { ticks, windowAround } from './places.js';
import { describeWaits } from './retries.js';

/** Few enough for a narrow window, where there may be no script to count them again. */
const AXIS_LETTERS = 50;
const BARS = ['kubelet', 'NotReady', 'pending', 'pulling', 'running', 'terminating'];
const HINT =
  'Drag to pan, Ctrl+wheel to zoom, double-click a lane to close in. Keys: + − 0 ← → ↑ ↓ z, / to filter.';

export function chart(page: Page): Content {
  const { time, findings, nodes, pods } = page.report;
  if (time.start === null || time.end === null) return null;
  const window = windowAround(time.start, time.end);
  const marks = new Marks(page, window);
  const lanes = unique([
    ...findings.flatMap((finding) => page.nodeOf(finding) ?? []),
    ...nodes,
    ...findings.flatMap((finding) => page.ownerOf(finding) ?? []),
    ...pods,
  ]).map((owner) => lane(owner, page, marks));
  const frame = { id: 'lanes', tabindex: 0, role: 'group', 'aria-label': 'Swimlane chart' };
  const axis = [h('small', time.zone ?? 'node time'), strip(BAR_ROW, ticks(window, AXIS_LETTERS), 'ticks')];
  return h(
    'figure.panel',
    toolbar(),
    h(['div', { ...frame, 'data-start': time.start, 'data-end': time.end }], h('div.axis', axis), lanes),
    h(['figcaption.scripted', { id: 'readout', 'aria-live': 'polite' }], HINT),
  );
}

function lane(owner: Owner, page: Page, marks: Marks): Markup {
  const rows = groupsOf(page.findingsOf(owner), ({ rule }) => rule);
  const found = rows.flatMap((findings, row) => findings.map((finding) => marks.ofFinding(finding, row)));
  const labels = rows.map((findings) => rowLabel(findings, page));
  const life = isPod(owner) ? marks.ofPod(owner) : marks.ofNode(owner);
  const height = BAR_ROW + rows.length * FINDING_ROW;
  const attributes = { id: page.laneAnchor(owner), 'data-height': height, ...ownerFilter(owner, page) };
  return h(
    [isPod(owner) ? 'div.lane' : 'div.lane.node', attributes],
    h('div.labels', nameOf(owner, page), labels),
    // Drawn last is on top: the worst finding of a row, and each row over the stems from below.
    strip(height, [life, found.reverse()]),
  );
}

/** The namespace is last, so that it is cut before the name is. */
function nameOf(owner: Owner, page: Page): Markup {
  const node = isPod(owner) && page.report.nodes.length > 1 && owner.node;
  return h(
    ['a', { href: `#${page.timelineAnchor(owner)}`, title: joinSome([ownerLabel(owner), node], ' on ') }],
    node && h('b', `${nodeShortener(page.report)(node)} `),
    isPod(owner) && owner.name ? [owner.name, ' ', h('small', owner.namespace)] : ownerLabel(owner),
  );
}

function rowLabel(findings: Group<Finding>, page: Page): Markup {
  const failing = findings.find(isStillFailing);
  const worst = failing ?? findings[0];
  // The title is what the line under the chart says when the keys reach this row.
  const waits = describeWaits(worst, page);
  const title = waits ? `Waits of ${waits}. ${worst.summary}` : worst.summary;
  const attributes = { href: `#${findingAnchor(worst.id)}`, title, 'data-severity': worst.severity };
  return h(['a.rule', attributes], worst.rule, failing && h('b', ' · still failing'));
}

function toolbar(): Markup {
  const swatch = (name: string) =>
    h(['svg', { width: 16, height: 10 }], h(['path', { d: 'M0 0h16v10H0', fill: `var(--${name})` }]));
  const bars = BARS.map((name) => h('small', swatch(name), ` ${name}`));
  const legend = h('div.row', bars, h('small', '● evidence'), h('small', '∩ retries (inferred)'));
  const button = (key: string, label: string, text: string) =>
    h(['button', { 'data-key': key, 'aria-label': label, title: `${label} (${key})` }], text);
  const zoom = [
    button('-', 'Zoom out', '−'),
    button('+', 'Zoom in', '+'),
    button('0', 'Reset the zoom', 'Reset'),
  ];
  return h('div.toolbar.row.apart', legend, h('div.row.scripted', zoom));
}
