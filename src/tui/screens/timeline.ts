// One pod's story, or a node's: its findings, then its steps.
import type { Finding, Report } from '../../model/report.js';
import { isPod, type Owner } from '../../render/view/owners.js';
import { factsAbout, withNodeSteps } from '../../render/view/steps.js';
import { nodeTitle, podLabel } from '../../report/names.js';
import { circumstanceLines, claimLine, claimLines, searchText } from '../finding-text.js';
import { lane } from '../lane.js';
import { linesOf, spread } from '../line.js';
import type { Row, Screen } from '../screen.js';
import { axis, windowBetween } from '../time-window.js';
import { findingScreen } from './finding.js';
import { stepRow } from './step-row.js';

const PREVIEW_HEIGHT = 3;

/** It opens at the first step that the finding `focus` cites. */
export function timelineScreen(opened: Owner, focus = '', withNode = false): Screen {
  return (reportIndex, width) => {
    const { report } = reportIndex;
    const owner =
      (isPod(opened) ? reportIndex.latest(opened) : report.nodes.find(({ name }) => name === opened.name)) ??
      opened;
    const findings = reportIndex.findingsHitting(owner);
    const name = isPod(owner) ? `pod ${podLabel(owner)}` : nodeTitle(owner.name);
    const subject = { owner };
    const steps = isPod(owner) && withNode ? withNodeSteps(owner, report) : owner.timeline;
    const stepRows = steps.map((step, index) => {
      const prefix = 'ofNode' in step && step.ofNode ? '(node) ' : '';
      return stepRow(step, { previous: steps[index - 1], prefix, subject }, reportIndex, width);
    });
    const window = windowBetween(owner.firstSeen, owner.lastSeen);
    const toggle = () => ({ screen: timelineScreen(owner, focus, !withNode) });
    return {
      name: 'Timeline',
      title: [
        spread([[name, 'strong']], [[isPod(owner) ? ` ${owner.outcome}` : '', 'strong']], width),
        ...linesOf(factsAbout(owner), 'faint'),
        [[axis(window, width, report), 'faint']],
        lane(owner, findings, window, width),
      ],
      rows: [...findings.map((finding) => findingRow(finding, report, width)), ...stepRows],
      start: stepRows[steps.findIndex((step) => step.findings.includes(focus))]?.key,
      empty: 'The log shows no step of its life.',
      previewHeight: PREVIEW_HEIGHT,
      subject,
      actions: () =>
        isPod(owner) ? [{ key: 'i', hint: withNode ? 'hide node' : 'node events', run: toggle }] : [],
    };
  };
}

function findingRow(finding: Finding, report: Report, width: number): Row {
  return {
    key: finding.id,
    draw: () => claimLine(finding),
    text: () => searchText(finding),
    preview: () => [...claimLines(finding, width), ...circumstanceLines(finding, report, width)],
    open: () => findingScreen(finding),
    subject: { findings: [finding] },
  };
}
